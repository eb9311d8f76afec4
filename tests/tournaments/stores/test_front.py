import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

import interchange
from rulebook.presets import PRESETS
from tests.events import event
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import create_event
from tournaments.models import Store, Tournament
from tournaments.stores.queries.events import RECENT_EVENTS


def test_events_are_sorted_by_what_they_need(desk, shop, plan, clock):
    clock("2026-03-07 09:00")
    plan("Next week", "2026-03-13")
    plan("Still Friday night", time_zone="America/Los_Angeles")
    plan("Undated", None)
    plan("Forgotten")
    plan("Old", "2026-01-02", state={"finished": True})
    plan("Undated and done", None, state={"finished": True})
    for hidden in ("simulated", "archived", "frozen"):
        plan(hidden, state={hidden: True})
    page = desk.get(reverse("store:front", args=[shop.pk]))
    assert [list(map(str, page.context[name])) for name in ("page", "overdue", "finished")] == [
        ["Undated", "Still Friday night", "Next week"],
        ["Forgotten"],
        ["Undated and done", "Old"],
    ]
    assert "Only finished events count" in text_of(page)


def test_only_the_latest_finished_events_are_shown(desk, shop, plan):
    for day in range(10, 21):
        plan(str(day), f"2025-01-{day}", state={"finished": True})
    shown = desk.get(reverse("store:front", args=[shop.pk])).context["finished"]
    assert [int(each.name) for each in shown] == list(range(20, 20 - RECENT_EVENTS, -1))


def test_an_employee_is_sent_to_the_store_where_they_work_until_they_have_their_own(shop, hire):
    account = hire("manager", is_organizer=True).account
    browser, own = signed_in(account), Store.objects.founded_by(account)
    assert browser.get(reverse("own-store")).url == reverse("store:front", args=[shop.pk])
    create_event(account, "Mine", PRESETS["mtg"].config)
    page = browser.get(reverse("own-store"), follow=True)
    assert page.context["store"] == own
    assert f'href="{reverse("store:front", args=[shop.pk])}"' in page.text


def upload():
    return SimpleUploadedFile("night.json", interchange.write_log(event("mtg", "AB")))


def test_new_and_imported_events_go_into_the_store_that_was_asked_for(shop, hire):
    account = hire("manager", is_organizer=True).account
    browser, program, query = signed_in(account), api_for(account), f"?store={shop.pk}"
    browser.post(reverse("new-event") + query, {"name": "New", "start_from": "mtg"})
    browser.post(reverse("import-event") + query, {"file": upload()})
    preview = browser.post(
        reverse("import-event") + query, {"file": SimpleUploadedFile("a.csv", b"Name\nAl\nBo")}
    )
    assert f'action="{reverse("import-event")}{query}"' in preview.text
    listed = {"digest": preview.context["preview"].digest, "list": preview.context["packed"], "add": ""}
    browser.post(reverse("import-event") + query, listed | {"name": "List", "preset": "mtg"})
    program.post("/api/v1/tournaments/", {"name": "API", "store": shop.pk})
    program.post("/api/v1/imports/", {"file": upload(), "store": shop.pk}, format="multipart")
    assert shop.tournaments.count() == Tournament.objects.count() == 5
    browser.post(reverse("new-event"), {"name": "Mine", "start_from": "mtg"})
    assert Tournament.objects.get(name="Mine").store == account.store
    assert program.get(f"/api/v1/tournaments/{query}").json()["count"] == 5


def test_nobody_creates_an_event_where_they_only_judge_or_are_no_member(shop, hire, stranger):
    for account, status in ((hire("judge", is_organizer=True).account, 403), (stranger, 404)):
        page = signed_in(account).post(
            f"{reverse('new-event')}?store={shop.pk}", {"name": "A", "start_from": "mtg"}
        )
        answer = api_for(account).post("/api/v1/tournaments/", {"name": "A", "store": shop.pk})
        assert (page.status_code, answer.status_code) == (403, status)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("role", "buttons"), [("owner", [True, True]), ("manager", [True, False]), ("judge", [False, False])]
)
def test_the_list_offers_copying_and_erasing_to_those_who_may(owner, plan, hire, role, buttons):
    plan()
    delete_event(owner, plan())
    page = text_of(signed_in(hire(role).account).get(reverse("home")))
    assert ["Copy" in page, "Erase for good" in page] == buttons
