"""The task that turns finished events into tables, records and ratings."""

import datetime
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.events import event, play
from tests.tournaments.league import League
from tests.tournaments.room import text_of
from tournaments.events.commands import deleting, events
from tournaments.events.commands.demo import create_demo
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.undo import undo
from tournaments.models import FinalResults, PersonRecord, Rating, SeasonRow, Store
from tournaments.privacy.commands.erasing import erase_event
from tournaments.seasons import tasks
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.computing import recounting, totals


@pytest.fixture
def league(owner):
    return League(owner)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def ratings():
    return dict(Rating.objects.values_list("person__name", "value"))


def test_finishing_counts_an_event_and_reopening_withdraws_it(league, committed):
    room = league.night("AB 2-0, CD 1-1", finished=False)
    with committed():
        room.do(events.finish_event)
    assert league.table == ["1 A 3", "2 C 1", "2 D 1", "4 B 0"]
    with committed():
        room.do(events.reopen_event)
    assert (league.table, ratings(), PersonRecord.objects.count()) == ([], {}, 0)


def test_undoing_the_finish_withdraws_the_results(league, committed):
    room = league.night("AB 2-0")
    with committed():
        room.do(undo, room.tournament.changes.get(action="finish").pk)
    assert league.table == []


def test_deleting_bringing_back_and_erasing_reach_the_table(league, owner, committed):
    league.night("AB 2-0")
    room = league.night("BA 2-0")
    with committed():
        room.do(deleting.delete_event)
    assert league.table == ["1 A 3", "2 B 0"]
    with committed():
        deleting.bring_back_event(owner, room.pk)
    assert league.table == ["1 A 3", "1 B 3"]
    with committed():
        erase_event(owner, room.pk, "Week 2")
    assert league.table == ["1 A 3", "2 B 0"]


def test_a_result_in_a_running_event_asks_for_no_recount(league):
    league.night("AB", finished=False).enter(1, "2-0")
    assert not league.store.recounts.exists()


def test_a_demo_makes_no_people(league, owner):
    create_demo(owner, "mtg")
    league.count()
    assert not league.store.people.exists()


def test_a_record_has_totals_and_each_opponent(league):
    league.night("ABCD 1", "ABCD 2", preset="commander")
    league.night("AB 1-1")
    record = league.person("A").record
    assert (record.events, record.wins, record.losses, record.draws) == (2, 1, 1, 1)
    assert record.last_played == datetime.date(2025, 1, 10)
    assert record.head_to_head[:2] == [
        [league.person("B").pk, 3, 1, 1, 1],
        [league.person("C").pk, 2, 1, 0, 0],
    ]


def test_ratings_follow_the_dates_and_not_the_order_of_adding(league, stranger):
    league.night("AB 2-0", week=0)
    league.night("BA 2-0", week=1)
    in_order = ratings()
    Rating.objects.all().delete()
    other = League(stranger)
    other.night("BA 2-0", week=1)
    other.night("AB 2-0", week=0)
    assert ratings() == in_order
    assert in_order["B"] > in_order["A"]


def test_a_recount_that_changes_nothing_writes_no_row(league):
    league.night("AB 2-0, CD 2-1")
    before = [list(model.objects.values_list("pk")) for model in (SeasonRow, Rating)]
    league.count()
    assert [list(model.objects.values_list("pk")) for model in (SeasonRow, Rating)] == before


def test_a_run_that_is_overtaken_stores_nothing(league, monkeypatch):
    room = league.night("AB 2-0")
    read = totals.read_inputs

    def read_and_be_overtaken(store_id):
        inputs = read(store_id)
        monkeypatch.undo()
        room.do(events.reopen_event)
        league.count()
        return inputs

    monkeypatch.setattr(totals, "read_inputs", read_and_be_overtaken)
    league.count()
    assert (league.table, ratings()) == ([], {})


def test_a_lost_task_is_queued_again_once_its_claim_expires(league):
    league.night("AB 2-0", finished=False).do(events.finish_event)
    Store.objects.update(claimed_at=timezone.now())
    assert tasks.queue_if_stale(league.store)
    Store.objects.update(claimed_at=timezone.now() - tasks.CLAIM_LIFETIME)
    assert not tasks.queue_if_stale(league.store)
    assert league.table == ["1 A 3", "2 B 0"]


def test_results_from_older_code_are_scored_again(league):
    league.night("AB 2-0")
    FinalResults.objects.get().placements.update(points="99")
    FinalResults.objects.update(version="older")
    Store.objects.update(computed_version="older")
    tasks.recount_stale_stores()
    assert league.table == ["1 A 3", "2 B 0"]


