"""A store's own presets, and the page that offers them."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rulebook.config import Advancement, PhaseSettings, StandingsExport
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.events import event
from tests.tournaments.room import api_for, text_of
from tournaments.events.commands.events import create_event
from tournaments.models import SavedPreset, Tournament
from tournaments.presets import commands

NEW_EVENT = "/events/new/"


@pytest.fixture
def room(store):
    room = store(event("lorcana", "AB"))
    room.set({"options.round_minutes": 35, "n_rounds": 3})
    return room


@pytest.fixture
def saved(owner, room):
    return commands.save_preset(owner, room.tournament.store, room.pk, "League night")


def offered(page):
    return {title: [start.key for start in starts] for title, starts in page.context["form"].groups}


def test_a_preset_is_saved_used_replaced_and_deleted_and_its_events_stay(room, desk):
    shop = room.tournament.store
    desk.post(room.staff_url("save-preset"), {"name": " League  night "})
    preset = SavedPreset.objects.get(name="League night")
    desk.post(NEW_EVENT, {"name": "Week 1", "start_from": f"saved-{preset.pk}"})
    settings = room.tournament.settings
    room.set({"n_rounds": 5})
    for action, form in (("rename", {"name": "League"}), ("replace", {"event": room.pk})):
        desk.post(reverse(f"store:{action}-preset", args=[shop.pk, preset.pk]), form)
    assert "League Disney Lorcana · 5 rounds" in text_of(desk.get(reverse("store:presets", args=[shop.pk])))
    desk.post(reverse("store:delete-preset", args=[shop.pk, preset.pk]))
    assert Tournament.objects.get(name="Week 1").settings == settings
    history = [str(change).split()[0] for change in shop.changes.order_by("pk")]
    assert history == ["Saved", "Renamed", "Replaced", "Deleted"]
    old_tab = desk.post(NEW_EVENT, {"name": "Week 2", "start_from": f"saved-{preset.pk}"})
    assert (old_tab.status_code, "no longer on offer" in text_of(old_tab)) == (400, True)


def test_a_preset_holds_no_progress_and_nothing_unread(store, owner):
    cut = PhaseSettings(rounds=2, advancement=Advancement(top=2), has_advanced=True, unplanned=True)
    brought = {"extra": {"api_key": "secret"}, "standings_export": StandingsExport(dir="/home/ann")}
    room = store(event("mtg", "AB", phase_settings=(cut, PhaseSettings()), **brought))
    assert room.tournament.config.extra
    config = commands.save_preset(owner, room.tournament.store, room.pk, "Day two").config
    assert (config.phase_settings, config.extra, config.standings_export) == ((), {}, StandingsExport())


def test_a_preset_forgets_which_small_divisions_were_joined(store, owner):
    planned = PRESETS["pokemon"].config.divisions
    room = store(event("pokemon", "AB"))
    joined = replace(room.tournament.config, divisions=tuple(replace(each, field=1) for each in planned))
    Tournament.objects.update(settings=joined.to_json())
    assert commands.save_preset(owner, room.tournament.store, room.pk, "Cup").config.divisions == planned


@pytest.mark.parametrize(
    ("name", "told"), [("league NIGHT", "already a preset"), ("\u200b", "cannot be empty"), ("x" * 61, "60")]
)
def test_a_bad_name_is_refused(owner, room, saved, name, told):
    with pytest.raises(RuleError, match=told):
        commands.save_preset(owner, saved.store, room.pk, name)
    assert commands.change_preset(owner, saved.store, saved.pk, name="LEAGUE night").name == "LEAGUE night"


def test_a_full_store_is_told_the_way_out(owner, room, saved, monkeypatch):
    monkeypatch.setattr(commands, "MAX_PRESETS", 1)
    with pytest.raises(RuleError, match="Replace or delete one"):
        commands.save_preset(owner, saved.store, room.pk, "Another")


def test_the_api_starts_events_and_lists_from_a_preset(api, saved):
    api.post(reverse("api:events"), {"name": "Cup", "saved_preset": saved.pk})
    upload = {"file": SimpleUploadedFile("names.txt", b"Ann\nBo"), "saved_preset": saved.pk}
    imported = api.post(reverse("api:imports"), upload, format="multipart").json()
    made = [Tournament.objects.get(name="Cup"), Tournament.objects.get(pk=imported["id"])]
    assert [each.config for each in made] == [saved.config] * 2


def test_a_previewed_list_starts_from_a_preset(desk, saved):
    page = desk.post(reverse("import-event"), {"file": SimpleUploadedFile("names.txt", b"Ann\nBo")})
    shown = {"digest": page.context["preview"].digest, "list": page.context["packed"], "add": ""}
    desk.post(reverse("import-event"), shown | {"name": "Cup", "preset": f"saved-{saved.pk}"})
    assert Tournament.objects.get(name="Cup").config == saved.config


def test_another_store_reaches_neither_the_preset_nor_the_event(stranger, room, saved):
    api, own = api_for(stranger), create_event(stranger, "Mine", PRESETS["mtg"].config)
    answers = [
        api.post(reverse("api:events"), {"name": "Cup", "saved_preset": saved.pk}),
        api.post(reverse("api:store-presets", args=[own.store_id]), {"name": "Taken", "event": room.pk}),
        api.delete(reverse("api:store-preset", args=[own.store_id, saved.pk])),
    ]
    assert [answer.status_code for answer in answers] == [404] * 3


def test_the_chooser_offers_each_preset_once_and_those_used_lately_first(owner, desk, room, saved):
    create_event(owner, "Modern", replace(PRESETS["mtg-melee"].config, n_rounds=4))
    unused = commands.save_preset(owner, saved.store, room.pk, "Twin")
    page = desk.get(NEW_EVENT)
    groups = offered(page)
    assert list(groups.items())[:2] == [
        ("Used lately", ["mtg-melee", f"saved-{saved.pk}"]),
        ("Your store's presets", [f"saved-{unused.pk}"]),
    ]
    keys = [key for group in groups.values() for key in group]
    assert sorted(key for key in keys if key in PRESETS) == sorted(PRESETS)
    assert b'value="mtg-melee" checked' in page.content
