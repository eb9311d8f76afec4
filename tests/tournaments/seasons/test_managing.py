"""Creating and changing a season, its events, its achievements and its adjustments."""

from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import translation

from rulebook.messages import RuleError
from tests.tournaments.league import League, person_uid
from tests.tournaments.room import form_data, text_of
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.events.commands.demo import create_demo
from tournaments.events.commands.events import finish_event
from tournaments.history.commands.undo import undo
from tournaments.models import Claim, Store, Tournament
from tournaments.seasons.commands import achievement_list, adjustments, events, seasons


@pytest.fixture
def league(owner):
    return League(owner)


def url(league, name, *args):
    return reverse(f"store:{name}", args=[league.store.pk, league.season.pk, *args])


def history(league):
    return [str(change) for change in league.store.changes.order_by("pk")]


def refusal(command, *args, **kwargs):
    with pytest.raises(RuleError) as refused:
        command(*args, **kwargs)
    return getattr(refused.value, "field", "") or refused.value.code


def test_a_new_season_takes_its_preset_s_rules_and_achievements(league, desk):
    page = desk.post(
        reverse("store:new-season", args=[league.store.pk]),
        {"name": " Winter  league ", "preset": "eliminations"},
        follow=True,
    )
    assert "Each match won is worth 2." in text_of(page)
    assert "Won too early: -2" in text_of(page)
    assert history(league) == ["Created the season “Winter league”."]


def test_a_preset_s_achievements_are_created_in_the_active_language(league, owner, monkeypatch):
    monkeypatch.setattr(seasons, "translated", lambda text: f"{translation.get_language()}: {text}")
    with translation.override("es"):
        season = seasons.create_season(owner, league.store, "Liga", "eliminations")
    assert season.achievements.first().name == "es: Eliminated a player"


def test_an_old_settings_tab_saves_only_what_was_changed_in_it(league, owner, desk):
    league.night("AB 2-0")
    old_tab = form_data(desk.get(url(league, "season-settings")).context["form"])
    seasons.change_season(owner, league.season, name="Summer", listed=True, rules={"attendance_points": 1})
    desk.post(url(league, "season-settings"), old_tab | {"place_points": "10, 2.5"})
    league.count()
    league.season.refresh_from_db()
    assert (league.season.name, league.season.listed) == ("Summer", True)
    assert league.table == ["1 A 14", "2 B 3.5"]
    assert 'value="10, 2.5"' in desk.get(url(league, "season-settings")).text


def test_a_bad_rule_saves_nothing_and_keeps_what_was_typed(league, owner, desk):
    shown = form_data(desk.get(url(league, "season-settings")).context["form"])
    page = desk.post(url(league, "season-settings"), shown | {"name": "Summer", "match_won_points": "many"})
    assert page.status_code == 400
    assert 'value="Summer"' in page.text
    assert "<details open>" in page.text
    assert refusal(seasons.change_season, owner, league.season, name="Summer", rules={"best": -1})
    assert refusal(seasons.change_season, owner, league.season, rules={"place_points": [1] * 100_000})
    assert (league.store.seasons.get().name, history(league)) == ("Spring", [])


def test_a_deleted_season_is_gone_from_every_page_until_it_is_brought_back(league, desk, client):
    room = league.night("AB 2-0")
    link = league.season.get_absolute_url()
    desk.post(url(league, "delete-season"))
    league.count()
    assert client.get(link).status_code == desk.get(url(league, "season")).status_code == 404
    assert link not in client.get(room.public_url("pairings")).text
    assert "Spring" in text_of(desk.get(reverse("store:seasons", args=[league.store.pk]), {"deleted": ""}))
    desk.post(url(league, "bring-back-season"))
    league.count()
    assert league.table == ["1 A 3", "2 B 0"]
    assert link in client.get(room.public_url("pairings")).text


