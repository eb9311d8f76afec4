import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from rulebook.messages import RuleError
from tests.tournaments.room import Room, text_of
from tournaments.events.commands.archiving import archive_idle_events
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import describe_event
from tournaments.models import Tournament
from tournaments.registration.commands.players import add_players
from tournaments.stores.commands.repeating import continue_series, repeat_event, start_series, stop_series

pytestmark = pytest.mark.usefixtures("clock")
FINISHED = {"finished": True}


def dates(shop):
    return [f"{event.date:%m-%d}" for event in shop.tournaments.order_by("date")]


def test_a_repeat_has_everything_but_players_and_results(owner, shop, plan):
    details = {
        "announcement": "Bring dice",
        "location": "Back room",
        "host": "Ann",
        "level": "Casual",
        "language": "es",
        "time_zone": "Europe/Madrid",
        "start_time": datetime.time(19, 30),
        "fee": Decimal("5.50"),
        "prizes": "Packs",
        "listed": True,
        "public_joining": True,
    }
    season = shop.seasons.create(name="Spring")
    source = plan(**details, state={"season": season, "weight": 2, "playoff_of": season})
    room = Room(owner, source)
    room.set({"n_rounds": 7})
    room.do(add_players, ["A", "B"])
    judge = room.hire("judge")
    source.staff.create(name="Invited", role="judge", invitation_digest="secret")
    repeat = Tournament.objects.get(pk=repeat_event(owner, source).pk)
    assert {name: getattr(repeat, name) for name in details} == details
    assert (repeat.name, repeat.config.n_rounds, str(repeat.date)) == ("Friday", 7, "2026-03-13")
    assert (repeat.season, repeat.weight, repeat.previous, repeat.playoff_of) == (season, 2, source, None)
    assert [member.account for member in repeat.staff.all()] == [judge]
    assert not repeat.players.exists()
    assert repeat.join_code != source.join_code
    assert str(shop.changes.last()) == "Repeated “Friday” on 2026-03-13."


def test_a_deleted_season_is_left_behind(owner, shop, plan):
    source = plan(state={"season": shop.seasons.create(name="Gone", deleted=True)})
    assert repeat_event(owner, source).season is None


def test_webhooks_come_along_unless_they_name_one_event_or_are_revoked(owner, plan):
    source = plan()
    kept = source.webhooks.create(url="https://a.invalid/", format="json", results=False, paused=True)
    source.webhooks.create(url="https://b.invalid/", format="edh_matchmaker", paused=True)
    source.webhooks.create(url="https://c.invalid/", revoked=True, paused=True)
    (copy,) = repeat_event(owner, source).webhooks.all()
    assert (copy.url, copy.secret, copy.results, copy.paused) == (kept.url, kept.secret, False, True)


@pytest.mark.parametrize(
    ("date", "zone", "now", "expected"),
    [
        ("2026-02-27", "UTC", "2026-03-06 12:00", "2026-03-06"),
        ("2025-01-03", "UTC", "2026-03-07 12:00", "2026-03-13"),
        ("2026-04-01", "UTC", "2026-03-06 12:00", "2026-04-08"),
        ("2026-02-27", "America/Los_Angeles", "2026-03-07 03:00", "2026-03-06"),
        (None, "UTC", "2026-03-06 12:00", "2026-03-13"),
    ],
)
def test_the_date_is_the_next_such_weekday_that_is_not_past(owner, plan, clock, date, zone, now, expected):
    clock(now)
    assert str(repeat_event(owner, plan(date=date, time_zone=zone)).date) == expected


def test_the_deadline_keeps_its_hour_when_the_clocks_change(owner, plan):
    zone = ZoneInfo("America/New_York")
    source = plan(time_zone=zone.key, decklist_deadline=datetime.datetime(2026, 3, 5, 18, tzinfo=zone))
    repeat = Tournament.objects.get(pk=repeat_event(owner, source).pk)
    assert repeat.decklist_deadline == datetime.datetime(2026, 3, 12, 18, tzinfo=zone)


@pytest.mark.parametrize("moved_to", [datetime.date(2026, 3, 12), datetime.date(2026, 4, 1), None])
def test_repeating_twice_gives_one_event_even_if_its_date_was_changed(owner, plan, moved_to):
    source = plan()
    repeat = repeat_event(owner, source)
    assert repeat_event(owner, source) == repeat
    describe_event(owner, repeat, date=moved_to)
    assert repeat_event(owner, source) == repeat


def test_an_older_week_leads_past_those_that_were_played(owner, shop, plan):
    first = plan(date="2026-02-27", state=FINISHED)
    second = repeat_event(owner, first)
    shop.tournaments.update(finished=True)
    third = repeat_event(owner, first)
    assert (third.previous, repeat_event(owner, second)) == (second, third)
    assert dates(shop) == ["02-27", "03-06", "03-13"]


def test_a_deleted_repeat_can_be_made_again_by_hand(owner, shop, plan):
    source = plan()
    delete_event(owner, repeat_event(owner, source))
    repeat_event(owner, source)
    assert dates(shop) == ["03-06", "03-13"]


@pytest.mark.parametrize("odd", [{"state": {"simulated": True}}, {"date": "9999-12-31"}])
def test_a_demo_or_a_date_at_the_end_of_time_is_refused(owner, shop, plan, odd):
    with pytest.raises(RuleError):
        repeat_event(owner, plan(**odd))
    assert not shop.series.exists()


def test_a_series_makes_one_event_ahead_and_none_for_missed_weeks(owner, shop, plan, clock):
    first = plan()
    add_players(owner, first, ["A"])
    start_series(owner, first)
    continue_series()
    assert dates(shop) == ["03-06"]
    shop.tournaments.update(finished=True)
    continue_series()
    continue_series()
    assert dates(shop) == ["03-06", "03-13"]
    clock("2026-04-14 12:00")
    continue_series()
    assert dates(shop) == ["03-06", "03-13", "04-17"]
    assert shop.tournaments.latest("date").previous == first  # Nobody came on the 13th.


def test_a_deleted_week_stays_away_even_once_erased(owner, shop, plan):
    start_series(owner, plan(state=FINISHED))
    shop.tournaments.latest("date").delete()
    continue_series()
    assert dates(shop) == ["03-06", "03-20"]


def test_a_series_stops_when_told_or_when_nothing_is_left_to_copy(owner, shop, plan, clock):
    stopped, emptied = plan(), plan()
    for event in (stopped, emptied):
        start_series(owner, event)
    stop_series(owner, stopped)
    delete_event(owner, emptied)
    clock("2026-03-10 12:00")
    continue_series()
    assert dates(shop) == ["03-06"]
    assert not shop.series.filter(running=True).exists()


def test_an_event_made_far_ahead_is_not_archived(owner, plan, clock):
    repeat = repeat_event(owner, plan(date="2026-05-01"))
    clock("2026-05-05 12:00")
    archive_idle_events()
    assert list(Tournament.objects.filter(archived=False)) == [repeat]


def test_the_buttons_repeat_start_and_stop(desk, shop, plan):
    source, front = plan(state=FINISHED), reverse("store:front", args=[shop.pk])
    landed = desk.post(reverse("store:repeat", args=[shop.pk, source.pk]))
    repeat = source.repeats.get()
    assert landed.url == reverse("staff:console", args=[repeat.pk])
    weekly = reverse("store:set-weekly", args=[shop.pk, repeat.pk])
    desk.post(weekly)
    assert "Stop repeating" in text_of(desk.get(front))
    desk.post(weekly, {"stop": ""})
    assert "Repeat every week" in text_of(desk.get(front))
