"""Anonymising, its preview and erasing, as background jobs where there is much to go through."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from rulebook.messages import gettext_noop
from rulebook.names import fold
from tournaments.core.access import Right, erasable_by
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Kind, Order
from tournaments.models import Change, Tournament
from tournaments.models.job import ERASING_A_PERSON
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.commands.erasing import erase_event
from tournaments.privacy.commands.erasing_people import erase_confirmed
from tournaments.privacy.queries.people import Entry, former_entries, retired_copies
from tournaments.privacy.queries.regulars import preview_erasing
from tournaments.privacy.queries.traces import Holder, Passage, preview_anonymising
from tournaments.regulars.queries.lookups import entries_of, find_person, find_regular
from tournaments.web.store_visits import StoreVisit
from tournaments.web.visits import Visit


def _stored_size(event: Tournament) -> int:
    return sizes.event_size(event) + sizes.history_size(event) + sizes.snapshots_size(event.snapshots.all())


def _has_much_to_search(order: Order) -> bool:
    return sum(map(_stored_size, (order.event, *retired_copies(order.event)))) >= sizes.BIG_TO_READ


def _entry(entry: Entry) -> dict[str, Any]:
    return {"uid": entry.uid, "name": str(entry), "is_present": entry.is_present}


def _holder(holder: Holder) -> dict[str, Any]:
    deleted_at = holder.event.deleted_at
    return {
        "event": holder.event.pk,
        "deleted_at": deleted_at and deleted_at.isoformat(),
        "places": holder.places,
    }


def _mention(passage: Passage) -> dict[str, Any]:
    return vars(passage.mention) | {"key": passage.mention.key, "found_in": passage.fields}


def _preview(order: Order) -> dict[str, Any]:
    preview = preview_anonymising(order.event, order.arguments["uid"])
    return {
        "entry": _entry(preview.entry),
        "alias": preview.alias,
        "is_team": preview.is_team,
        "names": preview.names,
        "other_entries": list(map(_entry, preview.other_entries)),
        "holders": list(map(_holder, preview.holders)),
        "mentions": list(map(_mention, preview.passages)),
        "similar_entries": list(map(_entry, preview.similar_entries)),
        "running_copies": [{"id": copy.pk, "name": str(copy)} for copy in preview.running_copies],
    }


def _show_preview(visit: Visit, preview: dict[str, Any]) -> HttpResponse:
    holders = [each | {"deleted_at": parse_datetime(each["deleted_at"] or "")} for each in preview["holders"]]
    return visit.render("privacy/anonymise.html", {"preview": preview | {"holders": holders}})


PREVIEW = Kind[Visit](
    "preview_anonymising",
    gettext_noop("Finding what anonymising would change"),
    right=Right.OWN,
    is_heavy=_has_much_to_search,
    run=_preview,
    show=_show_preview,
)


def _anonymise(order: Order) -> dict[str, Any]:
    player = anonymise_player(order.account, order.event, **order.arguments)
    return {"uid": player.uid, "name": player.name, "shown_as": str(player), "is_present": bool(player.pk)}


def _show_anonymised(visit: Visit, player: dict[str, Any]) -> HttpResponse:
    visit.say(_("They are now %(name)s. Their results stand.") % {"name": player["shown_as"]})
    return visit.go("player", player["uid"]) if player["is_present"] else visit.go("former-players")


ANONYMISE = Kind[Visit](
    "anonymise",
    gettext_noop("Anonymising the player"),
    right=Right.OWN,
    writes=True,
    is_heavy=_has_much_to_search,
    run=_anonymise,
    show=_show_anonymised,
)


def _show_former(visit: Visit, entries: list[dict[str, Any]]) -> HttpResponse:
    found = [entry for entry in entries if fold(visit.search) in fold(entry["name"])]
    return visit.render("privacy/former_players.html", {"page": visit.page_of(found, 100)})


FORMER_ENTRIES = Kind[Visit](
    "former_entries",
    gettext_noop("Finding the former entries"),
    right=Right.OWN,
    is_heavy=_has_much_to_search,
    run=lambda order: list(map(_entry, former_entries(order.event))),
    show=_show_former,
)


def _is_big_erasure(order: Order) -> bool:
    own = erasable_by(order.account).filter(pk=order.arguments["event_id"])
    return any(_stored_size(event) >= sizes.BIG_TO_READ for event in own)


def _show_erased(request: HttpRequest, result: None) -> HttpResponse:
    messages.success(request, _("The event is erased."))
    return redirect("home")


# Its job belongs to no event, or it would be erased with it.
ERASE = Kind[HttpRequest](
    "erase",
    gettext_noop("Erasing the event"),
    writes=True,
    is_heavy=_is_big_erasure,
    run=lambda order: erase_event(order.account, **order.arguments),
    show=_show_erased,
)


_MOST_CHANGES_AT_ONCE = 5000
_MOST_EVENTS_AT_ONCE = 5


def _has_much_of_person(order: Order) -> bool:
    """Return whether the store's history is long, or the person's own events are many or large."""
    store = order.required_store
    if Change.objects.filter(tournament__store=store)[_MOST_CHANGES_AT_ONCE:].exists():
        return True
    own = entries_of(find_person(store, order.arguments["uid"])).values("tournament")
    events = list(Tournament.with_deleted.filter(pk__in=own)[: _MOST_EVENTS_AT_ONCE + 1])
    return len(events) > _MOST_EVENTS_AT_ONCE or sum(map(_stored_size, events)) >= sizes.BIG_TO_READ


def _preview_erasing(order: Order) -> dict[str, Any]:
    preview = preview_erasing(find_regular(order.required_store, order.arguments["uid"]))
    return vars(preview) | {"mentions": list(map(_mention, preview.mentions))}


PREVIEW_ERASING = Kind[StoreVisit](
    "preview_erasing_person",
    gettext_noop("Finding what erasing would change"),
    right=Right.OWN,
    is_heavy=_has_much_of_person,
    run=_preview_erasing,
    show=lambda visit, preview: visit.render("privacy/erase_person.html", {"preview": preview}),
)


def _show_person_erased(visit: StoreVisit, alias: str) -> HttpResponse:
    visit.say(_("They are now %(name)s. Their results stand.") % {"name": alias})
    return visit.go("people")


# The typed name is checked before the job is made, so that the job does not hold it.
ERASE_PERSON = Kind[StoreVisit](
    ERASING_A_PERSON,
    gettext_noop("Erasing the person"),
    right=Right.OWN,
    in_steps=True,
    is_heavy=_has_much_of_person,
    run=lambda order: erase_confirmed(order.account, order.required_store, **order.arguments),
    show=_show_person_erased,
)
