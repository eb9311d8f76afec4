"""Snapshots on demand, and going back to one. `Edit.take_snapshot` takes them."""

from typing import Any

from django.db import models

from rulebook.messages import Message, gettext_noop
from tournaments import dumps
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing
from tournaments.commands.keeping_judges import Floor
from tournaments.commands.storing import reconnect_phones
from tournaments.errors import MissingError
from tournaments.models import Account, Player, Snapshot, Tournament

# Going back in time does not bring back an old address or a join code that was changed for a reason.
_KEPT = {"id", "uid", "slug", "join_code", "revision", "play_revision", "active_at"}


def take_snapshot_now(actor: Account, tournament: Tournament) -> Snapshot:
    with editing(actor, tournament, Right.OWN) as edit:
        return edit.take_snapshot(Message(gettext_noop("Taken by %(name)s"), {"name": str(actor)}))


def find_snapshot(tournament: Tournament, snapshot_id: int) -> Snapshot:
    snapshot = tournament.snapshots.filter(pk=snapshot_id).first()
    if snapshot is None:
        raise MissingError("no_such_snapshot", gettext_noop("This event has no such snapshot."))
    return snapshot


def dump_in(snapshot: Snapshot) -> dumps.Dump:
    return dumps.unpacked(snapshot.data)


def restore_snapshot(actor: Account, tournament: Tournament, snapshot_id: int, reason: str = "") -> None:
    """The history, the staff with their tables and calls, and players' phones stay as they are."""
    with editing(actor, tournament, Right.OWN) as edit:
        snapshot = find_snapshot(edit.tournament, snapshot_id)
        data, floor = dump_in(snapshot), Floor.since(snapshot)
        edit.take_snapshot(Message(gettext_noop("Before restoring a snapshot")))
        (event,) = dumps.rows_in(data, "tournament")
        # The default language is that of whoever is asking.
        event = _with_defaults("tournament", {"language": edit.tournament.language} | event)
        edit.update(
            edit.tournament, **{column: value for column, value in event.items() if column not in _KEPT}
        )
        later_players = _restore_players(edit, data)
        for name in list(dumps.PLAY)[2:]:
            _restore_table(edit, data, name)
        edit.remove(later_players)
        reconnect_phones(edit)
        floor.put_back(edit)
        for draft in edit.tournament.rounds.filter(draft=True, paired_at_revision=event["play_revision"]):
            edit.update(draft, paired_at_revision=edit.tournament.play_revision + 1)
        occasion = Message.from_json(snapshot.occasion)
        edit.record(
            "restore",
            Message(gettext_noop("Restored the snapshot “%(name)s”."), {"name": occasion}),
            reason=reason,
        )


def _with_defaults(name: str, values: dict[str, Any]) -> dict[str, Any]:
    """An earlier version's snapshot lacks the columns that were added since."""
    return {
        column: values[column] if column in values else field.get_default()
        for column, field in dumps.fields_of(name).items()
    }


def _restore_players(edit: Edit, data: dumps.Dump) -> list[Player]:
    """In place, since their phones hang on these rows. Returns those who were not there yet."""
    present = edit.tournament.players.in_bulk()
    missing = []
    for values in dumps.rows_in(data, "player"):
        if player := present.pop(values["id"], None):
            edit.update(player, **_with_defaults("player", values))
        else:
            missing.append(Player(**values))
    # A log may have brought a player back since, under the same UID in a new row.
    uids = {player.uid for player in missing}
    for player in (player for player in present.values() if player.uid in uids):
        edit.update(player, uid=f"replaced-{player.pk}")
    edit.add(missing)
    return list(present.values())


def _restore_table(edit: Edit, data: dumps.Dump, name: str) -> None:
    """A row that differs is replaced whole. What goes with it comes back with the tables that follow."""
    wanted = {values["id"]: _with_defaults(name, values) for values in dumps.rows_in(data, name)}
    differing: list[models.Model] = []
    for row in dumps.rows_of(edit.tournament, name):
        values = wanted.get(row.pk)
        if values and dumps.encoded(values) == dumps.encoded(
            {column: getattr(row, column) for column in values}
        ):
            del wanted[row.pk]
        else:
            differing.append(row)
    edit.remove(differing)
    edit.add([dumps.model_named(name)(**values) for values in wanted.values()])
