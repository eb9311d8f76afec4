"""A format that Podium lacks, added as one class and a preset, and played to the finish."""

from dataclasses import replace

import pytest
from django.urls import reverse

import interchange
from pairing import simulate_event
from rulebook.config import PhaseSettings
from rulebook.formats import FORMATS
from rulebook.formats.base import Fixtures, Format
from rulebook.params import Kind, Param
from rulebook.phases import groups_in
from rulebook.presets import PRESETS, Preset
from tests.tournaments.room import Room, form_data, text_of
from tournaments.events.commands.events import finish_event
from tournaments.events.configuration import phase_params
from tournaments.events.configuration.changing import with_typed_values
from tournaments.models import Tournament
from tournaments.registration.commands.players import add_players
from tournaments.rounds.queries.drafts import differences_from_seed


def batched(items, size):
    return (tuple(items[start : start + size]) for start in range(0, len(items), size))


class Boxes(Format):
    name = "boxes"
    label = "Box league"
    summary = "Small boxes, in which neighbours meet first."
    group_label = "Box %(number)s"
    groups_label = "Boxes"
    draw_label = "Fill the boxes"
    params = (Param("box_size", Kind.INTEGER, 4, "Players in a box", minimum=2, maximum=8),)

    def draw_groups(self, params, players, ranked, random, team_size=1):
        return tuple(batched(players, params["box_size"]))

    def fixtures(self, params, group, played, present):
        here = [] if played else [uid for uid in group if uid in present]
        return Fixtures(tables=tuple(zip(here[::2], here[1::2], strict=False)))


@pytest.fixture
def config(monkeypatch):
    """The preset's settings, with the format and the preset listed as they would be from the start."""
    config = replace(PRESETS["mtg"].config, n_rounds=2, top_cut=2, phase_settings=(PhaseSettings("boxes"),))
    monkeypatch.setitem(FORMATS._entries, Boxes.name, Boxes())
    monkeypatch.setitem(phase_params.FORMAT.choices, Boxes.name, Boxes.label)
    monkeypatch.setitem(PRESETS._entries, "boxes", Preset("boxes", Boxes.label, Boxes.summary, config))
    return config


def test_it_is_simulated_with_its_own_setting_and_survives_the_log(config):
    event = simulate_event(with_typed_values(config, {"box_size": "6"}), 12, seed=1)
    read = interchange.read_log(interchange.write_log(event))
    assert [len(box) for box in groups_in(read.tournament, 1)] == [6, 6]
    assert (read.tournament.finished, list(read.warnings)) == (True, [])


def test_it_is_set_up_drawn_shown_and_played_with_no_other_change(config, owner, desk):
    desk.post(reverse("new-event"), {"name": "League", "start_from": "boxes"})
    room = Room(owner, Tournament.objects.get())
    room.do(add_players, list("ABCDEFGHIJKL"))
    form = desk.get(room.staff_url("structure")).context["form"]
    desk.post(room.staff_url("structure"), form_data(form) | {"phases.1.params.box_size": 6})
    assert "Fill the boxes" in text_of(desk.get(room.staff_url("console")))
    desk.post(room.staff_url("begin-phase"))
    boxes = groups_in(room.event, 1)
    phone = room.phone(room.event.display_names[boxes[1][0]])
    assert "Box 2" in text_of(phone.get(room.public_url("me")))
    for address in (room.staff_url("projector"), room.staff_url("sheet", "groups")):
        assert "Box 2" in text_of(desk.get(address))
    for _ in range(3):
        room.start_round()
        room.finish_round()
    room.do(finish_event)
    first, second, _ = room.event.rounds
    assert {frozenset(pod.players) for pod in first.pods} == {
        frozenset(pair) for box in boxes for pair in batched(box, 2)
    }
    assert all(any(set(pod.players) <= set(box) for box in boxes) for pod in second.pods)
    assert not any(map(differences_from_seed, room.tournament.rounds.all()))
    assert "Players in a box6" in text_of(phone.get(room.public_url("about")))
