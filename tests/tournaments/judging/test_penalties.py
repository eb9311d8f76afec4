"""Warnings, losses, disqualifications and no-shows."""

import json

import pytest

import interchange
from rulebook.messages import RuleError
from tests.events import event, letters, play, uid, uids
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.core.errors import ConflictError, ForbiddenError, MissingError
from tournaments.files.commands.importing import replace_from_log
from tournaments.history.commands import undo
from tournaments.judging.commands import penalties, tables
from tournaments.models import Penalty, Player
from tournaments.registration.commands import players
from tournaments.results.commands import results
from tournaments.standings.queries import computed


def state(room):
    return room.event.players, room.event.rounds


def take_back(room, given):
    room.do(penalties.take_back, [penalty.pk for penalty in given])


def test_a_judge_sees_earlier_penalties_at_the_table_and_on_the_players_page(duels):
    duels.do(penalties.give_penalty, uid("A"), "warning", "Slow play", "Told twice")
    duels.finish_round()
    duels.start_round()
    judge = signed_in(duels.hire("judge"))
    table = duels.player("A").seats.get(round__number=2).pod.table
    for address in (duels.staff_url("table", 2, table), duels.staff_url("player", uid("A"))):
        assert "Warning Slow play Round 1 · Table 1 · owner Told twice" in text_of(judge.get(address))


def test_a_ruling_made_unaware_of_another_is_refused(duels, desk):
    for _ in range(2):
        desk.post(duels.staff_url("penalty", uid("A")), {"kind": "warning", "infraction": "Late", "seen": 0})
    assert Penalty.objects.count() == 1


def test_a_loss_gives_the_opponent_the_match_and_the_player_stays_in(duels):
    duels.do(penalties.give_penalty, uid("A"), "loss", "Deck problem")
    assert duels.table().summary == "B won 2-0"
    assert duels.player("A").is_active


def test_a_loss_or_no_show_needs_a_match_that_is_still_being_played(store):
    room = store(play(event("mtg", "ABC"), "AB 2-1", byes="C"))
    before = state(room)
    for name, told in (("A", "has a result"), ("C", "no match to lose")):
        with pytest.raises(ConflictError, match=told):
            room.do(penalties.give_penalty, uid(name), "loss", "Late")
        with pytest.raises(ConflictError, match=told):
            room.do(penalties.record_no_show, 1, uids(name))
    assert state(room) == before


def test_a_disqualified_player_loses_the_match_leaves_the_standings_and_still_counts_for_opponents(store):
    room = store(play(play(event("mtg", "ABCD", n_rounds=3), "AB 2-0", "CD 2-0"), "AC", "BD 2-0"))
    room.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating")
    assert room.table().summary == "C won 2-0"
    assert room.order == "CBD"
    standings = computed.standings(room.tournament).value
    assert [row.points for row in standings.disqualified] == [3]


def test_a_disqualification_after_the_match_leaves_its_result_and_says_so(duels, desk):
    duels.enter(1, "2-1")
    ruling = {"kind": "disqualification", "infraction": "Theft"}
    page = desk.post(duels.staff_url("penalty", uid("A")), ruling, follow=True)
    assert "its result stands" in text_of(page)
    assert (duels.table().summary, "A" in duels.order) == ("A won 2-1", False)


def test_before_round_1_a_player_can_be_warned_but_not_disqualified(store):
    room = store(event("mtg", "AB"))
    assert room.do(penalties.give_penalty, uid("A"), "warning", "Decklist problem").round_number is None
    with pytest.raises(ConflictError, match="Drop them instead"):
        room.do(penalties.give_penalty, uid("A"), "disqualification", "Theft")


@pytest.fixture
def bracket(store):
    room = store(play(event("mtg", "ABCDEF", n_rounds=1, top_cut=4), "AB 2-0", "CD 2-0", "EF 2-1"))
    room.start_round()
    return room


def test_in_a_bracket_the_opponent_advances_and_nobody_moves_into_the_cut(bracket):
    cheat, opponent = bracket.table().players
    seeds = bracket.event.seeds
    bracket.do(penalties.give_penalty, cheat, "disqualification", "Cheating")
    bracket.finish_round()
    bracket.start_round()
    assert opponent in bracket.table().players
    assert bracket.event.seeds == seeds
    assert letters([cheat]) not in bracket.order


