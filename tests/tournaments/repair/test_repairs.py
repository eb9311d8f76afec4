import re
from dataclasses import replace

import pytest

import interchange
from pairing import add_round, simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, letters, play, uid, uids, with_players
from tests.pairing.support import everyone_in, pods_of, seats_of
from tests.tournaments.room import signed_in, text_of
from tournaments.core.errors import ConflictError
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Player
from tournaments.registration.commands import players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.corrections import preview_correction
from tournaments.repair.queries.repairs import (
    propose_arrival,
    propose_no_show,
    propose_pairing_again,
    propose_sitting_out,
)
from tournaments.results.commands import reports
from tournaments.rounds.commands import seating
from tournaments.standings.queries import computed


def ways(proposals):
    return [proposal.way for proposal in proposals]


def apply(room, proposals, way=None):
    room.do(apply_repair, next(p for p in proposals if way in (None, p.way)).plan)
    return room.event.rounds[-1]


def latest(room):
    return room.tournament.changes.latest("pk")


def told(room):
    return "".join(sorted(player.name for player in latest(room).players.all()))


def correction(room, number, table, shorthand):
    return preview_correction(room.tournament, number, table, room.table(table, number).parse(shorthand))


@pytest.fixture
def friday(store):
    return store(play(event("commander", "ABCDEFGHIJ"), "ABCD", "EFG", "HIJ"))


@pytest.fixture
def second_round(store):
    """A, C, E and G won round 1."""
    first = play(event("mtg", "ABCDEFGH", n_rounds=3, top_cut=4), "AB 2-0", "CD 2-0", "EF 2-0", "GH 2-0")
    return store(play(first, "AC", "EG", "BF", "DH"))


def test_two_latecomers_fill_the_short_pods_in_one_entry_that_can_be_undone(friday):
    before, entries = friday.event, friday.tournament.changes.count()
    proposals = propose_arrival(friday.tournament, names=["K", "L"])
    assert ways(proposals) == ["fill", "new_table", "next_round", "with_losses", "bye"]

    after = apply(friday, proposals)
    assert [len(pod.players) for pod in after.pods] == [4, 4, 4]
    assert after.edited
    assert (friday.tournament.changes.count(), told(friday)) == (entries + 1, "EFGHIJKL")
    assert "[2: E · F · G], [3: H · I · J]" in str(latest(friday))

    friday.do(undo, latest(friday).pk)
    assert (friday.event.players, friday.event.rounds) == (before.players, before.rounds)


@pytest.mark.parametrize(("way", "losses"), [("next_round", 0), ("with_losses", 2)])
def test_missed_rounds_are_sat_out_or_lost_and_never_earn_points(second_round, way, losses):
    proposals = propose_arrival(second_round.tournament, names=["Z"])
    apply(second_round, proposals, way)
    late, played = second_round.player("Z").uid, second_round.event
    assert all(late in everyone_in(round_) for round_ in played.rounds)
    row = compute_standings(played).row_of[late]
    assert (row.points, row.losses) == (0, losses)
    with pytest.raises(ConflictError, match="Nothing was applied"):
        apply(second_round, proposals, way)


def test_once_a_table_has_begun_a_bye_is_not_what_a_latecomer_is_first_offered(duels):
    assert ways(propose_arrival(duels.tournament, names=["Z"]))[0] == "bye"
    duels.enter(1, "21")
    assert ways(propose_arrival(duels.tournament, names=["Z"])) == ["next_round", "with_losses", "bye"]


def test_a_player_dropped_by_mistake_is_first_offered_the_bye_until_every_table_has_begun(store):
    room = store(with_players(play(event("mtg", "ABCDE"), "AB 2-0", "CD"), "E", status=Status.DROPPED))
    assert ways(propose_arrival(room.tournament, uids("E")))[0] == "bye"
    room.do(seating.mark_in_play, 1, None)
    assert ways(propose_arrival(room.tournament, uids("E")))[0] == "next_round"


