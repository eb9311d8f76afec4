"""What each action declares must hold for the rows that its commands really change."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import event
from tests.tournaments.remembered import assert_memory_is_current
from tests.tournaments.walks import Walk
from tournaments.accounts.commands import staffing
from tournaments.core.actions import Action, Scope
from tournaments.core.change_feed import changes_since
from tournaments.core.errors import ForbiddenError
from tournaments.events.commands import archiving, events
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Tournament
from tournaments.standings.queries import computed

_AT_A_TABLE = {"report", "judgecall", "extension", "deckcheck", "gamerecord", "pod", "claim"}
MAY_CHANGE = {
    Scope.NOTHING: {"staffmember", "handout", "announcement", "queueentry"},
    Scope.CLOCK: {"round", "phaseclock"},
    Scope.CALLS: {"staffmember", "judgecall", "pod"},
    Scope.TABLE: _AT_A_TABLE,
    Scope.RESULT: _AT_A_TABLE | {"seat", "game", "mark"},
}


@pytest.mark.parametrize("preset", ["mtg", "commander"])
def test_no_command_changes_more_than_its_action_declares(owner, monkeypatch, preset):
    walk = Walk(owner, preset, 2, monkeypatch)
    for move in walk.moves():
        move()
        assert_memory_is_current(walk.room.tournament)
    changes = [(Action(change.action), change.rows) for change in walk.room.tournament.changes.all()]
    for action, steps in changes:
        if action.scope in MAY_CHANGE:
            assert {step["model"] for step in steps} <= MAY_CHANGE[action.scope], action
    assert {action.scope for action, _ in changes} >= {*Scope} - {Scope.CALLS}


def test_no_two_actions_share_a_name():
    assert len(Action) == len(Action.__members__)


def test_each_change_carries_the_revision_that_it_made(duels):
    before = duels.tournament.revision
    duels.enter(1, "2-0")
    computed.standings(duels.tournament)  # Storing them takes a revision and makes no entry.
    duels.enter(2, "2-0")
    first, second = changes_since(duels.pk, before)
    assert (first.revision, second.revision, duels.tournament.revision) == (
        before + 1,
        before + 3,
        before + 3,
    )
    assert (second.action, second.table) == (Action.ENTER_RESULT, 2)
    assert set(second.players) == {duels.player(name).pk for name in "CD"}
    assert changes_since(duels.pk, second.revision) == []


def test_a_scorekeeper_can_undo_unarchiving(store):
    room = store(event("mtg", "AB"))
    scorekeeper = room.hire("scorekeeper")
    Tournament.objects.update(active_at=timezone.now() - timedelta(days=31))
    archiving.archive_idle_events()
    archiving.restore_event(scorekeeper, room.tournament)
    undo(scorekeeper, room.tournament, room.tournament.changes.latest("pk").pk)
    assert room.tournament.archived


@pytest.mark.parametrize("change", ["restore", "details", "settings", "staff"])
def test_a_scorekeeper_can_neither_undo_nor_redo_what_is_the_owners(duels, change):
    scorekeeper, snapshot = duels.hire("scorekeeper"), duels.do(snapshots.take_snapshot_now)
    duels.enter(1, "2-0")
    match change:
        case "restore":
            duels.do(snapshots.restore_snapshot, snapshot.pk)
        case "details":
            duels.do(events.describe_event, host="The store")
        case "settings":
            duels.set({"options.player_cap": 9})
        case "staff":
            duels.do(staffing.invite, "Jo", "judge")
    for _ in ("undo", "redo"):
        latest = duels.tournament.changes.latest("pk").pk
        with pytest.raises(ForbiddenError):
            undo(scorekeeper, duels.tournament, latest)
        duels.do(undo, latest)