def test_a_finalist_disqualified_before_the_final_leaves_the_other_a_bye(bracket):
    bracket.finish_round()
    (cheat,), (other,) = bracket.table(1).result, bracket.table(2).result
    bracket.do(penalties.give_penalty, cheat, "disqualification", "Cheating")
    bracket.start_round()
    assert bracket.event.rounds[-1].byes == (other,)


def test_a_no_show_in_a_pod_is_dropped_and_the_rest_play_on(pods):
    pods.do(penalties.record_no_show, 1, uids("A"))
    assert (pods.table().result, pods.player("A").status) == ((), "dropped")
    pods.report("B", "d")
    assert pods.table().result == uids("BCD")


def test_a_no_shows_opponent_has_a_real_win(duels):
    duels.do(penalties.record_no_show, 1, uids("A"))
    round_ = duels.event.rounds[0]
    assert (round_.pods[0].players, round_.pods[0].result, round_.byes) == (uids("AB"), uids("B"), ())


@pytest.mark.parametrize("steps", [["AB"], ["A", "B"]])
def test_a_double_no_show_has_no_winner_and_holds_up_nothing(duels, steps):
    for names in steps:
        duels.do(penalties.record_no_show, 1, uids(names))
    assert duels.table().result == ()
    duels.enter(2, "2-0")
    duels.start_round()
    assert (duels.points("A"), duels.points("B")) == (0, 0)
    assert set(duels.table().players) == set(uids("CD"))


@pytest.mark.parametrize(
    ("fixture", "names"), [("duels", "A"), ("duels", "AB"), ("pods", "B"), ("pods", "ABC")]
)
def test_a_no_show_is_one_entry_and_one_action_takes_it_back(request, fixture, names):
    room = request.getfixturevalue(fixture)
    judge = signed_in(room.hire("judge"))
    before, entries = state(room), room.tournament.changes.count()
    for _ in range(2):
        judge.post(room.staff_url("no-show", 1), {"player": uids(names)})
    assert room.tournament.changes.count() == entries + 1
    assert room.event.rounds[0].game_losses == uids(names)
    absences = judge.get(room.staff_url("table", 1, 1)).context["absences"]
    judge.post(room.staff_url("take-back-penalties"), {"penalty": [penalty.pk for penalty in absences]})
    assert room.tournament.changes.count() == entries + 2
    assert state(room) == before


def test_when_one_of_a_double_no_show_turns_up_they_win(duels):
    take_back(duels, duels.do(penalties.record_no_show, 1, uids("AB"))[:1])
    assert duels.table().summary == "A won 2-0"
    assert (duels.player("A").status, duels.player("B").status) == ("active", "dropped")


def test_taking_back_keeps_a_result_that_was_played_and_an_earlier_drop(pods):
    pods.do(players.set_status, uid("A"), Player.Status.DROPPED)
    given = pods.do(penalties.record_no_show, 1, uids("A"))
    pods.enter(1, "2")
    take_back(pods, given)
    assert (pods.table().result, pods.player("A").status) == (uids("B"), "dropped")


def test_a_loss_stays_while_another_penalty_calls_for_it(duels):
    loss = duels.do(penalties.give_penalty, uid("A"), "loss", "Deck problem")
    disqualification = duels.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating")
    take_back(duels, [disqualification])
    assert (duels.table().result, duels.player("A").status) == (uids("B"), "active")
    take_back(duels, [loss])
    assert duels.table().result == ()


def test_penalties_taken_back_oldest_first_also_bring_the_player_back(duels):
    before = state(duels)
    (no_show,) = duels.do(penalties.record_no_show, 1, uids("A"))
    disqualification = duels.do(penalties.give_penalty, uid("A"), "disqualification", "Theft")
    take_back(duels, [no_show])
    assert duels.player("A").status == "disqualified"
    take_back(duels, [disqualification])
    assert state(duels) == before


