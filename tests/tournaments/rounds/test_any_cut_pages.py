"""Magic's cuts of any size and kind, through the commands, the pages and the API."""

from dataclasses import replace

import pytest

from pairing import simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.events import event, letters, play, uid
from tests.tournaments.room import api_for, text_of
from tournaments.events.commands.events import finish_event
from tournaments.history.commands.undo import undo
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.repairs import propose_no_show
from tournaments.rounds.commands import unpublishing
from tournaments.rounds.commands.rounds import publish_round
from tournaments.rounds.queries.drafts import differences_from_seed

THIRD, DOUBLE = {"game_params.third_place": True}, {"game_params.cut_format": "double"}


@pytest.fixture
def room(store):
    """A to H stand in that order, and a top 6 is next."""
    return store(play(event("mtg", "ABCDEFGH", n_rounds=1, top_cut=6), byes="ABCDEFGH"))


def play_rounds(room, *rounds):
    """Those named win, and elsewhere the first seat."""
    for winners in rounds:
        room.start_round()
        for pod in room.event.rounds[-1].pods:
            room.enter(pod.table, "02" if letters(pod.players[1:]) in winners else "20")


def test_the_cut_is_a_number_to_type(room, desk):
    field = desk.get(room.staff_url("settings")).context["form"]["top_cut"]
    assert (field.widget_type, field.value()) == ("number", "6")


def test_players_are_told_the_kind_of_cut_only_if_it_is_not_the_plain_one(room, client):
    page = text_of(client.get(room.public_url("about")))
    assert ("CutTop 6" in page, "elimination" in page, "third place" in page) == (True, False, False)
    room.set(DOUBLE)
    assert "Double elimination" in text_of(client.get(room.public_url("about")))


@pytest.mark.parametrize(
    ("size", "said"), [(1, "at least 2 players"), (65, "at most 64"), (-2, "at least 0")]
)
def test_a_size_that_is_no_cut_is_refused(room, size, said):
    with pytest.raises(RuleError, match=said):
        room.set({"top_cut": size})


def test_the_top_two_of_a_top_six_have_byes(room):
    room.start_round()
    assert "You have a bye" in text_of(room.phone("B").get(room.public_url("me")))
    room.finish_round()
    play_rounds(room, "", "")
    assert list(map(str, room.tournament.rounds.published()))[1:] == ["Top 6", "Top 4", "Final"]


def test_the_console_leads_through_a_double_elimination(room, desk):
    room.set(DOUBLE)
    play_rounds(room, "", "", "", "", "", "B", "B")
    assert "Finishing announces B as the winner" in text_of(desk.get(room.staff_url("console")))
    assert room.order == "BACDEFGH"
    assert not any(map(differences_from_seed, room.tournament.rounds.exclude(inputs=None)))


def test_third_place_can_be_added_until_the_final_and_every_page_tells_the_two_matches_apart(room, desk):
    play_rounds(room, "", "")
    room.set(THIRD)
    play_rounds(room, "BD")
    assert "Table 1 Final" in text_of(room.phone("A").get(room.public_url("me")))
    assert "Table 2 Third place" in text_of(room.phone("D").get(room.public_url("me")))
    for address in (
        room.staff_url("console"),
        room.public_url("pairings"),
        room.staff_url("sheet", "by-table"),
    ):
        assert "2 Third place" in text_of(desk.get(address))
    assert "Third place" in text_of(desk.get(room.staff_url("sheet", "slips")))
    assert text_of(desk.get(room.public_url("playoff"))).count("Winner") == 1
    assert "Finishing announces B as the winner" in text_of(desk.get(room.staff_url("console")))
    with pytest.raises(RuleError, match="The final is published"):
        room.set({"game_params.third_place": False})
    room.do(finish_event)
    assert room.order == "BADCEFGH"
    *_, final, third = api_for(room.owner).get(room.api_url("playoff/")).json()["stages"]
    assert [(s["title"], s["is_decisive"]) for s in (final, third)] == [
        ("Final", True),
        ("Match for third place", False),
    ]


def test_third_place_can_be_corrected_forfeited_and_taken_back(room):
    room.set(THIRD)
    play_rounds(room, "", "", "D")
    room.enter(2, "20")
    assert room.order[:4] == "ABCD"
    room.do(unpublishing.take_back_round, 4)
    room.start_round()
    room.do(apply_repair, propose_no_show(room.tournament, [uid("C")])[0].plan)
    room.enter(1, "02")
    assert room.order[:4] == "BADC"


@pytest.mark.parametrize(("values", "rounds"), [(DOUBLE, 1), (THIRD, 3)])
def test_the_kind_of_cut_cannot_be_undone_from_under_its_rounds(room, values, rounds):
    room.set(values)
    change = room.tournament.changes.latest("pk")
    play_rounds(room, *[""] * rounds)
    with pytest.raises(RuleError, match="would not fit the rounds and the cut"):
        room.do(undo, change.pk)


def test_before_the_cut_a_short_bracket_names_no_loser_of_a_bye(room, client):
    room.set(DOUBLE)
    page = text_of(client.get(room.public_url("playoff")))
    assert [number for number in range(1, 5) if f"Loser of match {number} " in page] == [2, 4]


def test_a_large_bracket_is_shown_in_sections_and_the_projector_keeps_to_the_current_ones(store, desk):
    config = replace(PRESETS["mtg"].config, n_rounds=1, top_cut=32)
    large = store(simulate_event(config, 32, seed=1, rounds=2))
    for address in (large.public_url("playoff"), large.staff_url("sheet", "bracket")):
        sections = desk.get(address).context["sections"]
        assert [(str(each.label), [len(stage.slots) for _, stage in each.columns]) for each in sections] == [
            ("Section 1 of 2", [8, 4, 2, 1]),
            ("Section 2 of 2", [8, 4, 2, 1]),
            ("Last round", [1]),
        ]
    wall = text_of(desk.get(large.staff_url("projector"), {"show": "bracket"}))
    assert "Last round" not in wall
    assert all(name in wall for name in large.event.display_names.values())


def test_the_projector_leaves_out_the_early_rounds_of_a_large_bracket(store, desk):
    config = replace(PRESETS["mtg"].config, n_rounds=1, top_cut=20)
    large = store(simulate_event(config, 20, seed=1, rounds=3))
    (section,) = desk.get(large.staff_url("projector"), {"show": "bracket"}).context["sections"]
    assert [str(title) for title, _ in section.columns] == ["Top 16", "Top 8", "Top 4", "Final"]


def test_a_draft_of_the_final_is_outdated_by_adding_third_place(room):
    play_rounds(room, "", "")
    draft = room.pair()
    room.set(THIRD)
    with pytest.raises(RuleError, match=r"[Pp]air"):
        room.do(publish_round, draft.number)
    assert room.pair().pods.count() == 2


def test_no_bracket_is_printed_before_the_cut(room, desk):
    assert "once a 1v1 playoff has begun" in text_of(
        desk.get(room.staff_url("sheet", "bracket"), follow=True)
    )
