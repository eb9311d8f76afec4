import gzip
import io
import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse

from tests.scryfall import bulk_file, card
from tests.servers import free_port
from tests.tournaments.room import api_for
from tournaments.cards import commands, downloading, jobs, limits
from tournaments.cards.queries import catalog_in_use, catalog_version, current_catalog
from tournaments.jobs import big_files
from tournaments.models import CardCatalog, Job, JobFilePart
from tournaments.models.job import CARDS_LINE
from tournaments.tasks import resume_jobs, run_jobs


def keys():
    return set(current_catalog().keys())


def a_file(content, name="cards.jsonl"):
    return {"file": SimpleUploadedFile(name, content)}


def download(api):
    return api.post(reverse("api:download-cards"))


@pytest.fixture
def old_catalog(db):
    commands.load_as_operator(io.BytesIO(bulk_file("Duress")), "old.jsonl")


def test_an_organizer_downloads_the_catalog(scryfall, owner_browser):
    assert "No catalog is loaded" in owner_browser.get(reverse("card-catalog")).text
    assert not scryfall.requests
    page = owner_browser.post(reverse("download-cards"), follow=True).text
    assert "The catalog is loaded." in page
    assert "2 cards" in page
    assert "the cards and bans of May 29, 2026" in page
    assert keys() == {"shock", "opt"}
    assert [path for path, _ in scryfall.requests] == ["/bulk-data/oracle-cards", "/cards"]
    for _, headers in scryfall.requests:
        assert headers["User-Agent"].startswith("Podium/")
        assert headers["Accept"].startswith("application/json")


@pytest.mark.parametrize("headers", [{}, {"Content-Length": None}, {"Content-Encoding": "gzip"}])
def test_the_older_listing_of_one_json_array_is_read_too(scryfall, api, headers):
    array = json.dumps([card("Opt")]).encode()
    scryfall.listing, scryfall.file_headers = {"download_uri": scryfall.file_url}, headers
    scryfall.file = gzip.compress(array) if "Content-Encoding" in headers else array
    assert download(api).json()["catalog"] | {"loaded_at": ""} == {
        "card_count": 1,
        "source": "download",
        "loaded_at": "",
        "published_at": None,
    }


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ({"status": 429}, "scryfall_busy"),
        ({"status": 503}, "scryfall_failed"),
        ({"listing": b"<h1>Accept our Wi-Fi's terms</h1>"}, "not_scryfall"),
        ({"listing": []}, "not_scryfall"),
        ({"listing": {"download_uri": 7}}, "not_scryfall"),
        ({"listing": {"download_uri": "file:cards.json"}}, "not_scryfall"),
        ({"halt_at": 20, "cuts_off": True}, "download_cut_off"),
        ({"halt_at": 20}, "download_stalled"),
        ({"file_headers": {"Content-Length": 2**30}}, "too_large"),
    ],
)
def test_a_failed_download_says_why_and_changes_nothing(scryfall, api, old_catalog, monkeypatch, fault, code):
    if code == "download_stalled":
        monkeypatch.setattr(downloading, "STALL_SECONDS", 0.3)
    vars(scryfall).update(fault)
    assert download(api).json()["code"] == code
    assert keys() == {"duress"}


def test_with_no_internet_the_page_points_to_the_upload(settings, owner_browser):
    settings.PODIUM_SCRYFALL_URL = f"http://127.0.0.1:{free_port()}/"
    page = owner_browser.post(reverse("download-cards"), follow=True).text
    assert "could not reach Scryfall" in page
    assert "upload the file" in page


def test_without_an_address_nothing_is_downloaded(api, owner_browser):
    assert download(api).json()["code"] == "download_off"
    assert "Download from Scryfall" not in owner_browser.get(reverse("card-catalog")).text


def test_after_a_429_scryfall_is_left_alone_for_half_a_minute(scryfall, api):
    scryfall.status = 429
    download(api)
    scryfall.status = 200
    assert (download(api).json()["code"], len(scryfall.requests)) == ("scryfall_busy", 1)
    Job.objects.update(ended_at=F("ended_at") - jobs.BLOCKED_FOR)
    assert download(api).status_code == 200


def test_scryfall_is_asked_once_a_day_at_most(scryfall, api, owner_browser):
    download(api)
    assert (download(api).json()["code"], len(scryfall.requests)) == ("catalog_fresh", 2)
    assert "can start in 23" in owner_browser.get(reverse("card-catalog")).text
    CardCatalog.objects.update(loaded_at=F("loaded_at") - timedelta(hours=24))
    assert download(api).status_code == 200


def test_a_second_tap_joins_the_first_and_another_organizer_is_told(
    scryfall, held, owner_browser, first_browser
):
    taps = [owner_browser.post(reverse("download-cards")).url for _ in range(2)]
    assert taps == [reverse("job", args=[Job.objects.get().pk])] * 2
    page = first_browser.post(reverse("download-cards"), follow=True).text
    assert "being loaded already" in page
    assert "Download from Scryfall" not in page


