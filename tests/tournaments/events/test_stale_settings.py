"""A Settings tab that was opened before something else changed."""

from datetime import UTC, datetime
from html.parser import HTMLParser

from django import forms
from django.http import QueryDict
from django.utils import translation

from rulebook.presets import PRESETS
from tests.events import event
from tests.tournaments.events.test_settings import save, untouched
from tests.tournaments.room import text_of
from tournaments.events.commands.events import create_event, describe_event
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


def hidden_copies(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(dict(attributes))
    parser.feed(html)
    copies = {}
    for each in found:
        if each.get("name", "").startswith("initial-"):
            copies.setdefault(each["name"], []).append(each.get("value", ""))
    return copies


def test_an_old_tab_keeps_the_newer_name_and_announcement(pods, desk):
    old_tab = untouched(pods, desk)
    pods.do(describe_event, name="Finals", announcement="Lunch at 1.\nBack at 2.")
    desk.post(pods.staff_url("settings"), old_tab | {"host": "Ann"})
    saved = pods.tournament
    assert (saved.name, saved.announcement, saved.host) == ("Finals", "Lunch at 1.\nBack at 2.", "Ann")


def test_a_form_shown_again_with_an_error_still_knows_what_was_changed(pods, desk):
    typed = untouched(pods, desk) | {"host": "Ann", "max_byes": "1"}
    pods.do(describe_event, name="Finals")
    again = desk.post(pods.staff_url("settings"), typed | {"n_rounds": "many"})
    assert "Nothing was saved" in text_of(again)
    desk.post(pods.staff_url("settings"), typed | hidden_copies(again.content.decode()))
    saved = pods.tournament
    assert (saved.name, saved.host, saved.config.max_byes) == ("Finals", "Ann", 1)


def test_boxes_ticked_in_an_empty_list_are_still_a_change_after_an_error():
    class Form(ChangedFieldsMixin, forms.Form):
        number = forms.IntegerField()
        boxes = forms.MultipleChoiceField(choices=[("a", "a")], initial=[])

    assert "initial-boxes" not in hidden_copies(str(Form(QueryDict("initial-number=1&number=x&boxes=a"))))


def test_a_post_without_the_hidden_copies_saves_what_it_holds(pods, desk):
    pods.do(describe_event, host="Ann", language="es")
    desk.post(pods.staff_url("settings"), {"name": "Finals", "max_byes": "1"})
    saved = pods.tournament
    assert (saved.name, saved.host, saved.language, saved.config.max_byes) == ("Finals", "", "es", 1)


def test_a_deadline_with_seconds_is_no_change(pods, desk):
    pods.do(describe_event, decklist_deadline=datetime(2030, 1, 1, 9, 0, 30, tzinfo=UTC))
    old_tab = untouched(pods, desk) | {"decklist_deadline": "2030-01-01T09:00"}
    pods.do(describe_event, decklist_deadline=None)
    desk.post(pods.staff_url("settings"), old_tab)
    assert pods.tournament.decklist_deadline is None


def test_a_new_zone_keeps_the_newer_deadlines_time_of_day(pods, desk):
    old_tab = untouched(pods, desk)
    pods.do(describe_event, decklist_deadline=datetime(2030, 1, 1, 9, tzinfo=UTC))
    desk.post(pods.staff_url("settings"), old_tab | {"time_zone": "Europe/Madrid"})
    assert pods.tournament.decklist_deadline == datetime(2030, 1, 1, 8, tzinfo=UTC)


def test_an_old_round_by_round_tab_keeps_newer_values(pods, desk):
    old_tab = untouched(pods, desk, "round-settings")
    pods.set({"n_rounds": 4, "pairing_rounds.2.minutes": 30, "pairing_rounds.4.minutes": 40})
    desk.post(pods.staff_url("round-settings"), old_tab | {"pairing_rounds.3.minutes": "35"})
    shown = untouched(pods, desk, "round-settings")
    assert [shown[f"pairing_rounds.{number}.minutes"] for number in (2, 3, 4)] == ["30", "35", "40"]


def test_a_new_or_imported_event_has_the_language_of_whoever_made_it(owner, store):
    with translation.override("es"):
        assert create_event(owner, "Viernes", PRESETS["mtg"].config).language == "es"
        assert store(event("mtg", "AB")).tournament.language == "es"


def test_the_language_is_changed_on_the_page_and_in_the_api(pods, desk, api):
    save(pods, desk, {"language": "es"})
    assert pods.tournament.language == "es"
    assert api.patch(pods.api_url(), {"language": "xx"}, format="json").status_code == 400
    api.patch(pods.api_url(), {"language": ""}, format="json")
    assert pods.tournament.language == ""