def test_setting_a_finished_event_s_season_and_weight_can_be_undone(league, owner):
    room = league.night("AB 2-0")
    other = seasons.create_season(owner, league.store, "Other")
    for change, table in (
        ((league.season, Decimal("1.5")), ["1 A 4.5", "2 B 0"]),
        ((other,), []),
        ((None,), []),
    ):
        room.do(events.set_season, *change)
        league.count()
        assert league.table == table
        room.do(undo, room.tournament.changes.last().pk)
        league.count()
        assert league.table == ["1 A 3", "2 B 0"]
    assert history(league)[1:4] == [
        "Set the weight of “Week 1” in “Spring” to 1.5.",
        "Took “Week 1” out of the season “Spring”.",
        "Put “Week 1” into the season “Other”.",
    ]


def test_a_season_takes_neither_a_demo_nor_another_store_s_event(league, owner, stranger):
    room = league.night("AB 2-0")
    theirs = seasons.create_season(stranger, Store.objects.founded_by(stranger), "Theirs")
    assert refusal(events.set_season, owner, create_demo(owner, "mtg", whole=False), league.season) == "demo"
    with pytest.raises(MissingError):
        room.do(events.set_season, theirs)
    with pytest.raises(MissingError):
        events.add_events(stranger, theirs, [room.pk])
    with pytest.raises(ForbiddenError):
        events.set_season(room.hire("scorekeeper"), room.tournament, None)


@pytest.mark.parametrize("weight", ["-1", "100.01", "1.005", "NaN", "1e999"])
def test_a_weight_outside_its_limits_is_refused(league, weight):
    room = league.night("AB 2-0", finished=False)
    assert refusal(room.do, events.set_season, league.season, Decimal(weight)) == "weight"


def test_several_events_are_added_at_once_or_not_at_all(league, desk, monkeypatch):
    ids = [league.night("AB 2-0").pk, league.night("AB 2-0", finished=False).pk]
    Tournament.objects.update(season=None)
    assert "Week 2" in text_of(desk.get(url(league, "choose-season-events")))
    with monkeypatch.context() as patch:
        patch.setattr(events, "MAX_EVENTS_IN_SEASON", 1)
        desk.post(url(league, "add-season-events"), {"events": ids})
    assert not league.season.tournaments.exists()
    page = desk.post(url(league, "add-season-events"), {"events": ids}, follow=True)
    assert text_of(page).count("Not finished, so it does not count yet") == 1
    assert "The store has no other events." in text_of(desk.get(url(league, "choose-season-events")))
    assert "1 event is not finished" in text_of(desk.get(url(league, "season")))


def test_an_old_list_of_events_cannot_touch_one_that_has_moved_to_another_season(league, owner, desk):
    room = league.night("AB 2-0")
    other = seasons.create_season(owner, league.store, "Other")
    room.do(events.set_season, other)
    desk.post(url(league, "weigh-season-event", room.pk), {"weight": "3"})
    desk.post(url(league, "remove-season-event", room.pk))
    assert (room.tournament.season, room.tournament.weight) == (other, 1)


def test_an_event_s_settings_offer_a_season_only_once_the_store_has_one(duels, owner, desk):
    page = duels.staff_url("event-season")
    assert page not in desk.get(duels.staff_url("settings")).text
    season = seasons.create_season(owner, duels.tournament.store, "Spring")
    assert page in desk.get(duels.staff_url("settings")).text
    Tournament.objects.update(archived=True)
    shown = desk.get(page)
    assert "<select disabled" not in shown.text
    desk.post(page, form_data(shown.context["form"]) | {"season": season.pk, "weight": "2"})
    desk.post(page, form_data(shown.context["form"]))  # The old tab, unchanged.
    assert (duels.tournament.season, duels.tournament.weight) == (season, 2)


