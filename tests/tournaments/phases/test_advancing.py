"""Who goes on: planned or decided on the day, previewed, and put right."""

import pytest

from rulebook.config import Advancement
from rulebook.messages import RuleError
from rulebook.phases import groups_in, scoring_phases
from tests.events import event, letters, play, uid
from tests.tournaments.room import text_of
from tournaments.events.commands.events import copy_event
from tournaments.history.commands.undo import undo
from tournaments.models import Player
from tournaments.phases.commands.beginning import begin_phase
from tournaments.registration.commands import day_two, players
from tournaments.rounds.commands.unpublishing import take_back_round
from tournaments.standings.commands.ties import settle_tie


def playing(room):
    return letters(player.uid for player in room.event.active_players)


def rules(room):
    return [(phase.rounds, phase.advancement) for phase in scoring_phases(room.tournament.config)]


def console(room, desk):
    return text_of(desk.get(room.staff_url("console")))


def test_a_cut_on_the_day_splits_the_phase_and_taking_it_back_joins_it(played):
    before = played.tournament.config
    played.do(day_two.make_cut, Advancement(top=6))
    assert rules(played) == [(2, Advancement(top=6)), (2, Advancement(top=2))]
    assert played.do(copy_event, "Next week").config == before
    played.do(day_two.undo_cut)
    assert (played.tournament.config, playing(played)) == (before, "ABCDEFGH")


def test_a_copy_has_the_planned_cut_still_to_make(planned):
    before = planned.tournament.config
    planned.do(begin_phase)
    assert planned.do(copy_event, "Next week").config == before


def test_the_console_previews_a_planned_cut_and_makes_only_that_one(planned, desk):
    page = desk.get(planned.staff_url("console"))
    assert "6 go on, 2 cut Those with at least 3 points go on." in text_of(page)
    seen = {"revision": page.context["next"].details["cut"].revision}
    planned.enter(2, "0-2")
    assert "Look at the cut again" in text_of(desk.post(planned.staff_url("begin-phase"), seen, follow=True))
    for _ in range(2):
        desk.post(planned.staff_url("begin-phase"), {"revision": planned.tournament.play_revision})
    assert playing(planned) == "ACDEFG"
    assert "Round 3 is ready to pair" in console(planned, desk)
    assert "6 of 8 players went on after round 2." in text_of(desk.get(planned.staff_url("history")))


def test_a_tie_at_the_planned_line_can_be_settled_first(store, desk, api):
    room = store(play(event("mtg", "ABCDEF", top_cut=0), "AB 2-0", "CD 2-0", "EF 2-0"))
    room.set({"phases.1.rounds": 1, "phases.1.advancement.top": 2, "phases.2.format": "swiss"})
    assert "Level on points and on every tiebreaker: A, C, E" in console(room, desk)
    step = api.get(room.api_url("next-step/")).json()
    assert (step["step"], step["tie"]["places"]) == ("cut", 2)
    room.do(settle_tie, [uid("C"), uid("E")])
    room.pair()
    assert playing(room) == "CE"


def test_a_line_that_leaves_no_table_benches_nobody(planned, desk):
    planned.set({"phases.1.advancement.points": 9})
    assert "Too few would stay" in console(planned, desk)
    with pytest.raises(RuleError, match="Too few would stay"):
        planned.pair()
    planned.do(day_two.make_cut, Advancement(top=4))
    assert planned.pair().seats.count() == 4


def test_those_whom_staff_bring_back_are_not_benched_again(planned):
    planned.pair()
    for name in "DH":
        planned.do(players.set_status, uid(name), Player.Status.ACTIVE)
    assert planned.pair().seats.count() == 8


def test_a_correction_after_the_cut_names_who_was_passed_over(planned, desk):
    planned.do(begin_phase)
    assert "would go on too" not in console(planned, desk)
    planned.enter(2, "0-2")
    assert "these would go on too: D." in console(planned, desk)
    planned.do(day_two.undo_cut)
    planned.pair()
    assert playing(planned) == "ACDEFG"


