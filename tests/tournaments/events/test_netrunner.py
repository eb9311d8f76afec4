from dataclasses import replace

import pytest

import interchange
from rulebook.messages import RuleError
from rulebook.snapshot import Game
from tests.events import event, play, uid, with_players
from tests.tournaments.room import text_of
from tournaments.registration.commands import players
from tournaments.registration.commands.decklists import submit_deck
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.corrections import preview_correction
from tournaments.repair.queries.plans import Plan
from tournaments.results.commands import reports
from tournaments.results.commands.results import enter_result
from tournaments.results.queries.stray_reports import stray_reports

DECKS = {
    "corp_identity": "Jinteki: Restoring Humanity",
    "corp_faction": "Jinteki",
    "runner_identity": "Zahya",
}


@pytest.fixture
def double(store):
    return store(play(event("netrunner", "ABCD", game_params={"timed_wins": True}), "AB", "CD"))


@pytest.fixture
def single(store):
    return store(play(event("netrunner-single", "ABCD"), "AB", "CD"))


def with_first_pod(tournament, **changes):
    first, *rest = tournament.rounds[0].pods
    return replace(
        tournament, rounds=(replace(tournament.rounds[0], pods=(replace(first, **changes), *rest)),)
    )


def test_all_that_is_particular_to_netrunner_survives_the_log_and_the_database(store):
    played = play(event("netrunner", "ABCD", game_params={"timed_wins": True}), "AB 60", "CD 3-2c")
    played = with_players(with_first_pod(played, points=(6, -2)), "A", details=DECKS, adjustment=-1)
    played = replace(played, host="The Archives", location="Leeds", level="Store Championship")
    stored = interchange.read_log(interchange.write_log(store(played).event)).tournament
    for name in ("players", "rounds", "host", "location", "level"):
        assert getattr(stored, name) == getattr(played, name)


def test_a_reported_timed_win_keeps_its_side_and_scores_less(double):
    double.report("A", "3-2r")
    assert [(game.first_side, game.timed) for game in double.table().games] == [
        (uid("B"), False),
        (uid("A"), True),
    ]
    assert (double.points("A"), double.points("B")) == (3, 2)


def test_reports_that_differ_only_in_a_timed_win_are_a_dispute(double):
    double.report("A", "60")
    double.report("B", "50")
    assert double.table().pod.disputed


@pytest.mark.parametrize(("first", "second"), [("33c", "33"), ("33", "33c")])
def test_a_split_typed_without_sides_does_not_contradict_one_with_them(double, first, second):
    double.report("A", first)
    double.report("B", second)
    assert double.table().summary == "Draw 3-3"


def test_splits_with_opposite_sides_are_a_dispute(double):
    double.report("A", "33c")
    double.report("B", "33r")
    assert double.table().pod.disputed


def test_a_report_with_sides_agrees_with_a_result_that_staff_entered_without(single):
    single.do(enter_result, 1, 1, [Game((uid("A"),))])
    single.report("A", "30")
    assert not stray_reports(single.tournament)
    assert single.table().pod.source == "staff"


def test_a_played_event_cannot_change_between_one_game_and_two(double, single):
    for room, value in ((double, True), (single, False)):
        with pytest.raises(RuleError, match="take the rounds back"):
            room.set({"game_params.single_sided": value})


@pytest.mark.parametrize(("worth", "follows"), [(6, 3), (4, 4)])
def test_the_usual_worth_of_a_bye_follows_the_number_of_games(store, worth, follows):
    room = store(event("netrunner", "ABC"))
    room.set({"game_params.single_sided": True, "scoring_params.bye_points": worth})
    assert room.tournament.config.scoring_params["bye_points"] == follows


def test_entering_a_result_replaces_an_imported_score(store):
    room = store(with_first_pod(play(event("netrunner", "AB"), "AB 60"), points=(6, -2)))
    assert room.table().summary == "A won 6-−2"
    room.enter(1, "60")
    assert (room.table().summary, room.points("B")) == ("A won 6-0", 0)


def test_a_guided_correction_keeps_the_timed_win(double):
    double.enter(1, "60")
    preview = preview_correction(double.tournament, 1, 1, double.table().parse("50"))
    sealed = preview.proposals[0].plan.seal(double.tournament)
    double.do(apply_repair, Plan.unseal(double.tournament, sealed))
    assert double.points("A") == 5


def test_an_intentional_draw_is_a_win_each(double):
    for name in "AB":
        table = double.table()
        seat = (double.player(name), double.tournament, table.pod.uid, table.seating)
        reports.submit_report(*seat, (), "key", stance="agree")
    assert (double.table().summary, double.points("B")) == ("Intentional draw 3-3", 3)


def test_phones_and_paper_name_the_side(single, desk):
    assert "Table 1 Runner CorpA RunnerB" in text_of(single.phone("B").get(single.public_url("me")))
    for layout in ("by-name", "by-table", "slips"):
        assert "Runner" in text_of(desk.get(single.staff_url("sheet", layout)))


def test_identities_are_hidden_and_shown_with_commanders(double, client):
    submit_deck(double.player("A"), double.tournament, None, details=DECKS)
    pages = [
        double.public_url(*page) for page in (["pairings"], ["standings"], ["player", uid("A")], ["log"])
    ]
    assert not any(b"Zahya" in client.get(page).getvalue() for page in pages)
    double.set({"options.commanders_shown_to": "everyone"})
    assert all(b"Zahya" in client.get(page).getvalue() for page in pages)


def test_a_player_names_their_identities_on_the_deck_page(double):
    phone = double.phone("A")
    assert "Commander" not in text_of(phone.get(double.public_url("deck")))
    phone.post(double.public_url("deck"), {"details.corp_identity": "  Ob   Superheavy "})
    assert double.player("A").details == {"corp_identity": "Ob Superheavy"}


def test_a_detail_that_the_game_does_not_ask_for_is_refused(double):
    with pytest.raises(RuleError, match="no “companion”"):
        submit_deck(double.player("A"), double.tournament, None, details={"companion": "Lurrus"})


def test_staff_adjust_points_and_one_detail_at_a_time(double):
    double.do(players.edit_player, uid("A"), details=DECKS)
    double.do(players.edit_player, uid("A"), adjustment=3, details={"runner_identity": ""})
    assert double.points("A") == 3
    assert double.player("A").details.keys() == {"corp_identity", "corp_faction"}
