"""Taking a snapshot on demand, and restoring one. Commands take theirs with `Edit.take_snapshot`."""

from typing import Any

from django.db import models

from rulebook.messages import Message, gettext_noop
from tournaments.core import dumps
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import MissingError
from tournaments.core.limits import check_reason
from tournaments.core.storing import reconnect_phones
from tournaments.judging.commands.assignments import Floor
from tournaments.models import Account, Player, Snapshot, Tournament
from tournaments.prizes.commands.keeping import refuse_if_ticked, ticked_since
from tournaments.regulars.commands.entries import split_people_who_meet

# Going back in time does not bring back an old URL or a join code that was changed for a reason.
_NOT_RESTORED = {"id", "uid", "slug", "join_code", "revision", "play_revision", "active_at"}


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
    """Put the event back as a snapshot has it.

    The history, the staff, players' phones and the money that has changed hands are left alone.
    """
    check_reason(reason)
    with editing(actor, tournament, Right.OWN) as edit:
        snapshot = find_snapshot(edit.tournament, snapshot_id)
        data, floor = dump_in(snapshot), Floor.since(snapshot)
        edit.take_snapshot(Message(gettext_noop("Before restoring a snapshot")))
        (event,) = dumps.rows_in(data, "tournament")
        # With no tick since, the snapshot's are still true, and return to the entries of before a merge.
        keeps_ticks = ticked_since(edit.tournament, event["revision"])
        # The default language is that of whoever is asking.
        event = _with_defaults("tournament", {"language": edit.tournament.language} | event)
        edit.update(
            edit.tournament,
            **{column: value for column, value in event.items() if column not in _NOT_RESTORED},
        )
        later_players = _restore_players(edit, data, keeps_ticks=keeps_ticks)
        for name in list(dumps.PLAY)[2:]:
            if not (keeps_ticks and name == "handout"):
                _restore_table(edit, data, name)
        if keeps_ticks:
            refuse_if_ticked(later_players)
        edit.remove(later_players)
        reconnect_phones(edit)
        split_people_who_meet(actor, edit.tournament)
        floor.put_back(edit)
        for draft in edit.tournament.rounds.filter(draft=True, paired_at_revision=event["play_revision"]):
            edit.update(draft, paired_at_revision=edit.tournament.play_revision + 1)
        occasion = Message.from_json(snapshot.occasion)
        edit.record(
            Action.RESTORE,
            Message(gettext_noop("Restored the snapshot “%(name)s”."), {"name": occasion}),
            reason=reason,
        )


def _with_defaults(name: str, values: dict[str, Any]) -> dict[str, Any]:
    """Fill in the columns that were added since an earlier version took the snapshot."""
    return {
        column: values[column] if column in values else field.get_default()
        for column, field in dumps.fields_of(name).items()
    }


def _restore_players(edit: Edit, data: dumps.Dump, *, keeps_ticks: bool) -> list[Player]:
    """Update the players in place, so that their phones still work, and return those who came later."""
    present = edit.tournament.players.in_bulk()
    missing = []
    for values in dumps.rows_in(data, "player"):
        player = present.pop(values["id"], None)
        if keeps_ticks:  # An entry that has left was refunded, or its payment went to another.
            values["paid"] = player.paid if player else None
        if player:
            edit.update(player, **_with_defaults("player", {"person_uid": player.person_uid} | values))
        else:
            missing.append(Player(**values))
    # A log may have brought a player back since, under the same UID in a new row.
    uids = {player.uid for player in missing}
    for player in (player for player in present.values() if player.uid in uids):
        edit.update(player, uid=f"replaced-{player.pk}")
    edit.add(missing)
    return list(present.values())


def _restore_table(edit: Edit, data: dumps.Dump, name: str) -> None:
    """Replace each row that differs from the snapshot. Rows deleted with it return with the later tables."""
    wanted = {values["id"]: _with_defaults(name, values) for values in dumps.rows_in(data, name)}
    rows, fields, differing = dumps.rows_of(edit.tournament, name), dumps.fields_of(name), []
    # These are compared as text too, since Python takes 1 and true for equal.
    in_json = [column for column, field in fields.items() if isinstance(field, models.JSONField)]
    for present in rows.values(*fields):
        values = wanted.get(present["id"], {})
        if values == present and all(repr(values[column]) == repr(present[column]) for column in in_json):
            del wanted[present["id"]]
        else:
            differing.append(present["id"])
    edit.remove(list(rows.in_bulk(differing).values()))
    edit.add([dumps.model_named(name)(**values) for values in wanted.values()])