def test_a_nine_point_player_dropped_by_mistake_cascades_back_in_around_the_tables_in_play(store):
    played = simulate_event(replace(PRESETS["mtg"].config, n_rounds=6), 64, seed=3, rounds=3)
    leader = compute_standings(played).rows[0]
    assert leader.points == 9
    dropped = tuple(replace(p, status=Status.DROPPED) if p.uid == leader.uid else p for p in played.players)
    room = store(add_round(replace(played, players=dropped), seed=1))
    before = room.event.rounds[-1]
    wanted = [change.table for change in propose_arrival(room.tournament, [leader.uid])[0].plan.tables]
    room.do(seating.mark_in_play, 4, wanted[:1])

    after = apply(room, propose_arrival(room.tournament, [leader.uid]))

    changed = [pod for pod in after.pods if pod not in before.pods]
    assert len(changed) == 3
    assert wanted[0] not in [pod.table for pod in changed]
    points = {row.uid: row.points for row in compute_standings(played).rows}
    assert all(abs(points[a] - points[b]) <= 3 for a, b in (pod.players for pod in changed))
    assert {p.uid for p in latest(room).players.all()} == {uid for pod in changed for uid in pod.players}
    assert everyone_in(after) == sorted(player.uid for player in room.event.active_players) == sorted(points)
    assert not after.dropped


def test_someone_who_never_checked_in_can_arrive_late(friday):
    (late,) = friday.do(players.add_players, ["Z"])
    friday.tournament.players.filter(pk=late.pk).update(status=Player.Status.REGISTERED)
    assert late.uid in apply(friday, propose_arrival(friday.tournament, [late.uid])).pod_of
    assert friday.player("Z").is_active


def test_undropping_someone_who_still_has_their_seat_moves_nobody(duels):
    duels.do(players.set_status, uid("A"), Player.Status.DROPPED)
    after = apply(duels, propose_arrival(duels.tournament, uids("A")))
    assert (duels.player("A").is_active, after.edited) == (True, False)


def test_a_result_elsewhere_leaves_a_proposal_good_and_one_at_its_table_does_not(friday):
    fill, new_table, *_ = propose_arrival(friday.tournament, names=["K", "L"])
    friday.enter(1, "1")
    with pytest.raises(ConflictError, match="table 1 has begun"):
        apply(friday, [new_table])
    assert friday.tournament.players.count() == 10
    assert len(apply(friday, [fill]).pod_of) == 12


def test_a_proposal_does_not_outlive_a_correction_or_a_drop(second_round):
    proposals = propose_sitting_out(second_round.tournament, uids("H"))
    second_round.do(players.set_status, uid("D"), Player.Status.DROPPED)
    with pytest.raises(ConflictError, match="place or status"):
        apply(second_round, proposals)
    second_round.enter(1, "0-2", round_number=1)
    with pytest.raises(ConflictError, match="an earlier round"):
        apply(second_round, proposals)


def test_a_report_for_the_table_as_it_was_is_no_result(friday):
    seen = friday.table(2)
    apply(friday, propose_arrival(friday.tournament, names=["K", "L"]))
    assert reports.table_of(friday.player("E"), friday.tournament, seen.pod.uid, seen.seating) is None


def test_tables_with_a_report_or_in_play_move_neither_by_repair_nor_by_hand(friday):
    friday.set({"options.reporting": "two"})
    friday.report("E", "1", table=2)
    friday.do(seating.mark_in_play, 1, [3])
    assert [c.table for c in propose_arrival(friday.tournament, names=["K", "L"])[0].plan.tables] == [1, 4]
    for name in "EH":
        with pytest.raises(ConflictError, match="in play or has a report"):
            friday.do(seating.move_players, 1, uids(name), "bye")
        with pytest.raises(RuleError, match="cannot change"):
            propose_sitting_out(friday.tournament, uids(name))
    friday.do(seating.mark_in_play, 1, [3], in_play=False)
    assert propose_sitting_out(friday.tournament, uids("H"))


def test_a_no_show_loses_at_the_table_unless_staff_choose_to_reseat(duels):
    after = apply(duels, propose_no_show(duels.tournament, uids("A")))
    assert (letters(after.pods[0].result), duels.player("A").status) == ("B", "dropped")


@pytest.mark.parametrize("ruled_by_a_judge", [False, True])
def test_those_left_by_two_no_shows_can_play_each_other(duels, ruled_by_a_judge):
    if ruled_by_a_judge:
        duels.do(penalties.record_no_show, 1, uids("AD"))
    after = apply(duels, propose_no_show(duels.tournament, uids("AD")), "cascade")
    assert (pods_of(after), after.pods[0].result, sorted(letters(after.game_losses))) == (
        {"BC"},
        (),
        ["A", "D"],
    )
    assert [(p.status, p.penalties.count()) for p in map(duels.player, "AD")] == [("dropped", 1)] * 2


