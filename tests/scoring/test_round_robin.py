"""A round robin's tiebreakers, its groups, and what leavers do to both."""

import json
from dataclasses import replace

import pytest

from interchange.formats import FORMATS
from interchange.log.differences import log_differences
from pairing import simulate_event
from rulebook.config import Advancement, PhaseSettings
from rulebook.phases import with_phases
from rulebook.presets import PRESETS
from rulebook.snapshot import SettledTie, Status
from scoring import Standings, compute_standings, explain, flat_rows, open_tie
from tests.events import letters, uid, uids, with_players
from tests.round_robins import dropping, played, round_robin

DRAW = "1-1"
CIRCLE = {"CA": "2-0"}  # With A over B and B over C.


def order(event):
    return letters(row.uid for row in compute_standings(event).rows)


def figures(event, key):
    return {letters([row.uid]): row.tiebreakers[key] for row in compute_standings(event).rows}


def above(event, name):
    return str(explain(event, compute_standings(event), uid(name)).above.message)


def test_the_usual_example_gives_its_sonneborn_berger():
    event = played(round_robin("ABCD"), results={"CA": "2-0", "CD": DRAW})
    assert figures(event, "sonneborn_berger") == {"A": 2.5, "B": 2, "C": 2.25, "D": 0.75}
    assert figures(event, "head_to_head") == {"A": 1, "B": 0, "C": 0, "D": 0}
    assert figures(event, "koya") == {"A": 1, "B": 1, "C": 1, "D": 0.5}
    assert (order(event), above(event, "B")) == ("ABCD", "Head-to-head: A has 1.0 and B has 0.0.")


def test_head_to_head_comes_before_the_games_own_tiebreakers():
    event = played(round_robin("ABCD"), results={"BA": "2-1", "BC": "2-1", "DB": "2-0"})
    assert order(event) == "BACD"
    assert figures(event, "gw")["A"] > figures(event, "gw")["B"]


def test_wins_part_those_who_drew_with_each_other():
    results = {"AB": DRAW, "AC": DRAW, "AD": DRAW, "AE": DRAW} | dict.fromkeys(
        ("DB", "EB", "DC", "EC"), "2-0"
    )
    assert above(played(round_robin("ABCDE"), results=results), "A") == "Matches won: B has 1 and A has 0."


def test_games_decide_a_circle_that_nothing_else_can():
    event = played(round_robin("ABC"), results={"AB": "2-1", "BC": "2-0", "CA": "2-1"})
    assert order(event) == "BAC"
    assert above(event, "A").startswith("Game-win percentage")


@pytest.mark.parametrize("preset", ["round-robin", "netrunner", "mtg-trios"])
def test_each_section_of_an_explanation_adds_up_to_its_column(preset):
    config = with_phases(replace(PRESETS[preset].config, top_cut=0), [PhaseSettings("round-robin", 1)])
    event = simulate_event(config, 7, seed=4)
    standings = compute_standings(event)
    for row in standings.rows:
        sections = explain(event, standings, row.uid).sections
        assert [each.title.template for each in sections[1:]] == [c.title for c in standings.columns]
        for section in sections[1:5]:
            assert sum(float(line[-1]) for line in section.lines) == float(section.value)


def test_a_bye_for_a_leaver_is_worth_what_beating_them_was():
    event = played(dropping(played(round_robin("ABCD"), 2, {"DC": "2-0"}), "D"), results=CIRCLE)
    assert letters(event.rounds[2].byes) == "B"
    assert figures(event, "sonneborn_berger")["A"] == figures(event, "sonneborn_berger")["B"] + 1
    beaten = explain(event, compute_standings(event), uid("B")).sections[3].lines[-1]
    assert (beaten[1].uid, str(beaten[2]), beaten[4]) == (uid("D"), "Bye", "1.00")
    assert "The results of anyone who left stand" in str(compute_standings(event).notes[0])