def test_progress_counts_bytes_and_then_cards(scryfall, held, owner, owner_browser, api, after_each_card):
    told = []
    downloading.download(io.BytesIO(), told.append)
    assert (str(told[-1].message), told[-1].percent) == ("Downloading: 0 of 1 MB.", 100)

    status, seen = owner_browser.post(reverse("download-cards")).url + "status/", []
    after_each_card(
        lambda: seen.append((owner_browser.get(status).json(), api.get(reverse("api:card-catalog")).json()))
    )
    run_jobs(account_id=CARDS_LINE)
    assert [page["status"] for page, _ in seen] == [f"Reading the cards: {n} so far." for n in (1, 2)]
    assert seen[-1][0]["may_cancel"]
    assert seen[-1][1] == {"catalog": None, "loading": {"status": seen[-1][0]["status"], "percent": 100}}


@pytest.mark.parametrize("at_card", [1, 2])
def test_a_load_can_be_cancelled_up_to_its_last_card(
    scryfall, old_catalog, held, owner, owner_browser, after_each_card, at_card
):
    job_page, steps = owner_browser.post(reverse("download-cards")).url, []

    def step():
        steps.append(1)
        if len(steps) == at_card:
            owner_browser.post(job_page + "cancel/")

    after_each_card(step)
    run_jobs(CARDS_LINE)
    assert (len(steps), keys()) == (at_card, {"duress"})
    assert "This was cancelled, and nothing was changed." in owner_browser.get(job_page).text


def test_only_the_first_organizer_cancels_anothers_load(scryfall, held, owner_browser, first, stranger):
    owner_browser.post(reverse("download-cards"))
    assert api_for(stranger).delete(reverse("api:cancel-cards")).status_code == 403
    commands.cancel_loading(first, seen_job_id=0)
    assert Job.objects.get().state == "waiting"
    assert api_for(first).delete(reverse("api:cancel-cards")).status_code == 204
    assert Job.objects.get().state == "cancelled"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_upload_reaches_its_worker_through_the_database(held, first, first_browser, monkeypatch, pack):
    monkeypatch.setattr(big_files, "PART_BYTES", 50)
    content = pack(bulk_file("Shock", "Opt"))
    (job_page,) = {first_browser.post(reverse("upload-cards"), a_file(content)).url for _ in range(2)}
    big_files.purge()
    assert JobFilePart.objects.count() == -(-len(content) // 50)
    run_jobs(CARDS_LINE)
    assert "Loaded from a file" in first_browser.get(job_page, follow=True).text
    assert keys() == {"shock", "opt"}
    resume_jobs()
    assert not JobFilePart.objects.exists()


def test_parts_that_never_got_a_job_are_deleted_after_an_hour(db):
    big_files.store(io.BytesIO(b"half"))
    big_files.purge()
    assert JobFilePart.objects.update(created_at=F("created_at") - big_files.LONGEST_STORING) == 1
    big_files.purge()
    assert not JobFilePart.objects.exists()


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"4 Lightning Bolt", b'{"object": "ruling"}', b"\x1f\x8b\x08"]
)
def test_a_wrong_file_is_refused_and_changes_nothing(old_catalog, first, first_browser, content):
    assert "notice error" in first_browser.post(reverse("upload-cards"), a_file(content), follow=True).text
    answer = api_for(first).post(reverse("api:upload-cards"), a_file(content), format="multipart")
    assert (answer.status_code, keys()) == (400, {"duress"})


def test_the_page_lets_only_the_first_organizer_send_a_big_file(client, owner_browser, first_browser):
    answers = [each.head(reverse("upload-cards")) for each in (client, owner_browser, first_browser)]
    assert [answer.status_code for answer in answers] == [302, 403, 204]


def test_a_file_over_the_limit_is_not_stored(first_browser, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CARD_FILE_BYTES", 10)
    page = first_browser.post(reverse("upload-cards"), a_file(bulk_file("Opt")), follow=True).text
    assert "The file is over" in page
    assert not JobFilePart.objects.exists()


def test_an_old_tab_does_not_remove_a_newer_catalog(old_catalog, first_browser):
    assert "not removed" in first_browser.post(reverse("remove-cards"), {"version": "a"}, follow=True).text
    first_browser.post(reverse("remove-cards"), {"version": catalog_version()})
    assert catalog_in_use() is None


def test_the_status_line_warns_of_a_partial_or_old_catalog(old_catalog):
    assert "It lacks many" in render_to_string("cards/status.html")
    CardCatalog.objects.update(card_count=35_000)
    assert "warning" not in render_to_string("cards/status.html")
    CardCatalog.objects.update(published_at=F("loaded_at") - timedelta(days=15))
    assert "Newer cards and bans" in render_to_string("cards/status.html")