def test_a_player_sits_out_and_is_paired_again_next_round(friday):
    after = apply(friday, propose_sitting_out(friday.tournament, uids("E")))
    assert ([len(pod.players) for pod in after.pods], letters(after.sitting_out)) == ([3, 3, 3], "E")
    friday.finish_round()
    friday.start_round()
    assert uid("E") in friday.event.rounds[-1].pod_of


def test_a_repair_leaves_no_active_player_without_a_place(friday):
    friday.do(players.add_players, ["Z"])
    after = apply(friday, propose_sitting_out(friday.tournament, uids("A")))
    assert everyone_in(after) == sorted(player.uid for player in friday.event.players)


def test_pairing_again_spares_a_finished_table_and_keeps_the_old_pairing_readable(store, desk):
    first = play(event("mtg", "ABCDEF"), "AB 2-0", "CD 2-0", "EF 2-0")
    room = store(play(first, "AD", "CF", "EB 2-0"))
    with pytest.raises(RuleError, match="Table 3 cannot change"):
        propose_pairing_again(room.tournament, [1, 3], seed=1)
    assert seats_of(apply(room, propose_pairing_again(room.tournament, None, seed=1))) == ["AC", "DF", "EB"]
    assert room.tournament.snapshots.count() == 1
    assert "1: A · D2: C · F" in text_of(desk.get(room.staff_url("repair")))
    assert propose_pairing_again(room.tournament, [1, 2], seed=2) == []


def test_a_correction_is_previewed_and_can_swap_the_affected_tables(second_round):
    preview = correction(second_round, 1, 1, "0-2")
    shifts = {shift.name: (shift.points, shift.in_cut) for shift in preview.shifts}
    assert (shifts["A"], shifts["B"]) == ((("3", "0"), (True, False)), (("0", "3"), (False, True)))
    assert ways(preview.proposals) == ["leave", "exchange", "pair_again"]
    assert second_round.points("A") == 3

    entries = second_round.tournament.changes.count()
    assert seats_of(apply(second_round, preview.proposals, "exchange")) == ["BC", "EG", "AF", "DH"]
    assert (second_round.points("B"), told(second_round)) == (3, "ABCF")
    assert second_round.tournament.changes.count() == entries + 1


def test_round_two_corrected_during_round_nine_equals_a_clean_replay(store, api):
    config = replace(PRESETS["mtg"].config, n_rounds=10)
    played = add_round(simulate_event(config, 40, seed=2, rounds=8), seed=1)
    room = store(played)
    pod = next(pod for pod in played.rounds[1].pods if pod.result == pod.players[:1])
    games = tuple(room.table(pod.table, 2).parse("0-2"))
    preview = correction(room, 2, pod.table, "0-2")
    apply(room, preview.proposals, "leave")

    pods = tuple(
        replace(p, games=games, result=p.players[1:]) if p is pod else p for p in played.rounds[1].pods
    )
    rounds = (played.rounds[0], replace(played.rounds[1], pods=pods), *played.rounds[2:])
    clean = compute_standings(replace(played, rounds=rounds))
    assert computed.standings(room.tournament).value.rows == clean.rows
    assert all(shift.rank[1] == clean.row_of[shift.uid].rank for shift in preview.shifts)
    exported = interchange.read_log(api.get(room.api_url("export/log/")).getvalue())
    assert (compute_standings(exported.tournament).rows, exported.warnings) == (clean.rows, ())


@pytest.fixture
def top_four(store):
    """A, C, E and G are in the semifinals of a log that holds no seeds."""
    swiss = play(event("mtg", "ABCDEFGH", n_rounds=1, top_cut=4), "AB 2-0", "CD 2-0", "EF 2-0", "GH 2-0")
    return store(play(swiss, "AG", "CE", stage=4))


def test_a_correction_after_the_cut_warns_keeps_the_seeds_and_logs_that(top_four, desk):
    page = desk.get(top_four.staff_url("repair-correction", 1, 4), {"result": "0-2"})
    assert "Seed 4 is G, and would be H." in text_of(page)
    (proposal,) = correction(top_four, 1, 4, "0-2").proposals
    assert seats_of(apply(top_four, [proposal])) == ["AG", "CE"]
    assert letters(top_four.event.seeds) == "ACEG"
    assert (latest(top_four).severity, "seeds would now differ" in str(latest(top_four))) == ("warning", True)


