"""Programs written against a release keep working. Lines are only ever added to `released_names.txt`."""

import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import reverse

from podium.celery import app
from tournaments.released_paths import MOVED

# Each line holds a module and a name, then the arguments of a command, query or task.
NAMES = [line.split() for line in Path(__file__).with_name("released_names.txt").read_text().splitlines()]
TASKS = {
    *("compute", "prepare_dump", "refresh_stale_standings", "send_webhook", "resume_webhooks"),
    *("archive_idle_events", "purge_deleted_events", "purge_sent_forms"),
}
HEADINGS = {
    *("account", "catalog", "erasing", "events", "exports", "floor", "history", "imports", "pairings"),
    *("player lists", "players", "playing", "public", "records", "registration", "repair", "results"),
    *("rounds", "safekeeping", "staff", "standings", "ties", "webhooks"),
}


def test_a_released_path_gives_the_moved_module_itself():
    for old, new in MOVED.items():
        module = import_module(f"tournaments.{old}")
        assert module is import_module(f"tournaments.{new}")
        assert module.__spec__.name == f"tournaments.{new}"


def test_every_released_name_is_at_its_released_path():
    assert [line for line in NAMES if not hasattr(import_module(f"tournaments.{line[0]}"), line[1])] == []


def test_released_arguments_keep_their_names_and_order_and_new_ones_are_optional():
    for module, name, *released in (line for line in NAMES if len(line) > 2):
        parameters = inspect.signature(getattr(import_module(f"tournaments.{module}"), name)).parameters
        assert [each for each in parameters if each in released] == released, name
        for added in (each for each in parameters.values() if each.name not in released):
            assert added.default is not added.empty or added.kind in (added.VAR_KEYWORD, added.VAR_POSITIONAL)


def test_each_form_of_import_works_in_a_new_program():
    program = """
import django
django.setup()
import tournaments.views.staff.desk
from tournaments import snapshots
from tournaments.commands import rounds
from tournaments.queries.lookups import find_round
print(tournaments.views.staff.desk.__name__, snapshots.__name__, rounds.__name__, find_round.__module__)
"""
    names = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    moved = ("views.staff.desk", "snapshots", "commands.rounds", "queries.lookups")
    assert names == [f"tournaments.{MOVED[old]}" for old in moved]


@pytest.mark.parametrize("path", ["tournaments.nothing", "tournaments.commands.nothing"])
def test_a_path_that_was_never_released_is_not_found(path):
    with pytest.raises(ModuleNotFoundError):
        import_module(path)


def test_tasks_keep_the_names_that_queued_messages_hold():
    tasks = import_module("tournaments.tasks")
    for name in TASKS:
        assert app.tasks[f"tournaments.tasks.{name}"].run == getattr(tasks, name).run


def test_the_api_keeps_its_headings(client, db):
    paths = client.get(reverse("api:openapi")).json()["paths"]
    assert {tag for calls in paths.values() for call in calls.values() for tag in call["tags"]} >= HEADINGS