def test_the_preview_of_a_later_correction_says_who_would_have_gone_on(planned, desk):
    planned.start_round()
    page = desk.get(planned.staff_url("repair-correction", 2, 2), {"result": "0-2"})
    assert "these would have made the cut: D." in text_of(page)


def test_undoing_the_cut_makes_it_due_again(planned, desk):
    planned.do(begin_phase)
    planned.do(undo, planned.tournament.changes.latest("pk").pk)
    assert "6 go on, 2 cut" in console(planned, desk)


def test_a_cut_that_is_made_holds_its_place_in_the_settings(planned):
    planned.do(begin_phase)
    for values in ({"phases.1.rounds": 3}, {"phases.1.advancement.top": 4}, {"phases.2.format": None}):
        with pytest.raises(RuleError, match="Take it back first"):
            planned.set(values)
    planned.set({"n_rounds": 6, "phases.2.carries_points": False})
    assert [rounds for rounds, _ in rules(planned)] == [2, 4]


def test_taking_back_the_round_before_a_cut_takes_back_the_cut_and_the_groups(planned):
    planned.set({"phases.2.format": "draft"})
    before = planned.tournament.config
    planned.start_round()
    planned.do(take_back_round, 3)
    assert (playing(planned), len(groups_in(planned.event, 2))) == ("ABCEFG", 1)
    planned.do(take_back_round, 2)
    assert (playing(planned), groups_in(planned.event, 2)) == ("ABCDEFGH", ())
    assert planned.tournament.config == before


def test_a_cut_taken_back_after_later_rounds_leaves_no_rule(planned):
    planned.start_round()
    planned.do(day_two.undo_cut)
    assert (playing(planned), rules(planned)[0]) == ("ABCDEFGH", (2, None))


def test_a_cut_in_the_middle_of_a_draft_keeps_its_pods(fresh):
    fresh.set({"phases.1.format": "draft"})
    fresh.start_round()
    fresh.finish_round()
    pods = groups_in(fresh.event, 1)
    fresh.do(day_two.make_cut, Advancement(points=3))
    assert (fresh.pair().seats.count(), groups_in(fresh.event, 1)) == (4, pods)


def test_the_console_draws_the_groups_before_it_pairs(fresh, desk):
    fresh.set({"phases.1.format": "draft"})
    assert "Seat the pods" in console(fresh, desk)
    desk.post(fresh.staff_url("begin-phase"))
    assert "Pair round 1" in console(fresh, desk)
    assert "made the draw for round 1, in groups of 8" in text_of(desk.get(fresh.staff_url("history")))


def test_a_cut_and_a_change_of_other_settings_are_undone_in_either_order(played):
    def entry(action):
        return played.tournament.changes.filter(action=action).latest("pk").pk

    played.set({"options.round_minutes": 45})
    played.do(day_two.make_cut, Advancement(top=6))
    played.do(undo, entry("change_settings"))
    assert (played.tournament.config.option("round_minutes"), len(rules(played))) == (50, 2)
    played.set({"n_rounds": 5})
    played.do(undo, entry("day_two_cut"))
    assert (playing(played), rules(played)) == ("ABCDEFGH", [(5, Advancement(top=2))])


def test_the_preview_of_a_cut_from_groups_gives_each_place_in_its_group(fresh, desk):
    groups = {"phases.1.format": "round-robin", "phases.1.params.groups": 4, "phases.1.advancement.top": 4}
    fresh.set(groups | {"phases.2.format": "swiss"})
    fresh.start_round()
    fresh.finish_round()
    above, below = console(fresh, desk).split("Cut after round 1")
    assert ("Group 3, place 1" in above, "Group 3, place 2" in below) == (True, True)


def test_a_phase_that_a_shorter_event_leaves_no_round_is_not_announced(planned, desk):
    planned.set({"n_rounds": 2})
    assert "Planned: Swiss, 2 rounds → Top 2 " in text_of(desk.get(planned.staff_url("structure")))
    assert "Swiss Rounds2CutThe top 2 go on. Who" in text_of(desk.get(planned.public_url("about")))
