import pytest

import interchange
from tests.events import event, letters, play, uid, uids
from tests.pairing.support import everyone_in, seats_of
from tests.tournaments.room import text_of
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.events.commands import events
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Player, Reservation
from tournaments.registration.commands import players
from tournaments.repair.commands.merging import merge_players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.merges import plan_merge
from tournaments.repair.queries.repairs import propose_sitting_out
from tournaments.rounds.commands import reservations
from tournaments.rounds.queries.drafts import differences_from_seed


@pytest.fixture
def twice(store):
    """One person won round 1 as A, and plays round 2 as Z."""
    first = play(event("mtg", "ABCDZ"), "AB 2-0", "CD 2-0", losses="Z")
    return store(play(first, "ZC", "BD"))


def test_rounds_phones_reports_penalties_and_details_follow_the_kept_entry(twice):
    phone = twice.phone("Z")
    twice.do(players.edit_player, uid("Z"), decklist="60 Island")
    twice.do(penalties.give_penalty, uid("Z"), "warning", "Slow play")
    twice.report("Z", "2-0")

    twice.do(merge_players, uid("A"), uid("Z"))

    kept = twice.player("A")
    assert [seats_of(round_) for round_ in twice.event.rounds] == [["AB", "CD"], ["AC", "BD"]]
    assert all(everyone_in(round_) == list(uids("ABCD")) for round_ in twice.event.rounds)
    assert (twice.points("A"), kept.decklist, kept.penalties.count()) == (6, "60 Island", 1)
    assert twice.table().claims == [(kept, twice.table().summary)]
    assert kept.changes.filter(action="penalty").exists()
    assert phone.get(twice.public_url("me")).context["visit"].player == kept


def test_a_merge_can_be_undone(twice):
    twice.do(penalties.give_penalty, uid("Z"), "warning", "Slow play")
    before = twice.event
    twice.do(merge_players, uid("A"), uid("Z"))
    assert twice.tournament.snapshots.count() == 1
    twice.do(undo, twice.tournament.changes.latest("pk").pk)
    assert (twice.event.players, twice.event.rounds) == (before.players, before.rounds)


def test_entries_seated_in_one_round_merge_only_once_one_sits_it_out(pods, api):
    with pytest.raises(ConflictError, match="Both entries have a seat in round 1"):
        pods.do(merge_players, uid("A"), uid("H"))
    pods.do(apply_repair, propose_sitting_out(pods.tournament, uids("H"))[0].plan)
    assert (
        api.post(
            pods.api_url(f"players/{uid('A')}/merge/"), {"duplicate": uid("H")}, format="json"
        ).status_code
        == 204
    )
    assert letters(everyone_in(pods.event.rounds[0])) == "ABCDEFG"


def test_a_round_paired_with_the_duplicate_still_verifies(store):
    room = store(event("mtg", "ABCD"))
    room.start_round()
    (kept,) = room.do(players.add_players, ["a"])
    room.do(merge_players, kept.uid, uid("A"))
    assert differences_from_seed(current_round(room.tournament)) == ()


def test_the_page_suggests_namesakes_and_merges_them(duels, desk):
    (double,) = duels.do(players.add_players, ["á"])
    address = duels.staff_url("repair-duplicates")
    assert {player.uid for player in desk.get(address).context["candidates"]} == {uid("A"), double.uid}
    assert text_of(desk.get(address, {"player": [uid("A"), double.uid]})).count("Keep this entry") == 2
    desk.post(duels.staff_url("merge"), {"keep": uid("A"), "duplicate": double.uid})
    assert duels.tournament.players.count() == 4


def effects(room, keep, duplicate):
    return [str(effect) for effect in plan_merge(room.player(keep), room.player(duplicate)).effects]


def merged(room, keep, duplicate):
    """Merge, undo and merge again. Everyone is left with one place a round, in an event that exports."""
    before = room.event
    room.do(merge_players, uid(keep), uid(duplicate))
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert (room.event.players, room.event.rounds) == (before.players, before.rounds)
    room.do(merge_players, uid(keep), uid(duplicate))
    interchange.read_log(interchange.write_log(room.event))
    assert all(
        len(set(round_.byes) & {*round_.pod_of, *round_.game_losses}) == 0 for round_ in room.event.rounds
    )
    return room.player(keep)


