"""Phases in logs, snapshots and hand-over files, and events from before there were any."""

import json
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

import interchange
from pairing import simulate_event
from rulebook.config import Advancement, PhaseSettings
from rulebook.phases import phases_of, scoring_phases, with_phases
from rulebook.presets import PRESETS
from scoring import compute_standings
from tests.tournaments.room import Room, text_of
from tournaments.events.commands.events import create_event, finish_event
from tournaments.events.configuration.changing import changed
from tournaments.events.queries.next_step import Step, next_step
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.models import Tournament
from tournaments.registration.commands import day_two

GROUPS_SWISS_TOP_6 = with_phases(
    replace(PRESETS["mtg"].config, top_cut=6),
    [
        PhaseSettings("round-robin", 3, {"groups": 3}, Advancement(top=8)),
        PhaseSettings(rounds=2, carries_points=False),
    ],
)


def by_log(room, api):
    data = api.get(room.api_url("export/log/")).getvalue()
    return Room(room.owner, import_file(room.owner, data, "Copy")[0])


def by_hand_over(room, api):
    data = api.get(room.api_url("export/hand-over/")).getvalue()
    Tournament.objects.filter(pk=room.pk).update(uid="elsewhere", slug="elsewhere", join_code="ELSEWH")
    return Room(room.owner, import_file(room.owner, data, "Copy")[0])


def by_snapshot(room, api):
    saved = room.do(take_snapshot_now)
    Tournament.objects.filter(pk=room.pk).update(settings=PRESETS["mtg"].config.to_json())
    room.tournament.rounds.all().delete()
    room.tournament.players.all().delete()
    room.do(restore_snapshot, saved.pk)
    return room


def step_of(room):
    tournament = room.tournament
    return next_step(
        tournament, list(tournament.rounds.published()), False, len(room.event.active_players)
    ).step


@pytest.mark.parametrize("rounds", [3, 4, None])
@pytest.mark.parametrize("carried", [by_log, by_snapshot, by_hand_over])
def test_groups_into_swiss_into_a_top_6_is_carried_whole_and_plays_on(store, api, carried, rounds):
    made = simulate_event(GROUPS_SWISS_TOP_6, 12, seed=4, rounds=rounds)
    room = carried(store(made), api)
    kept = room.event
    assert phases_of(kept.config) == phases_of(made.config)
    assert (kept.players, kept.finished) == (made.players, made.finished)
    assert compute_standings(kept).rows == compute_standings(made).rows
    while step_of(room) in (Step.PAIR, Step.CUT):
        room.start_round()
        room.finish_round()
    room.do(finish_event)
    seated = [(round_.stage, len(round_.outcomes)) for round_ in room.event.rounds]
    assert seated == [(0, 12)] * 3 + [(0, 8)] * 2 + [(6, 6), (4, 4), (2, 2)]


@pytest.mark.parametrize(
    ("preset", "values", "version"),
    [
        ("commander", {"top_cut": 13}, 1),
        ("mtg", {"top_cut": 16, "game_params.cut_format": "single", "game_params.third_place": False}, 1),
        ("mtg", {"top_cut": 6}, 2),
        ("mtg", {"game_params.cut_format": "double"}, 2),
        ("mtg", {"game_params.third_place": True}, 2),
        ("netrunner", {"top_cut": 3, "game_params.cut_format": "double"}, 1),
        ("netrunner", {"top_cut": 6}, 2),
        ("netrunner", {"game_params.cut_format": "always_double"}, 2),
        ("draft", {}, 2),
        ("commander-open", {}, 2),
        ("two-headed-giant", {}, 2),
    ],
)
def test_files_state_the_oldest_version_that_can_play_the_event(owner, preset, values, version):
    room = Room(owner, create_event(owner, "Friday", changed(PRESETS[preset].config, values)))
    assert json.loads(interchange.write_log(room.event))["podium"]["version"] == version
    assert json.loads(room.do(hand_over_file))["podium_hand_over"] == version


def test_a_format_from_a_newer_podium_is_kept_and_played_as_swiss(owner, played, desk):
    ladder = with_phases(played.event.config, [PhaseSettings("ladder", 4, {"rungs": 9})])
    data = interchange.write_log(replace(played.event, config=ladder))
    assert "does not know the format “ladder”" in str(interchange.read_log(data).warnings[0])
    room = Room(owner, import_file(owner, data, "Newer")[0])
    room.set({"n_rounds": 5})
    assert room.pair().seats.count() == 8
    assert room.event.config.phase_settings == ladder.phase_settings
    assert "ladder" in text_of(desk.get(room.staff_url("structure")))


@pytest.fixture
def from_before(played):
    """A cut to the top 6 as it was stored before there were phases."""
    played.set({"options.round_minutes": 45})
    settings = played.tournament.settings
    played.do(day_two.make_cut, Advancement(points=3))
    Tournament.objects.filter(pk=played.pk).update(settings=settings)
    cut = played.tournament.changes.get(action="day_two_cut")
    cut.rows = [step for step in cut.rows if step["model"] == "player"]
    cut.save()
    return played


def migrate():
    migration = import_module("tournaments.migrations.0010_day_two_as_a_phase")
    migration.split_at_cuts(apps, SimpleNamespace(connection=connection))


def test_undoing_a_cut_from_before_the_migration_joins_its_phases(from_before):
    room, before = from_before, from_before.tournament.config
    migrate()
    room.do(undo, room.tournament.changes.get(action="day_two_cut").pk)
    assert (room.tournament.config, len(room.event.active_players)) == (before, 8)


def test_a_cut_that_no_phase_records_can_still_be_taken_back(from_before):
    assert len(from_before.do(day_two.undo_cut)) == 2


def test_the_migration_ends_a_phase_at_each_cut_and_changes_no_standing(from_before, duels):
    room, untouched = from_before, duels.tournament.settings
    room.start_round()
    before = compute_standings(room.event).rows
    migrate()
    first, second = scoring_phases(room.tournament.config)
    assert (first.rounds, first.advancement, second.rounds) == (2, Advancement(top=6), 2)
    assert (compute_standings(room.event).rows, duels.tournament.settings) == (before, untouched)
    room.do(undo, room.tournament.changes.get(action="change_settings").pk)
    room.do(day_two.undo_cut)
    assert (room.tournament.config.option("round_minutes"), room.tournament.config.phase_settings) == (50, ())