@pytest.mark.parametrize(("rounds", "points"), [(1, [6, 3, 0, 0]), (2, [6, 6, 3, 3])])
def test_where_asked_someone_who_leaves_before_half_way_counts_for_nobody(rounds, points):
    event = played(round_robin("ABCD", strike_early_drops=True), rounds, {"DA": "2-0"})
    event = played(dropping(event, "D"))
    assert [row.points for row in compute_standings(event).rows] == points
    assert compute_standings(event, 1).row_of[uid("D")].points == 3


def test_groups_are_ordered_by_place_and_then_by_points_per_match():
    event = played(round_robin("ABCDE", "FGH"), results={"AB": DRAW})
    rows = compute_standings(event).rows
    assert [row.group.rank for row in rows] == [1, 1, 2, 2, 3, 3, 4, 5]
    assert (letters([rows[0].uid]), rows[0].points, rows[1].points) == ("F", 6, 10)
    assert above(event, letters([rows[1].uid])).startswith("Points per match: F has 3.00")
    assert flat_rows(event, compute_standings(event))[0].items() >= {"group": 2, "group_rank": 1}.items()


def test_an_explanation_compares_with_the_neighbours_in_the_group():
    event = played(round_robin("ABC", "DEF"))
    group = explain(event, compute_standings(event), uid("E")).sections[0]
    assert (str(group.title), group.value) == ("Group 2", "#2")
    assert [str(why) for (why,) in group.lines] == [
        "Points: D has 6 and E has 3.",
        "Points: E has 3 and F has 0.",
    ]


def test_a_tie_inside_a_group_is_found_across_the_line_and_can_be_settled():
    event = played(round_robin("ABC", "DEF"), results=CIRCLE)
    standings = compute_standings(event)
    tie = open_tie(standings, standings.rows, 2, ())
    assert (letters(tie.uids), tie.places) == ("ABC", 1)
    event = replace(event, settled_ties=(SettledTie(3, (uids("C"), uids("AB"))),))
    standings = compute_standings(event)
    assert order(event)[:2] == "DC"
    assert open_tie(standings, standings.rows, 2, event.settled_ties) is None


def test_a_tie_between_groups_is_one_between_the_same_places():
    event = played(round_robin("ABC", "DEF"))
    standings = compute_standings(event)
    assert open_tie(standings, standings.rows, 2, ()) is None
    assert letters(open_tie(standings, standings.rows, 3, ()).uids) == "BE"
    assert order(replace(event, settled_ties=(SettledTie(3, (uids("E"), uids("B"))),))) == "ADEBCF"


def test_a_disqualified_player_holds_no_place_in_a_group():
    event = with_players(played(round_robin("ABC", "DEF")), "A", status=Status.DISQUALIFIED)
    assert compute_standings(event).row_of[uid("B")].group.rank == 1


@pytest.mark.parametrize("carries_points", [False, True])
@pytest.mark.parametrize("formats", [("round-robin", "swiss"), ("swiss", "round-robin")])
def test_each_phase_ranks_by_its_own_tiebreakers(formats, carries_points):
    params = {"round-robin": {"groups": 2}, "swiss": {}}
    first, second = (PhaseSettings(name, 3, params[name]) for name in formats)
    phases = [replace(first, advancement=Advancement(top=6)), replace(second, carries_points=carries_points)]
    event = simulate_event(with_phases(PRESETS["round-robin"].config, phases), 10, seed=5)
    standings = compute_standings(event)
    leading = {"round-robin": "head_to_head", "swiss": "omw"}
    assert compute_standings(event, 3).columns[0].key == leading[formats[0]]
    assert standings.columns[0].key == leading[formats[1]]
    assert Standings.from_json(json.loads(json.dumps(standings.to_json()))) == standings
    assert all(explain(event, standings, row.uid).sections for row in standings.rows)
    assert all(leading[formats[1]] in row for row in flat_rows(event, standings))
    assert any("round robin" in str(cause) for cause in log_differences(event)) == (
        formats[1] == "round-robin"
    )


@pytest.mark.parametrize("name", ["nrtm", "cjson"])
def test_netrunners_files_still_get_the_strength_of_schedule(name):
    written = json.loads(FORMATS[name].write(played(round_robin("ABC", preset="netrunner"))))
    assert [p.get("sos", p.get("strengthOfSchedule")) for p in written["players"]] == [1.5, 3, 4.5]