@pytest.mark.parametrize(("keep", "duplicate"), ["AZ", "ZA"])
def test_a_bye_stands_against_the_other_entrys_no_show(store, keep, duplicate):
    room = store(play(event("mtg", "ABCDZ"), "ZB", "CD 2-0", byes="A"))
    room.do(penalties.record_no_show, 1, uids("Z"))
    assert effects(room, keep, duplicate)[:2] == [
        "Round 1 keeps the bye, and gives up the match loss or no-show at table 1.",
        "In round 1, B has a bye in place of that match.",
    ]

    kept = merged(room, keep, duplicate)

    assert (room.points(keep), room.points("B"), kept.is_active, kept.penalties.count()) == (3, 3, True, 0)
    assert (seats_of(room.event.rounds[0]), room.event.rounds[0].game_losses) == (["CD"], ())


def test_a_no_show_leaves_a_finished_pod_with_its_result(store):
    room = store(play(event("commander", "ABCDEFGZ"), "ABCD 1", "EZFG"))
    room.do(penalties.record_no_show, 1, uids("Z"))
    room.enter(2, "4")

    merged(room, "A", "Z")

    pod = room.event.rounds[0].pods[1]
    assert (letters(pod.players), letters(pod.result), letters(pod.games[0].winners)) == ("EFG", "G", "G")
    assert (room.points("A"), room.points("G")) == (7, 7)


@pytest.mark.parametrize(("absent", "points"), [("Z", 3), ("AZ", 0)])
def test_entries_that_were_paired_against_each_other_merge(store, absent, points):
    room = store(play(event("mtg", "ACDZ"), "AZ", "CD 2-0"))
    room.do(penalties.record_no_show, 1, uids(absent))

    merged(room, "A", "Z")

    assert (room.points("A"), seats_of(room.event.rounds[0])) == (points, ["CD"])


def test_a_player_who_has_left_does_not_return_with_the_spares_no_show(store):
    room = store(play(event("mtg", "ABCZ"), "AB 2-0", "ZC"))
    room.do(penalties.record_no_show, 1, uids("Z"))
    room.do(players.set_status, uid("A"), Player.Status.DROPPED)

    assert merged(room, "A", "Z").status == "dropped"


def test_a_bye_that_gives_way_to_a_match_is_named_on_the_page_and_in_the_api(store, desk, api):
    room = store(play(event("mtg", "ABZ"), "ZB 0-2", byes="A"))
    warning = "Round 1 keeps the seat at table 1, and gives up the bye."

    assert warning in text_of(desk.get(room.staff_url("repair-duplicates"), {"player": uids("AZ")}))
    preview = api.get(room.api_url(f"players/{uid('A')}/merge/"), {"duplicate": uid("Z")})
    assert preview.json()["effects"] == [warning]


def test_a_merge_is_refused_if_its_effects_have_changed_since_they_were_shown(twice, desk):
    page = desk.get(twice.staff_url("repair-duplicates"), {"player": uids("AZ")})
    form = {"keep": uid("A"), "duplicate": uid("Z"), "seen": page.context["choices"][0].fingerprint}
    twice.do(players.set_status, uid("Z"), Player.Status.DISQUALIFIED)

    assert "nothing was merged" in text_of(desk.post(twice.staff_url("merge"), form, follow=True))
    assert "Their status becomes “Disqualified”." in effects(twice, "A", "Z")


def test_what_the_spare_brings_or_loses_is_named(store):
    room = store(event("mtg", "ABZ"))
    room.do(players.edit_player, uid("A"), decklist="60 Forest")
    room.do(players.edit_player, uid("Z"), decklist="60 Island", adjustment=-2, adjustment_reason="Late list")
    room.do(penalties.give_penalty, uid("Z"), "warning", "Slow play")
    room.do(reservations.reserve, uids("Z"), Reservation.Kind.SITTING_OUT)

    assert effects(room, "A", "Z") == [
        "In the next round they sit out.",
        "Penalties that they take over from the other entry: 1.",
        "Decklist: the entries differ, and the other entry's is discarded.",
        "Points adjustment: they take over the other entry's -2.",
    ]
    kept = merged(room, "A", "Z")
    assert (kept.decklist, kept.adjustment, kept.adjustment_reason) == ("60 Forest", -2, "Late list")
    assert kept.reservation.kind == "sitting_out"


@pytest.mark.parametrize(("spares", "stands"), [("sitting_out", "bye"), ("game_loss", "game_loss")])
def test_of_two_reservations_a_match_loss_stands_and_otherwise_the_kept_entrys(store, spares, stands):
    room = store(event("mtg", "ABZ"))
    room.do(reservations.reserve, uids("A"), Reservation.Kind.BYE)
    room.do(reservations.reserve, uids("Z"), Reservation.Kind(spares))

    assert merged(room, "A", "Z").reservation.kind == stands


