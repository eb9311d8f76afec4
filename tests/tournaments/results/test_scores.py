"""Tables that report a score or a place for each seat."""

import re
from dataclasses import replace

import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid, uids
from tests.tournaments.phones import report_form, send
from tests.tournaments.room import text_of
from tournaments.events.commands.demo import simulate_results
from tournaments.history.commands.undo import undo
from tournaments.models import Game, Player, Tournament
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.repair.commands.merging import merge_players
from tournaments.results.commands import results


@pytest.fixture
def scored(store):
    """Round 1 of a game in which the highest score wins: ABCD at table 1, EFGH at table 2."""
    playing = play(event("commander", "ABCDEFGH"), "ABCD", "EFGH")
    config = replace(playing.config, ruleset="AnyPodRuleset", game_params={"table_report": "highest_score"})
    return store(replace(playing, config=config))


@pytest.fixture
def placed(pods):
    pods.set({"game_params.table_report": "places"})
    return pods


def by_name(**numbers):
    return {uid(name): number for name, number in numbers.items()}


def fields(*numbers):
    return {f"number_{seat}": number for seat, number in enumerate(numbers, 1)}


def stored(room):
    return room.event.rounds[0].pods[0].games[0]


def words_of(response):
    return " ".join(re.sub(r"<.*?>", " ", response.content.decode()).split())


def typed_in(response):
    return re.findall(r'type="number" name="number_\d" value="(.*?)"', response.content.decode())


def test_a_phone_reports_scores_once_and_the_next_player_confirms_what_they_see(scored):
    scored.set({"options.reporting": "two"})
    first, second = scored.phone("A"), scored.phone("C")
    form = report_form(scored, first)
    for _tap in range(2):
        assert send(scored, first, form, **fields(8, 10, 0, -2)).status_code == 200
    assert len(scored.table().reports) == 1
    assert "A says: B won (B 10, A 8, C 0, D −2)" in text_of(second.get(scored.public_url("me")))
    send(scored, second, report_form(scored, second), result=scored.table().agreed)
    assert (stored(scored).winners, stored(scored).scores) == (uids("B"), by_name(A=8, B=10, C=0, D=-2))
    assert "A 8 2 B Win 10 3 C 0 4 D −2" in words_of(second.get(scored.public_url("pairings")))


def test_reports_with_one_winner_and_other_numbers_are_disputed_and_show_where(scored, desk):
    scored.report("A", "10 8 7 5")
    scored.report("B", "10 9 7 5")
    assert scored.table().pod.disputed
    assert "They differ on B (8 / 9)." in text_of(desk.get(scored.staff_url("table", 1, 1)))
    (_, _), (author, shorthand) = scored.table().claims_to_accept
    desk.post(scored.staff_url("result", 1, 1), {"result": shorthand})
    assert (author.name, stored(scored).scores[uid("B")]) == ("B", 9)


def test_a_page_from_before_a_change_of_settings_cannot_pass_scores_for_places(scored):
    phone = scored.phone("A")
    form = report_form(scored, phone)
    scored.set({"game_params.table_report": "places"})
    assert send(scored, phone, form, **fields(4, 3, 2, 1)).json() == {"refusal": "Give everyone a place."}


def test_a_refusal_keeps_the_numbers_without_javascript(scored, desk):
    phone = scored.phone("A")
    posted = report_form(scored, phone) | fields(10, "", 7, 5)
    for client, url in ((phone, scored.public_url("report")), (desk, scored.staff_url("result", 1, 1))):
        page = client.post(url, posted, follow=True)
        assert "Seat 2 has no score." in text_of(page)
        assert typed_in(page) == ["10", "", "7", "5"]
    assert not scored.table().reports


def test_a_correction_starts_from_the_result_and_can_be_undone(scored, desk):
    desk.post(scored.staff_url("slip", 1), {"table": 1, "result": "9 9* 7 5"})
    page = desk.get(scored.staff_url("table", 1, 1))
    assert typed_in(page) == ["9", "9", "7", "5"]
    assert '<option value="2" selected>' in page.content.decode()
    desk.post(scored.staff_url("result", 1, 1), fields(9, 9, 7, 6) | {"tie_winner": 2})
    assert (stored(scored).winners, stored(scored).scores[uid("D")]) == (uids("B"), 6)
    scored.do(undo, scored.tournament.changes.latest("pk").pk)
    assert stored(scored).scores == by_name(A=9, B=9, C=7, D=5)


def test_a_commander_event_can_switch_to_places(placed, desk):
    phone = placed.phone("A")
    send(placed, phone, report_form(placed, phone), place_1=2, place_2=1, place_3=2, place_4=3)
    assert stored(placed).places == by_name(A=2, B=1, C=2, D=4)
    assert "A 2nd 2 B Win 1st 3 C 2nd 4 D 4th" in words_of(phone.get(placed.public_url("me")))
    assert "Table 1 B 1st A 2nd C 2nd D 4th" in words_of(desk.get(placed.staff_url("projector")))
    assert "Seat Player Place Drop" in words_of(desk.get(placed.staff_url("sheet", "slips")))


