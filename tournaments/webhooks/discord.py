"""A payload as the texts of Discord messages."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from interchange.text import one_line
from tournaments.models import Delivery, Mark
from tournaments.webhooks.payloads import Payload

LIMIT = 2000

# Styles, spoilers, quotes, headings, lists, links, mentions and emoji codes.
_MARKUP = re.compile(r"[\\*_~`|<>#\-\[\]()@:]")
_UNBREAKABLE = re.compile(r"\\?.")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def length(text: str) -> int:
    """Count the text in UTF-16 units, which is the strictest way."""
    return len(text.encode("utf-16-le")) // 2


def texts(topic: str, payload: Payload) -> list[str]:
    """Return the payload as messages.

    They are split between lines, and within one only if it is too long by itself.
    """
    lines = (piece for line in _WRITERS[topic](payload) for piece in _packed(_UNBREAKABLE.findall(line), ""))
    return list(_packed(lines, "\n"))


def _packed(items: Iterable[str], separator: str) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for item in items:
        if held and size + length(item) > LIMIT:
            yield separator.join(held)
            held, size = [], 0
        held.append(item)
        size += length(item) + len(separator)
    if held:
        yield separator.join(held)


def _heading(payload: Payload, template: str) -> str:
    title = template % {"round": payload.get("round", {}).get("title")}
    return f"**{escaped(payload['event']['name'])} · {escaped(title)}**"


def _table(table: Payload) -> str:
    return "**" + _("Table %(number)s") % {"number": table["table"]} + "**"


def _names(players: Iterable[Payload]) -> str:
    return " · ".join(escaped(p["name"]) + (f" ({p['side']})" if p.get("side") else "") for p in players)


def _pairings(payload: Payload) -> Iterator[str]:
    headings = {
        "published": _("%(round)s: pairings"),
        "changed": _("%(round)s: changed pairings"),
        "withdrawn": _("%(round)s: the pairings were withdrawn"),
    }
    # In open play, every message is about a pod or two that start or go.
    yield _heading(payload, headings["published" if payload["round"].get("open_play") else payload["status"]])
    tables = {table["table"]: table for table in payload["tables"]}
    for number in tables if payload["status"] == "published" else payload["changed_tables"]:
        names = _names(tables[number]["players"]) if number in tables else _("No longer in use")
        yield f"{_table({'table': number})} {names}"
    for player in payload["unseated"]:
        yield f"**{Mark.Kind(player['reason']).label}** {escaped(player['name'])}"
    if url := payload["event"]["url"]:
        yield f"<{url}>"


def _phase(payload: Payload) -> Iterator[str]:
    title = _("Round %(number)s") % payload["round"]
    yield f"**{escaped(payload['event']['name'])} · {escaped(title)} · {escaped(payload['phase']['label'])}**"
    if payload["went_on"]:
        yield "**" + _("Going on") + f"** {_names(payload['went_on'])}"
    for group in payload["groups"]:
        yield f"**{escaped(group['title'])}** {_names(group['players'])}"
    if not (payload["went_on"] or payload["groups"]):
        yield _("The cut or the groups were taken back.")


def _results(payload: Payload) -> Iterator[str]:
    yield _heading(payload, _("%(round)s: results"))
    for table in payload["tables"]:
        summary = escaped(table["summary"] or _("Result cleared"))
        yield f"{_table(table)} {summary} — {_names(table['players'])}"


def _standings(payload: Payload) -> Iterator[str]:
    yield _heading(payload, _("Final standings") if payload["final"] else _("%(round)s: standings"))
    for division in payload.get("divisions") or [payload | {"name": None}]:
        if division["name"]:
            yield f"__{escaped(division['name'])}__"
        if division.get("has_winner") is False:
            yield _("The playoff ended with no winner.")
        yield from _rows([row for row in payload["standings"] if row.get("division") == division["name"]])


def _rows(standings: list[Payload]) -> Iterator[str]:
    for out_after, rows in groupby(standings, key=lambda row: row.get("out_after")):
        if out_after:
            yield _("Out after round %(number)s") % {"number": out_after}
        for row in rows:
            yield f"**{row['rank']}** {escaped(row['name'])} · {row['points_text']} ({row['record']})"


def _test(payload: Payload) -> Iterator[str]:
    yield _heading(payload, _("This is a test from Podium."))


_WRITERS = {
    Delivery.Topic.PAIRINGS.value: _pairings,
    Delivery.Topic.PHASE.value: _phase,
    Delivery.Topic.RESULTS.value: _results,
    Delivery.Topic.STANDINGS.value: _standings,
    Delivery.Topic.TEST.value: _test,
}