def follow_the_advice(room, desk):
    """Do what each refusal says, through the pages, until Z is merged into A. Returns the refusals' codes."""
    codes = []
    while len(codes) < 4:
        try:
            merged(room, "A", "Z")
            return codes
        except ConflictError as refusal:
            codes.append(refusal.code)
        page = desk.get(room.staff_url("repair-duplicates"), {"player": uids("AZ")})
        for table in (table for player, table in page.context["in_the_way"] if player.name == "Z"):
            if codes[-1] == "both_played":
                route = room.staff_url("game-loss", table.round.number, uid("Z"))
                assert route in page.content.decode()
                desk.post(route, {"version": table.pod.version, "winner": uid("A")})
            else:
                room.enter(table.pod.table, "2", round_number=table.round.number)
        while codes[-1] == "both_seeded" and room.event.playoff_rounds:
            desk.post(room.staff_url("take-back", len(room.event.rounds)))
    pytest.fail(f"The advice led nowhere: {codes}")


@pytest.mark.parametrize(
    ("preset", "tables", "then", "codes"),
    [
        ("mtg", ["AB", "ZC"], None, ["both_played"]),
        ("mtg", ["AB", "ZC"], "reported", ["both_played"]),
        ("mtg", ["AB 2-0", "ZC 0-2"], None, ["both_played"]),
        ("mtg", ["AB 2-0", "ZC 0-2"], "next round", ["both_played"]),
        ("mtg", ["AB 2-0", "ZC 2-1"], "finished", ["both_played"]),
        ("mtg", ["AB 2-0", "ZC 2-0"], "cut", ["both_played", "both_seeded"]),
        ("netrunner-single", ["AB 30", "ZC 03"], "next round", ["both_played"]),
        ("commander", ["ABC", "ZDE"], None, ["both_played"]),
        ("hareruya", ["ABCF 1", "ZDEG 3"], "next round", ["both_played"]),
        ("commander", ["ABCF 1", "ZDEG 1"], "next round", ["both_played", "named_in_result"]),
    ],
)
def test_following_the_advice_always_ends_in_a_merge(store, desk, preset, tables, then, codes):
    names = "".join(table.split()[0] for table in tables)
    length = {"n_rounds": 1, "top_cut": 2} if then == "cut" else {"n_rounds": 3}
    room = store(play(event(preset, names, **length), *tables))
    if then in ("next round", "cut"):
        room.start_round()
    elif then == "finished":
        room.do(events.finish_event)
    elif then == "reported":
        room.set({"options.reporting": "staff"})
        room.report("C", "0-2", table=2)

    assert follow_the_advice(room, desk) == codes


@pytest.mark.parametrize("preset", ["mtg", "commander"])
@pytest.mark.parametrize("keeps_the_absent", [False, True])
def test_verify_finds_nothing_new_after_two_paired_entries_are_merged(
    store, client, preset, keeps_the_absent
):
    room = store(event(preset, "ABCDEFGH"))
    room.start_round()
    absent, present = (letters(room.table(number).players)[0] for number in (1, 2))
    room.do(penalties.record_no_show, 1, uids(absent))
    assert "comes out the same" in text_of(client.get(room.public_url("verify", 1)))

    merged(room, *((absent, present) if keeps_the_absent else (present, absent)))

    page = text_of(client.get(room.public_url("verify", 1)))
    assert "comes out the same" in page
    assert "1 entry has since been merged or removed" in page


def test_verify_follows_a_merge_after_it_has_been_opened_once(store):
    room = store(event("mtg", "ABCD"))
    room.start_round()
    assert differences_from_seed(current_round(room.tournament)) == ()
    (kept,) = room.do(players.add_players, ["a"])

    room.do(merge_players, kept.uid, uid("A"))

    assert differences_from_seed(current_round(room.tournament)) == ()


def test_a_game_loss_for_the_spares_lateness_goes_with_its_seat(store):
    room = store(play(event("mtg", "ABCDZ"), "ZB", "CD 2-0", byes="A"))
    room.do(penalties.give_penalty, uid("Z"), "game_loss", "Late")
    room.do(penalties.record_no_show, 1, uids("Z"))
    assert not any("Penalties" in effect for effect in effects(room, "A", "Z"))
    assert not merged(room, "A", "Z").penalties.exists()


def test_a_merge_that_removed_a_walkover_is_undone_and_redone_after_other_results(store):
    room = store(play(event("mtg", "ABCDZ"), "ZB", "CD", byes="A"))
    room.do(penalties.record_no_show, 1, uids("Z"))
    room.do(merge_players, uid("A"), uid("Z"))
    merge = room.tournament.changes.latest("pk")
    room.enter(2, "2-0")
    room.do(undo, room.do(undo, merge.pk).pk)
    assert seats_of(room.event.rounds[0]) == ["CD"]