def test_the_fourth_seed_is_not_replaced_and_their_opponent_advances(top_four):
    top_four.do(players.set_status, uid("G"), Player.Status.DROPPED)
    with pytest.raises(ConflictError, match="nobody joins or is replaced"):
        propose_arrival(top_four.tournament, uids("H"))
    with pytest.raises(RuleError, match="Not being paired: H"):
        top_four.do(seating.move_players, 2, uids("GH"), "swap")
    apply(top_four, propose_no_show(top_four.tournament, uids("G")))
    top_four.finish_round()
    top_four.start_round()
    assert pods_of(top_four.event.rounds[-1]) == {"AC"}


def first_token(page):
    return re.search(r'name="proposal" value="([^"]+)"', page.content.decode())[1]


def test_the_console_leads_from_an_unplaced_player_to_their_seat(friday, desk):
    (late,) = friday.do(players.add_players, ["Z"])
    link = f"{friday.staff_url('repair-arrival')}?player={late.uid}"
    assert link in desk.get(friday.staff_url("console")).content.decode()
    page = desk.get(link)
    assert "Z Not paired → Table 3" in text_of(page)
    desk.post(friday.staff_url("apply-repair"), {"proposal": first_token(page), "reason": "Bus"})
    assert (late.uid in friday.table(3).players, latest(friday).reason) == (True, "Bus")


def test_a_proposal_is_good_only_for_its_own_event_and_for_those_who_run_it(friday, duels, desk):
    token = {"proposal": first_token(desk.get(friday.staff_url("repair-arrival"), {"names": "Z"}))}
    assert "not a proposal for this event" in text_of(
        desk.post(duels.staff_url("apply-repair"), token, follow=True)
    )
    assert signed_in(friday.hire("judge")).post(friday.staff_url("apply-repair"), token).status_code == 403


@pytest.mark.parametrize(
    ("route", "query", "answer"),
    [
        ("repair-arrival", {"names": "1. a\n"}, "Already entered: A."),
        ("repair-arrival", {"names": "\n".join(map(str, range(31)))}, "up to 30 players"),
        ("repair-undrop", {"player": uid("A")}, "Already in this round: A."),
        ("repair-no-show", {"player": "nobody"}, "not in this event"),
        ("repair-sit-out", {"player": uid("A")}, "Sit out the next round instead"),
        ("repair-pair-again", {"tables": "1 - 2;9"}, "no table 9"),
        ("repair-pair-again", {"tables": "one"}, "Type table numbers"),
        ("repair-result", {"q": "e"}, "E · F · G"),
    ],
)
def test_pages_answer_what_staff_type(friday, desk, route, query, answer):
    assert answer in text_of(desk.get(friday.staff_url(route), query))


def test_before_round_one_every_page_says_what_to_do_instead(store, desk):
    room = store(event("mtg", "AB"))
    for route in ("repair-arrival", "repair-undrop", "repair-no-show", "repair-sit-out"):
        assert "No round is being played" in text_of(desk.get(room.staff_url(route), {"player": uid("A")}))
    for route in ("repair", "repair-result", "repair-duplicates", "repair-pair-again"):
        assert desk.get(room.staff_url(route)).status_code == 200


def test_the_api_proposes_and_applies(store, api):
    room = store(with_players(play(event("mtg", "ABCD"), "AB", byes="C"), "D", status=Status.DROPPED))

    def post(path, **body):
        return api.post(room.api_url(path), body, format="json")

    best = post("repairs/arrival/", players=uids("D")).json()["proposals"][0]
    assert (best["way"], best["tables"]) == (
        "meet_the_bye",
        [{"table": 2, "before": [], "after": [*uids("CD")]}],
    )
    assert [post("repairs/", token=best["token"]).status_code for _ in range(2)] == [204, 409]
    assert post("repairs/no-show/", players=uids("A")).json()["proposals"][0]["way"] == "play_on"
    assert post("repairs/sit-out/", players=uids("A")).json()["proposals"][0]["way"] == "bye"
    preview = post("repairs/result/1/1/", games=[{"winners": uids("A")}]).json()
    assert preview["shifts"][0]["points"] == ["0", "3"]
    assert api.put(room.api_url("rounds/1/in-play/"), {"tables": None}, format="json").status_code == 204
    assert post("repairs/pair-again/", tables=None).json()["code"] == "nothing_to_pair"