def test_an_event_that_cannot_be_scored_holds_no_other_up(league, store):
    played = play(event("mtg", "XY", scoring_logic="ScoringUnknown"), "XY 2-0")
    unscored = store(replace(played, finished=True))
    league.night("AB 2-0")
    assert league.table == ["1 A 3", "2 B 0"]
    assert unscored.tournament.final_results.player_count == 0


def test_the_page_names_an_event_that_cannot_be_scored(league, store, desk, client):
    played = play(event("mtg", "XY", scoring_logic="ScoringUnknown"), "XY 2-0")
    unscored = store(replace(played, finished=True, name="Odd night"))
    unscored.do(set_season, league.season)
    league.night("AB 2-0")
    page = desk.get(reverse("store:season", args=[league.store.pk, league.season.pk]))
    assert "cannot be scored or nobody played: Odd night" in text_of(page)
    assert f'href="{reverse("staff:standings", args=[unscored.pk])}"' in page.text
    assert [results.tournament.name for results in page.context["events"]] == ["Week 2"]
    assert "nobody played: Odd night" in text_of(client.get(league.season.get_absolute_url()))


@pytest.mark.parametrize(
    ("day", "zone"), [(datetime.date.min, "America/Lima"), (datetime.date.max, "Asia/Tokyo")]
)
def test_a_creation_time_at_the_end_of_the_calendar_holds_nothing_up(league, desk, day, zone):
    room = league.night("AB 2-0", finished=False)
    created_at = datetime.datetime.combine(day, datetime.time(1 if day.year == 1 else 23), datetime.UTC)
    league.store.tournaments.update(date=None, created_at=created_at, time_zone=zone)
    Store.objects.update(time_zone=zone)
    room.do(events.finish_event)
    league.count()
    assert league.table == ["1 A 3", "2 B 0"]
    other = league.store.seasons.create(name="Summer")
    for name, season in (("season-events", league.season), ("choose-season-events", other)):
        assert "Week 1" in desk.get(reverse(f"store:{name}", args=[league.store.pk, season.pk])).text


def test_a_run_that_starts_does_not_spoil_one_that_is_under_way(league, monkeypatch):
    """If it did, two workers could take turns at spoiling each other's for ever."""
    league.night("AB 2-0", finished=False).do(events.finish_event)
    read = totals.read_inputs

    def read_while_another_starts(store_id):
        monkeypatch.setattr(totals, "read_inputs", Mock(side_effect=SystemExit))
        with pytest.raises(SystemExit):
            league.count()
        return read(store_id)

    monkeypatch.setattr(totals, "read_inputs", read_while_another_starts)
    league.count()
    assert league.table == ["1 A 3", "2 B 0"]
    assert not league.store.recounts.exists()


def test_rows_that_a_killed_run_stored_meanwhile_are_not_stored_twice(league, monkeypatch):
    league.night("AB 2-0", finished=False).do(events.finish_event)
    lock = recounting.locked_store

    def lock_after_another_run(store):
        monkeypatch.undo()
        with patch.object(totals, "record_rows", side_effect=SystemExit), pytest.raises(SystemExit):
            league.count()
        return lock(store)

    monkeypatch.setattr(recounting, "locked_store", lock_after_another_run)
    league.count()
    assert (league.table, ratings()) == (["1 A 3", "2 B 0"], {})
    assert not tasks.queue_if_stale(league.store)
    assert set(ratings()) == {"A", "B"}


def test_tasks_that_piled_up_find_nothing_to_do(league, monkeypatch):
    league.night("AB 2-0")
    monkeypatch.setattr(totals, "read_inputs", Mock(side_effect=AssertionError))
    tasks.recount(league.store.pk)
    assert Store.objects.get().claimed_at is None


def test_an_event_that_moves_leaves_one_table_for_the_other(league, committed):
    room, spring = league.night("AB 2-0"), league.season
    league.season = league.store.seasons.create(name="Summer", rules={"attendance_points": 1})
    with committed():
        room.do(set_season, league.season)
    assert (league.table, spring.rows.count()) == (["1 A 4", "2 B 1"], 0)


def test_a_frozen_copy_counts_until_its_hand_over_file_replaces_it(league, owner, committed):
    room = league.night("AB 2-0")
    file = hand_over_file(owner, room.tournament)
    with committed():
        room.do(set_frozen, True)
    assert league.table == ["1 A 3", "2 B 0"]
    with committed():
        returned, _ = import_file(owner, file, "")
    assert league.table == ["1 A 3", "2 B 0"]
    assert FinalResults.objects.get().tournament == returned