def test_the_history_can_undo_a_judges_rulings(duels):
    before, earlier = state(duels), duels.tournament.changes.latest("pk").pk
    duels.do(tables.add_time, 1, 1, 5, deck_check=True)
    duels.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating")
    take_back(duels, duels.do(penalties.record_no_show, 1, uids("CD"))[:1])
    for change in list(duels.tournament.changes.filter(pk__gt=earlier).order_by("-pk")):
        duels.do(undo.undo, change.pk)
    assert (state(duels), duels.table().pod.extra_minutes) == (before, 0)


def test_an_earlier_rounds_penalty_is_for_a_scorekeeper_and_that_round_keeps_its_result(duels):
    (no_show,) = duels.do(penalties.record_no_show, 1, uids("A"))
    duels.finish_round()
    duels.start_round()
    with pytest.raises(ForbiddenError):
        penalties.take_back(duels.hire("judge"), duels.tournament, [no_show.pk])
    penalties.take_back(duels.hire("scorekeeper"), duels.tournament, [no_show.pk])
    assert (duels.player("A").status, duels.table(1, 1).result) == ("active", uids("B"))


def test_another_events_penalty_is_out_of_reach(duels, pods):
    with pytest.raises(MissingError):
        take_back(pods, duels.do(penalties.record_no_show, 1, uids("A")))


def test_lifting_a_match_loss_takes_its_walkover_with_it(duels):
    duels.do(results.give_game_loss, 1, uid("A"))
    duels.do(results.lift_game_loss, 1, uid("A"))
    assert duels.table().result == ()


def test_penalties_survive_a_log_and_can_be_taken_back_afterwards(duels, store):
    before = state(duels)
    duels.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating", "Seen by Zoë\nand by C")
    duels.do(penalties.record_no_show, 1, uids("CD"))
    duels.do(replace_from_log, interchange.write_log(duels.event))
    copy = store(duels.event)
    assert state(copy) == state(duels)
    assert [penalty.note for penalty in copy.event.players[0].penalties] == ["Seen by Zoë\nand by C"]
    take_back(copy, Penalty.objects.filter(player__tournament=copy.pk))
    assert state(copy) == before


def test_a_logs_penalty_keeps_unknown_keys_and_a_bad_one_is_named(duels, store):
    duels.do(penalties.give_penalty, uid("A"), "warning", "Slow play")
    log = json.loads(interchange.write_log(duels.event))
    (written,) = log["podium"]["players"][uid("A")]["penalties"]
    written["appealed"] = True
    copy = store(interchange.read_log(json.dumps(log).encode()).tournament)
    assert json.loads(interchange.write_log(copy.event))["podium"]["players"] == log["podium"]["players"]
    written["kind"] = "scolding"
    with pytest.raises(RuleError, match=r"penalties\[0\]\.kind"):
        interchange.read_log(json.dumps(log).encode())


def test_no_player_page_or_public_export_holds_an_infraction_or_note(duels, desk):
    duels.do(penalties.give_penalty, uid("A"), "disqualification", "SECRET-1", "SECRET-2")
    duels.do(penalties.give_penalty, uid("B"), "warning", "SECRET-3", "SECRET-4")
    addresses = [duels.public_url(name) for name in ("me", "pairings", "standings", "fairness")]
    addresses += [duels.public_url(name, uid(who)) for name in ("player", "why") for who in "AB"]
    for client in (duels.phone("A"), duels.phone("B"), desk):
        assert not [address for address in addresses if b"SECRET" in client.get(address).content]
    assert b"SECRET" not in interchange.write_log(duels.event, public=True)
    assert interchange.write_log(duels.event).count(b"SECRET") == 4


def test_the_api_gives_lists_and_takes_back(duels):
    api, before = api_for(duels.hire("judge")), state(duels)
    address = duels.api_url(f"players/{uid('A')}/penalties/")
    assert api.post(address, {"kind": "no_show", "infraction": "x"}).status_code == 400
    assert api.post(address, {"kind": "warning", "infraction": "Slow play"}).status_code == 201
    assert api.post(duels.api_url("rounds/1/no-shows/"), {"players": uids("A")}).status_code == 201
    given = api.get(address).json()["results"]
    assert [penalty["kind"] for penalty in given] == ["warning", "no_show"]
    api.post(duels.api_url("penalties/take-back/"), {"penalties": [penalty["id"] for penalty in given]})
    assert state(duels) == before
