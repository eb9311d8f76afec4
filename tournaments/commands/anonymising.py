"""A player asks to be forgotten. Their results stand, under an alias."""

import zlib
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from rulebook.messages import Message, gettext_noop
from tournaments import dumps
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing
from tournaments.commands.erasing import clear_traces_on_commit
from tournaments.commands.snapshots import dump_in
from tournaments.commands.storing import tell_names_apart
from tournaments.models import Account, Change, GameRecord, Player, Tournament
from tournaments.queries.lookups import find_player
from tournaments.scrubbing import Person, Values, prose_columns
from tournaments.webhooks import outbox

# Where an entry about one player gives their name. After a hand-over, only this tells their earlier names.
_NAME_PARAMS = {"add_players": "names", "edit_player": "name", "merge": "duplicate"}


def anonymise_player(actor: Account, tournament: Tournament, uid: str) -> Player:
    """For good: no snapshot is taken, and the entry in the history holds nothing to put back."""
    with editing(actor, tournament, Right.OWN, even_frozen=True) as checked:
        event = checked.tournament
        edit = Edit(actor, event, keep_rows=False)
        player = find_player(event, uid)
        own_entries = set(
            Change.objects.filter(pk__in=player.changes.values("pk"))
            .annotate(named=Count("players"))
            .filter(named=1)
            .values_list("pk", flat=True)
        )
        person = _person(event, player, own_entries)
        _scrub_tables(event, person)
        _scrub_history(event, person, own_entries)
        _scrub_snapshots(event, person)
        outbox.forget(event, person.uids, person.alias)
        event.credentials.filter(Q(player=player) | Q(issued_to__in=person.uids)).delete()
        event.computations.all().delete()
        clear_traces_on_commit(event)
        tell_names_apart(edit)
        player.refresh_from_db()
        message = Message(gettext_noop("Anonymised a player, who is now %(name)s."), {"name": str(player)})
        edit.record("anonymise", message)
    return player


def _person(event: Tournament, player: Player, own_entries: set[int]) -> Person:
    others = list(event.players.exclude(pk=player.pk).values_list("uid", "name", "display_name"))
    person = Person(_("Anonymous %(tag)s") % {"tag": player.uid[:4]}, {player.uid})
    present = {uid for uid, _name, _shown in others}
    for change in player.changes.filter(action__in=[*_NAME_PARAMS, "join"], undone_by=None):
        if change.action == "merge":
            entries = (step["before"] for step in change.rows if step["model"] == "player")
            person.uids |= {values["uid"] for values in entries if "uid" in values} - present
        if change.pk in own_entries:
            given = change.message["params"].get(_NAME_PARAMS.get(change.action), "")
            person.names.add(change.actor if change.action == "join" else given)
    for name in ("player", "penalty", "gamerecord"):
        for values in dumps.rows_of(event, name).values():
            person.notice(name, values["id"], values)
    earlier = list(_earlier_rows(event))
    for row in earlier * 2:  # A part of a row can come before the whole that says whose it is.
        person.notice(*row)
    person.other_names = {shown for *_rest, shown in others} | (
        {name for _uid, name, _shown in others} - person.names
    )
    return person


def _earlier_rows(event: Tournament) -> Iterator[tuple[str, int, Values]]:
    for steps in event.changes.order_by("pk").values_list("rows", flat=True).iterator(200):
        for step in steps:
            if step["model"] in ("player", "penalty", "gamerecord"):
                yield from ((step["model"], step["pk"], step[side] or {}) for side in ("before", "after"))


def _scrub_tables(event: Tournament, person: Person) -> None:
    GameRecord.objects.filter(pk__in=[pk for name, pk in person.rows if name == "gamerecord"]).delete()
    for name in filter(prose_columns, dumps.PLAY):
        rows = dumps.rows_of(event, name)
        for values in rows.values():
            if changes := person.changes_to(name, values["id"], values):
                rows.filter(pk=values["id"]).update(**changes)


def _scrub_history(event: Tournament, person: Person, own_entries: set[int]) -> None:
    staff = {event.owner.username, *event.staff.values_list("account__username", flat=True)}
    entries = event.changes.values("id", "actor", "message", "reason", "rows")
    changed: dict[int, dict[str, Any]] = {}
    for entry in entries.iterator(200):
        new = person.changes_to("change", entry["id"], entry)
        if entry["actor"] in staff:
            new.pop("actor", None)
        subject = entry["message"]["params"].get("name")
        if entry["reason"] and (entry["id"] in own_entries or person.unnamed(subject) != subject):
            new["reason"] = ""
        steps = [
            _scrubbed(step, person)
            for step in entry["rows"]
            if not person.takes_whole(step["model"], step["pk"])
        ]
        if steps != entry["rows"]:
            new |= {"rows": steps, "row_count": len(steps)}
        if new:
            changed[entry["id"]] = new
    for pk, new in changed.items():
        event.changes.filter(pk=pk).update(**new)


def _scrubbed(step: dict[str, Any], person: Person) -> dict[str, Any]:
    return step | {
        side: step[side] | person.changes_to(step["model"], step["pk"], step[side])
        for side in ("before", "after")
        if step[side]
    }


def _scrub_snapshots(event: Tournament, person: Person) -> None:
    for pk in list(event.snapshots.values_list("pk", flat=True)):
        snapshot = event.snapshots.get(pk=pk)
        data = dump_in(snapshot)
        for name, table in data.items():
            if prose_columns(name) or name == "gamerecord":
                table["rows"] = list(_scrubbed_rows(name, table, person))
        snapshot.data = zlib.compress(dumps.encoded(data), level=1)
        snapshot.occasion = person.unnamed(snapshot.occasion)
        snapshot.save()


def _scrubbed_rows(name: str, table: dict[str, Any], person: Person) -> Iterator[list[Any]]:
    for row in table["rows"]:
        values = dict(zip(table["columns"], row, strict=True))
        person.notice(name, values["id"], values)
        if not person.takes_whole(name, values["id"]):
            yield list((values | person.changes_to(name, values["id"], values)).values())
