"""Uploading past events through the page and the API, as a job."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from podium import lanes
from tests.tournaments.past_events.nights import FIRST, SECOND, night, written
from tests.tournaments.room import Room, text_of
from tournaments.files.jobs import IMPORT
from tournaments.jobs import sizes, waiting
from tournaments.jobs.kinds import Order
from tournaments.jobs.tasks import run_jobs
from tournaments.models import Account, Job, JobData, Season, Store, Tournament
from tournaments.past_events.commands import uploading
from tournaments.privacy.commands.anonymising import anonymise_player


@pytest.fixture
def shop(owner):
    return Store.objects.founded_by(owner)


@pytest.fixture
def manager(shop):
    account = Account.objects.create(username="manager", is_organizer=False)
    shop.members.create(account=account, name="Max", role="manager")
    return account


@pytest.fixture
def browser(manager):
    """The manager's. Unlike a program, it asks for HTML."""
    client = Client(headers={"Accept": "text/html,*/*;q=0.8"})
    client.force_login(manager)
    return client


@pytest.fixture
def held(monkeypatch):
    """No worker comes until the test calls `run_jobs`."""
    monkeypatch.setattr(waiting.run_jobs, "apply_async", lambda *args, **options: None)
    monkeypatch.setattr("tournaments.jobs.views.MOMENT", waiting.NO_DELAY)


GOOD = {"2025-01-03.json": written(night(*FIRST)), "b.mtgr": written(night(*SECOND), "mtgr")}


def form(files=GOOD, **fields):
    return {"file": [SimpleUploadedFile(*each) for each in files.items()], "name": "Spring", **fields}


def page(shop):
    return reverse("store:past", args=[shop.pk])


def call(shop):
    return reverse("api:past-events", args=[shop.pk])


def test_the_report_names_each_file_can_be_reloaded_and_the_people_exist(shop, browser):
    report = browser.post(page(shop), form(GOOD | {"<b>.json": b""}), follow=True)
    text = text_of(report)
    assert "2 events from these files count in “Spring”" in text
    assert "<b>.json Not imported The file is empty." in text
    assert "Jan. 3, 2025, from the file's name" in text
    assert "b.mtgr · No date was found" in text
    assert shop.people.count() == 8
    assert text_of(browser.get(report.redirect_chain[-1][0])) == text


def test_a_seasons_link_chooses_it_and_a_hidden_name_is_ignored(shop, browser):
    season = shop.seasons.create(name="Winter")
    link = f"{page(shop)}?season={season.pk}"
    assert f'"{page(shop)}"' in browser.get(reverse("store:seasons", args=[shop.pk])).text
    assert link in browser.get(reverse("store:season", args=[shop.pk, season.pk])).text
    assert f'value="{season.pk}" selected' in browser.get(link).text
    browser.post(page(shop), form(season=season.pk))
    assert (Season.objects.get(), season.tournaments.count()) == (season, 2)


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"files": {}}, "This field is required."),
        ({"name": " "}, "Type a name for the new season"),
        ({"season": 999}, "Select a valid choice."),
        ({"files": {f"{n}.json": b"{}" for n in range(101)}}, "Send 100 files at most at a time"),
    ],
)
def test_a_refused_form_says_why_and_starts_no_job(shop, browser, sent, error):
    shop.seasons.create(name="Winter")
    response = browser.post(page(shop), form(**sent))
    assert (response.status_code, Job.objects.exists()) == (400, False)
    assert error in text_of(response)


def test_a_second_tap_joins_the_job_which_shows_its_progress(shop, browser, manager, held):
    first, second = (browser.post(page(shop), form()).url for _ in range(2))
    assert first == second
    assert "Waiting to start" in text_of(browser.get(first))
    run_jobs(manager.pk)
    assert "Confirm who is who" in text_of(browser.get(first))


def test_a_manager_who_is_removed_neither_runs_nor_sees_the_job(shop, browser, manager, held):
    address = browser.post(page(shop), form()).url
    shop.members.all().delete()
    run_jobs(manager.pk)
    assert (browser.get(address).status_code, Tournament.objects.exists()) == (404, False)


@pytest.mark.django_db(transaction=True)
def test_each_file_is_committed_alone_and_a_job_that_fails_says_that_some_were(shop, browser, monkeypatch):
    read, in_transaction = uploading.read_past_file, []

    def fail_at_the_second(name, data):
        in_transaction.append(connection.in_atomic_block)
        if len(in_transaction) == 2:
            raise MemoryError
        return read(name, data)

    monkeypatch.setattr(uploading, "read_past_file", fail_at_the_second)
    assert "What it had saved stays" in text_of(browser.post(page(shop), form(), follow=True))
    assert (Tournament.objects.count(), in_transaction) == (1, [False, False])
    browser.post(page(shop), form())
    assert Season.objects.get().tournaments.count() == Tournament.objects.count() == 2


def test_anonymising_deletes_the_results_of_a_managers_jobs_and_of_no_other_store(
    shop, browser, owner, manager, stranger, monkeypatch
):
    room = Room.of(owner, night(*FIRST))
    faulty = written(night("AB 2-0, AC 2-0")).replace(b'"A"', b'"Zebedee"')
    report = browser.post(page(shop), form({"a.json": faulty}), follow=True)
    assert "Zebedee" in text_of(report)
    monkeypatch.setattr(sizes, "BIG_FILE_BYTES", 0)
    for account in (manager, stranger):
        waiting.start(IMPORT, Order(account, None, {"file_name": "a.json"}, faulty), back_url="/")
    room.do(anonymise_player, room.player("A").uid)
    assert JobData.objects.get().job.account == stranger
    assert "This was done on" in text_of(browser.get(report.redirect_chain[-1][0]))


def test_the_api_returns_the_report_and_keeps_no_job(shop, api):
    answer = api.post(call(shop), form(GOOD | {"c.csv": b"Ada\nBo"}), format="multipart").json()
    first, _, third = answer["files"]
    assert answer["season_id"] == Season.objects.get().pk
    assert first == {
        "file_name": "2025-01-03.json",
        "outcome": "added",
        "code": "",
        "event_id": Tournament.objects.get(name="2025-01-03").pk,
        "event_name": "2025-01-03",
        "date": "2025-01-03",
        "date_source": "file_name",
        "notes": [],
        "warnings": [],
    }
    assert (third["outcome"], third["code"], third["event_id"]) == ("refused", "not_an_event", None)
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("sent", "status", "said"),
    [
        ({"name": ""}, 400, "Choose a season"),
        ({"season": 1}, 400, "but not both"),
        ({"season": 10**30, "name": ""}, 404, "no_such_season"),
        ({"files": {f"{n}.json": b"{}" for n in range(101)}}, 400, "100 files at most"),
    ],
)
def test_the_api_refuses_a_bad_upload_whole(shop, api, sent, status, said):
    response = api.post(call(shop), form(**sent), format="multipart")
    assert (response.status_code, Tournament.objects.exists()) == (status, False)
    assert said in response.text


def test_both_uploads_wait_in_the_lane_for_imports(shop):
    assert all(re.match(lanes.IMPORTS.pattern, f"POST {path}") for path in (page(shop), call(shop)))
