"""Every address of an event, from the routes themselves, so that a new page is searched too."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

_ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


def _routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def addresses(room, *, staff):
    """`staff` adds those that go by an id. An argument that is not known here is 1."""
    tournament = room.tournament
    known = {
        "event_id": [tournament.pk],
        "store_id": [tournament.store_id],
        "store_slug": [tournament.store.slug],
        "slug": [tournament.slug],
        "uid": list(tournament.players.order_by("pk").values_list("uid", flat=True)[:2]),
        "number": list(tournament.rounds.values_list("number", flat=True)),
        "table": [1, 2],
        "table_number": [1, 2],
        "layout": ["by-name", "by-table", "slips", "standings"],
        "change_id": list(tournament.changes.values_list("pk", flat=True).order_by("-pk")[:1]),
    }
    for route in _routes(get_resolver().url_patterns):
        names = _ARGUMENT.findall(route)
        if (staff or not {"event_id", "store_id"} & set(names)) and not route.endswith("openapi.json"):
            for values in product(*(known.get(name, [1]) for name in names)):
                yield _ARGUMENT.sub("{}", route).format(*values)


def crawl(client, room, *, staff=False, **query):
    return {address: client.get(address, query) for address in addresses(room, staff=staff)}


def content(response):
    """With its headers. A download can be read only once."""
    return str(response.headers) + response.getvalue().decode(errors="replace")
