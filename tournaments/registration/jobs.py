"""Adding a list of players, as a background job where the list is long."""

import json
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from interchange.player_lists import Entry
from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.presets import PRESETS
from tournaments.core.access import Right
from tournaments.core.text import listed, translated
from tournaments.jobs.kinds import Created, Kind, Order
from tournaments.jobs.waiting import result_of
from tournaments.models import Account, Player, Tournament
from tournaments.registration.commands import player_lists, players
from tournaments.registration.queries.player_lists import Preview
from tournaments.stores.queries.stores import find_store
from tournaments.teams.queries.lineups import members_twice, with_members
from tournaments.web.visits import Visit

_LONG_LIST = 500


def order_for(
    preview: Preview, keep: Container[int] = (), update: Container[int] = (), **more: Any
) -> tuple[dict[str, Any], bytes]:
    """Return the arguments and the upload that add the previewed list."""
    positions = [line.position for line in preview.lines]
    arguments = {
        "length": len(positions),
        "keep": [position for position in positions if position in keep],
        "update": [position for position in positions if position in update],
        "updated": len(preview.updated(keep, update)),
    }
    entries = [asdict(entry) for entry in preview.found.entries]
    notes = list(map(translated, preview.lookalike_notes))
    return arguments | more, json.dumps([entries, notes]).encode()


@dataclass(frozen=True)
class _List:
    order: Order
    entries: Sequence[Entry]
    notes: list[str]

    @classmethod
    def of(cls, order: Order) -> "_List":
        entries, notes = json.loads(order.upload)
        return cls(
            order,
            [
                Entry(**each | {key: tuple(each.get(key, ())) for key in ("tags", "members")})
                for each in entries
            ],
            notes,
        )

    def ticked(self, name: str) -> set[int]:
        return set(self.order.arguments[name])

    def summary(self, tournament: Tournament, added: Sequence[Player]) -> dict[str, Any]:
        """What to tell the organizer."""
        updated = self.order.arguments["updated"]
        skipped = len(self.entries) - len(added) - updated
        entered = (
            ngettext("Added %(count)s team.", "Added %(count)s teams.", len(added))
            if tournament.has_teams
            else ngettext("Added %(count)s player.", "Added %(count)s players.", len(added))
        )
        counted = [
            (entered, len(added)),
            (ngettext("Updated %(count)s deck.", "Updated %(count)s decks.", updated), updated),
            (ngettext("Skipped %(count)s duplicate.", "Skipped %(count)s duplicates.", skipped), skipped),
        ]
        warnings = list(self.notes)
        if waitlisted := [player for player in added if player.status == Player.Status.WAITLISTED]:
            text = _("The event is full, so these are on the waitlist: %(names)s.")
            warnings.append(text % {"names": listed(waitlisted, 5)})
        if namesakes := players.namesakes_among(tournament, added):
            text = _("More than one player is called %(names)s. Give each a label, or remove the duplicate.")
            warnings.append(text % {"names": listed(namesakes, 5)})
        if twice := members_twice(tournament, added):
            text = _(
                "These names are now in more than one entry: %(names)s. "
                "Where that is one person, move them into their team from their own page."
            )
            warnings.append(text % {"names": listed(twice, 5)})
        success = " ".join(text % {"count": count} for text, count in counted if count)
        return {"id": tournament.pk, "success": success, "warnings": warnings}


def _announce(request: HttpRequest, summary: dict[str, Any]) -> None:
    messages.success(request, summary["success"])
    for warning in summary["warnings"]:
        messages.warning(request, warning)


def _is_long(order: Order) -> bool:
    return bool(order.arguments["length"] >= _LONG_LIST)


def _add(found: _List) -> dict[str, Any]:
    order = found.order
    keep, update = found.ticked("keep"), found.ticked("update")
    added = player_lists.add_list(order.account, order.event, found.entries, keep, update)
    return found.summary(order.event, added) | {"next_url": order.arguments["next_url"]}


def _show_added(visit: Visit, summary: dict[str, Any]) -> HttpResponse:
    _announce(visit.request, summary)
    return redirect(summary["next_url"])


ADD_LIST = Kind[Visit](
    "add_list",
    gettext_noop("Adding the players"),
    right=Right.RUN,
    writes=True,
    is_heavy=_is_long,
    prepare=_List.of,
    run=_add,
    show=_show_added,
)


def _add_names(order: Order) -> list[int]:
    names, division = json.loads(order.upload), order.arguments.get("division", "")
    return [player.pk for player in players.add_players(order.account, order.event, names, division)]


_ADD_NAMES = Kind[Visit](
    "add_names",
    gettext_noop("Adding the players"),
    right=Right.RUN,
    writes=True,
    is_heavy=_is_long,
    run=_add_names,
)


def add_names(
    actor: Account, tournament: Tournament, names: Sequence[str], division: str = ""
) -> list[Player]:
    """Add players by name, and wait for the job if it takes one."""
    # As an upload, so that anonymising deletes the names while they wait.
    order = Order(actor, tournament, {"length": len(names), "division": division}, json.dumps(names).encode())
    return list(
        with_members(
            tournament, tournament.players.filter(pk__in=result_of(_ADD_NAMES, order)).order_by("pk")
        )
    )


def _create(found: _List) -> Created:
    order = found.order
    name, settings = order.arguments["name"], order.arguments.get("settings")
    # A job that was queued before an upgrade names a preset instead.
    config = Config.from_json(settings) if settings else PRESETS[order.arguments["preset"]].config
    store = find_store(order.account, order.arguments.get("store"))
    tournament, added = player_lists.create_from_list(
        order.account, name, config, found.entries, found.ticked("keep"), store=store
    )
    return Created(tournament, found.summary(tournament, added))


def _show_created(request: HttpRequest, summary: dict[str, Any]) -> HttpResponse:
    _announce(request, summary)
    return redirect("staff:console", summary["id"])


CREATE_FROM_LIST = Kind[HttpRequest](
    "create_from_list",
    gettext_noop("Creating the event with its players"),
    for_organizers=True,
    writes=True,
    is_heavy=_is_long,
    prepare=_List.of,
    run=_create,
    show=_show_created,
)