def test_new_points_reach_earlier_claims_and_retiring_keeps_them(league, owner, desk):
    room = league.night("AB 2-0", finished=False)
    desk.post(url(league, "season-achievements"), {"name": "Comeback", "points": "1"})
    achievement = league.season.achievements.get()
    Claim.objects.create(player=room.player("B"), achievement_uid=achievement.uid, confirmed=True)
    room.do(finish_event)
    old_tab = form_data(desk.get(url(league, "season-achievements")).context["rows"][0])
    desk.post(url(league, "change-achievement", achievement.uid), old_tab | {"points": "-0.5"})
    desk.post(url(league, "change-achievement", achievement.uid), old_tab | {"retired": "yes"})
    league.count()
    assert league.table == ["1 A 3", "2 B -0.5"]
    assert history(league)[1:] == [
        "Changed “Comeback” in “Spring” from 1 to -0.5.",
        "Retired the achievement “Comeback” in “Spring”.",
    ]
    assert refusal(achievement_list.add_achievement, owner, league.season, "COMEBACK", 1) == "name_taken"


def test_an_adjustment_counts_until_it_is_taken_back(league, desk):
    league.night("AB 2-0")
    assert person_uid("B") in desk.get(url(league, "season-adjustments"), {"q": "b"}).text
    desk.post(url(league, "season-adjustments"), {"person": person_uid("B"), "points": 4, "reason": "Judged"})
    league.count()
    assert league.table == ["1 B 4", "2 A 3"]
    take_back = url(league, "take-back-adjustment", league.season.adjustments.get().pk)
    desk.post(take_back)
    assert "may have been taken back" in text_of(desk.post(take_back, follow=True))
    league.count()
    assert league.table == ["1 A 3", "2 B 0"]
    assert history(league) == [
        "Adjusted the total of B in “Spring” by 4.",
        "Took back the adjustment of 4 for B in “Spring”.",
    ]


@pytest.mark.parametrize(
    ("name", "points", "reason", "fault"),
    [
        ("A", 1, "  ", "reason"),
        ("A", 1, "x" * 1000, "reason"),
        ("A", 0, "Why", "points"),
        ("A", 10**6, "Why", "points"),
        ("Z", 1, "Why", "no_such_person"),
    ],
)
def test_a_bad_adjustment_is_refused(league, owner, name, points, reason, fault):
    league.store.people.create(uid=person_uid("A"), name="A")
    assert refusal(adjustments.adjust, owner, league.season, person_uid(name), points, reason) == fault


def test_lists_have_limits(league, owner, monkeypatch):
    person = league.store.people.create(name="A")
    monkeypatch.setattr(seasons, "MAX_SEASONS", 1)
    monkeypatch.setattr(achievement_list, "MAX_ACHIEVEMENTS", 0)
    monkeypatch.setattr(adjustments, "MAX_ADJUSTMENTS", 0)
    assert refusal(seasons.create_season, owner, league.store, "More") == "too_many_seasons"
    assert (
        refusal(achievement_list.add_achievement, owner, league.season, "More", 1) == "too_many_achievements"
    )
    assert refusal(adjustments.adjust, owner, league.season, person.uid, 1, "More") == "too_many_adjustments"


def test_a_program_runs_a_season_through_the_api(league, api):
    room = league.night("AB 2-0")
    root = f"/api/v1/stores/{league.store.pk}/seasons/"
    created = api.post(root, {"name": "Cup"}, format="json").json()
    season = f"{root}{created['id']}/"
    assert api.patch(season, {"rules": {"place_points": [5]}}, format="json").json()["rules"]["best"] == 0
    assert api.post(f"{season}events/", {"events": [room.pk]}, format="json").status_code == 204
    assert api.patch(f"{season}events/{room.pk}/", {"weight": 2}, format="json").json()["weight"] == "2"
    adjustment = {"person": person_uid("B"), "points": "0.25", "reason": "Helped"}
    assert api.post(f"{season}adjustments/", adjustment, format="json").json()["name"] == "B"
    rows = api.get(f"{season}table/").json()["results"]
    assert [(row["name"], row["total"]) for row in rows] == [("A", "16"), ("B", "0.25")]
    assert api.get(room.api_url("season/")).json() == {"season": created["id"], "weight": "2"}
    assert api.put(room.api_url("season/"), {"season": None}, format="json").json()["season"] is None
    assert api.delete(season).status_code == 204
    assert [each["name"] for each in api.get(root, {"deleted": True}).json()["results"]] == ["Cup"]