def test_the_api_takes_and_gives_scores_only_where_tables_report_them(scored, api):
    game = {"winners": uids("A"), "scores": by_name(A=10, B=8, C=7, D=5)}
    url = scored.api_url("rounds/1/tables/1/result/")
    assert api.put(url, {"games": [game]}, format="json").json()["games"][0]["scores"] == game["scores"]
    wrong = api.put(url, {"games": [game | {"winners": uids("B")}]}, format="json")
    assert wrong.json()["code"] == "winner_not_best"
    scored.set({"game_params.table_report": "winner"})
    assert api.put(url, {"games": [game]}, format="json").json()["code"] == "no_scores"
    assert stored(scored).scores == game["scores"]


def test_a_player_with_a_match_loss_needs_no_score_and_cannot_have_the_best(scored):
    scored.do(results.give_game_loss, 1, uid("B"))
    phone = scored.phone("A")
    assert len(typed_in(phone.get(scored.public_url("me")))) == 3
    with pytest.raises(RuleError, match="B has a match loss"):
        scored.enter(1, "5 10 7 3")
    send(scored, phone, report_form(scored, phone), number_1=5, number_3=7, number_4=3)
    assert (stored(scored).winners, stored(scored).scores) == (uids("C"), by_name(A=5, C=7, D=3))


def test_the_last_player_left_wins_a_walkover_without_a_score(scored):
    for name in "ABC":
        scored.do(results.give_game_loss, 1, uid(name))
    assert (scored.table().pod.walkover, stored(scored).winners, stored(scored).scores) == (
        True,
        uids("D"),
        {},
    )


def test_scores_that_an_older_podium_kept_as_unknown_keys_count(scored):
    scored.enter(1, "w1")
    Game.objects.update(extra={"scores": [[uid("A"), 10], [uid("B"), 3]], "map": "islands"})
    assert (stored(scored).scores, stored(scored).extra) == (by_name(A=10, B=3), {"map": "islands"})


def test_merging_two_entries_at_one_table_leaves_the_others_their_places(placed):
    placed.report("A", "4213")
    placed.do(results.give_game_loss, 1, uid("B"))
    placed.do(merge_players, uid("C"), uid("B"))
    assert stored(placed).places == by_name(A=3, C=1, D=2)
    assert placed.table().reports[0].games[0]["places"] == stored(placed).places


def test_anonymising_leaves_the_scores_and_takes_the_name_from_beside_them(scored):
    Player.objects.filter(name="B").update(name="Beatrix", display_name="Beatrix")
    scored.report("A", "10 8 7 5")
    scored.do(anonymise_player, uid("B"))
    assert "Beatrix" not in str(list(scored.tournament.changes.values("message", "rows")))
    assert stored(scored).scores[uid("B")] == 8


def test_hidden_standings_keep_the_scores_off_public_pages(scored, desk, client):
    scored.enter(1, "9731 8 7 5")
    pages = ((client, scored.public_url("pairings")), (desk, scored.staff_url("projector") + "?show=results"))
    assert all("9731" in text_of(visitor.get(url)) for visitor, url in pages)
    scored.set({"options.standings_shown_to": "staff"})
    pages += ((client, scored.public_url("player", uid("A"))),)
    assert not any("9731" in text_of(visitor.get(url)) for visitor, url in pages)


def test_a_demo_fills_in_scores(scored):
    Tournament.objects.update(simulated=True)
    scored.do(simulate_results, 1)
    assert [len(pod.games[0].scores) for pod in scored.event.rounds[0].pods] == [4, 4]


def test_the_preview_of_a_correction_shows_what_second_place_changes(placed, desk):
    placed.set({"scoring_logic": "ScoringByPlace"})
    placed.finish_round()
    placed.start_round()
    asked = {"seating": placed.table(1, 1).seating, "place_1": 1, "place_2": 3, "place_3": 2, "place_4": 4}
    page = desk.get(placed.staff_url("repair-correction", 1, 1), asked)
    assert {shift.name: tuple(shift.points) for shift in page.context["shifts"] if shift.changes_points} == {
        "B": ("4", "2"),
        "C": ("2", "4"),
    }
    assert re.search(r'name="place_2" value="3"[^>]* checked', page.content.decode())


def test_the_about_page_gives_the_points_and_leaves_out_what_is_blank(placed, client):
    placed.set({"scoring_logic": "ScoringByPlace"})
    about = words_of(client.get(placed.public_url("about")))
    assert "Points for each place 6, 4, 2, 0" in about
    assert "short pod" not in about
    assert "Points for a bye" not in about


def test_what_tables_report_cannot_change_under_a_report_that_awaits_confirmation(placed):
    placed.set({"options.reporting": "two"})
    placed.report("E", "2134", table=2)
    with pytest.raises(RuleError, match=r"these tables first: 2\."):
        placed.set({"game_params.table_report": "winner"})
    placed.report("F", "2134", table=2)
    placed.set({"game_params.table_report": "winner"})
    assert placed.event.rounds[0].pods[1].games[0].places == by_name(E=2, F=1, G=3, H=4)
