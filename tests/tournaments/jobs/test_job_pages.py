"""What an organizer sees of a job."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

import interchange
from tests.events import event, uid
from tests.tournaments.room import signed_in, text_of
from tournaments.history.commands import snapshots
from tournaments.jobs.tasks import resume_jobs, run_jobs
from tournaments.models import Job, JobData, Tournament

pytestmark = pytest.mark.usefixtures("held")


def upload(data, name="log.json"):
    return {"file": SimpleUploadedFile(name, data)}


def finish(browser, response):
    """Run the job that this response leads to, and return the page that the browser ends on."""
    assert response.url.startswith("/jobs/")
    run_jobs(Job.objects.latest("pk").account_id)
    return browser.get(response.url, follow=True)


@pytest.fixture
def restore_url(duels):
    """Restoring takes table 1's result away."""
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.enter(1, "2-0")
    return duels.staff_url("restore-snapshot", snapshot.pk)


def test_an_import_shows_progress_without_scripts_and_then_the_console(browser):
    response = browser.post("/events/import/", upload(interchange.write_log(event("mtg", "ABCD"))))
    progress = browser.get(response.url)
    assert "Waiting to start." in text_of(progress)
    assert b'<noscript><meta http-equiv="refresh"' in progress.content
    assert not Tournament.objects.exists()

    console = finish(browser, response)
    assert console.request["PATH_INFO"] == f"/events/{Tournament.objects.get().pk}/"
    assert "Imported." in text_of(console)
    assert "This was done on" in text_of(browser.get(response.url))
    assert not JobData.objects.exists()


def test_a_refused_import_says_why_and_leads_back(browser):
    page = finish(browser, browser.post("/events/import/", upload(b'{"cut": "sho')))
    assert "JSON" in text_of(page)
    assert "Nothing was changed." in text_of(page)
    assert b'href="/events/import/"' in page.content
    assert not Tournament.objects.exists()


def test_a_double_tap_joins_the_job_and_restores_once(duels, browser, restore_url):
    first, second = browser.post(restore_url), browser.post(restore_url)
    assert first.url == second.url
    before = duels.tournament.changes.count()
    assert "Restored." in text_of(finish(browser, first))
    assert duels.tournament.changes.count() == before + 1
    assert not duels.table(1).games


def test_a_cancelled_job_never_runs(duels, browser, restore_url):
    response = browser.post(restore_url)
    browser.post(f"{response.url}cancel/")
    assert "You cancelled this" in text_of(finish(browser, response))
    assert duels.table(1).games


def test_cancelling_too_late_says_so(duels, browser, restore_url):
    response = browser.post(restore_url)
    run_jobs(duels.owner.pk)
    page = text_of(browser.post(f"{response.url}cancel/", follow=True))
    assert "could not be cancelled" in page
    assert "Restored." in page


def test_a_restore_that_waited_too_long_does_not_surprise_the_room(duels, browser, restore_url):
    response = browser.post(restore_url)
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert "did not get this done in time" in text_of(finish(browser, response))
    assert duels.table(1).games


def test_a_download_stays_for_a_while(duels, browser):
    response = browser.get(duels.staff_url("log"))
    assert browser.get(f"{response.url}status/").json() == {"status": "Waiting to start.", "may_cancel": True}
    assert "The file is ready." in text_of(finish(browser, response))
    assert browser.get(f"{response.url}status/").status_code == 204
    for _ in range(2):
        file = browser.get(f"{response.url}file/")
        assert file["Content-Disposition"].startswith("attachment")
        assert len(interchange.read_log(file.getvalue()).tournament.players) == 4

    Job.objects.update(ended_at=timezone.now() - timedelta(minutes=16))
    resume_jobs()
    assert "no longer stored" in text_of(browser.get(f"{response.url}file/", follow=True))


def test_only_the_account_that_asked_sees_a_job_and_only_while_it_has_the_right(duels, browser, stranger):
    teammate = duels.hire("scorekeeper")
    theirs = signed_in(teammate)
    url = theirs.get(duels.staff_url("log"), headers={"Accept": "text/html"}).url
    run_jobs(teammate.pk)

    def statuses(client):
        return [client.get(url + end).status_code for end in ("", "status/", "file/")]

    assert statuses(theirs) == [200, 204, 200]
    assert statuses(browser) == statuses(signed_in(stranger)) == [404, 404, 404]
    duels.tournament.staff.filter(account=teammate).delete()
    assert statuses(theirs) == [404, 404, 404]


def test_a_log_replaces_the_event(duels, browser):
    log = interchange.write_log(duels.event)
    duels.enter(1, "2-0")
    assert "Imported." in text_of(finish(browser, browser.post(duels.staff_url("replace"), upload(log))))
    assert not duels.table(1).games


def test_a_long_list_is_added(duels, browser):
    page = finish(browser, browser.post(duels.staff_url("players"), {"names": "Edda\nFinn"}))
    assert "Added 2 players." in text_of(page)
    assert duels.tournament.players.count() == 6


def test_the_preview_of_anonymising_posts_to_the_player_and_not_to_the_job(duels, browser):
    url = duels.staff_url("anonymise", uid("A"))
    assert f'action="{url}"' in finish(browser, browser.get(url)).content.decode()
    assert "Their results stand." in text_of(finish(browser, browser.post(url)))
    assert not duels.tournament.players.filter(name="A").exists()


def test_a_search_of_former_entries_survives_the_wait(duels, browser):
    assert browser.get(duels.staff_url("former-players"), {"q": "Ada"}).url.endswith("/?q=Ada")


def test_a_job_speaks_the_language_of_whoever_asked(duels, browser, settings):
    browser.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    page = finish(browser, browser.post(duels.staff_url("players"), {"names": "Edda\nFinn"}))
    assert "2 jugadores" in text_of(page)
    assert "Added" not in text_of(page)


def test_the_files_page_of_a_big_event_reads_it_only_on_request(duels, browser):
    assert "Check what each format leaves out" in text_of(browser.get(duels.staff_url("files")))
    assert not Job.objects.exists()
    page = text_of(finish(browser, browser.get(duels.staff_url("files") + "?losses")))
    assert "Download the log" in page
    assert "Check what each format leaves out" not in page


def test_anonymising_leaves_the_name_in_no_job(duels, browser, owner):
    duels.tournament.players.filter(name="A").update(name="Zebedee Quill")
    download = browser.get(duels.staff_url("log"))
    finish(browser, download)
    assert "Zebedee" in browser.get(f"{download.url}file/").getvalue().decode()
    anonymising = browser.post(duels.staff_url("anonymise", uid("A")))
    replacing = browser.post(duels.staff_url("replace"), upload(interchange.write_log(duels.event)))

    finish(browser, anonymising)
    assert not JobData.objects.exists()
    assert "what you sent was deleted" in text_of(browser.get(replacing.url))
    assert browser.get(f"{download.url}file/").status_code == 302
    assert not duels.tournament.players.filter(name="Zebedee Quill").exists()


def test_erasing_takes_the_events_jobs_with_it(duels, browser):
    download = browser.get(duels.staff_url("log"))
    finish(browser, download)
    page = finish(browser, browser.post(f"/events/erase/{duels.pk}/", {"name": "Test"}))
    assert "The event is erased." in text_of(page)
    assert browser.get(download.url).status_code == 404
    assert not JobData.objects.exists()
