"""The top-level `podium` key, which holds the snapshot's fields that the format has no place for."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum
from functools import partial
from typing import Any

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log.divisions import read_division_name, read_divisions, write_divisions
from interchange.log.members import read_members, write_members
from interchange.log.phases import read_group_seats, read_phases, write_group_seats, write_phases
from interchange.log.seat_matches import read_seat_matches, write_seat_matches
from interchange.log.tallies import read_places, write_pairs
from interchange.log.values import MAX_LABEL, MAX_SEATS, read_name, read_uid
from interchange.log.versions import NEWEST
from rulebook.config import TOGETHER
from rulebook.cuts import CUT_FORMAT, THIRD_PLACE
from rulebook.divisions import DIVISION_PAIRING
from rulebook.limits import MAX_CUT, MAX_PLAYERS, MAX_ROUNDS, MAX_STATED_POINTS, MAX_TABLE_NUMBER
from rulebook.messages import gettext_noop
from rulebook.options import OPTIONS, ROUND_MINUTES
from rulebook.params import Values
from rulebook.rulesets import RULESETS
from rulebook.rulesets.any_duel import NO_WINNER
from rulebook.rulesets.any_pod import ANY_TABLE_REPORT
from rulebook.snapshot import MAX_NOTE, Penalty, PenaltyKind, Record, SettledTie, Status

KEY = "podium"


@dataclass(frozen=True, slots=True)
class Field:
    read: Callable[[Node], Any]
    default: Any = None  # Left out of the file.
    private: bool = False  # Left out of a public export.
    write: Callable[[Any], Any] = lambda value: value


Fields = Mapping[str, Field]


def _date(node: Node) -> str:
    try:
        return date.fromisoformat(node.text()).isoformat()
    except ValueError:
        raise node.unexpected(gettext_noop("a date such as 2026-08-21")) from None


def _member(choices: type[StrEnum], node: Node) -> StrEnum:
    if node.value not in list(choices):
        raise node.unexpected(gettext_noop("one of %(choices)s"), choices=", ".join(choices))
    return choices(node.value)


def _uids(node: Node) -> tuple[str, ...]:
    return tuple(map(read_uid, node.entries(MAX_PLAYERS)))


def _match_params(node: Node) -> Values:
    return node.params(param for ruleset in RULESETS.values() for param in ruleset.match_params)


def _details(node: Node) -> Values:
    return node.params(param for ruleset in RULESETS.values() for param in ruleset.player_params)


def _points(node: Node) -> int:
    return node.integer(-MAX_STATED_POINTS, MAX_STATED_POINTS)


_PENALTY: Fields = {
    "infraction": Field(read_name, ""),
    "note": Field(lambda node: node.text(MAX_NOTE), ""),
    "judge": Field(read_name, ""),
    # A loss can be set for the round after the latest, even if that is never played.
    "round_number": Field(lambda node: node.integer(1, MAX_ROUNDS + 1)),
    "table": Field(Node.integer),
    "forfeit": Field(Node.boolean, False),
    "status_before": Field(partial(_member, Status)),
    "member_uid": Field(read_uid, ""),
}


def _read_penalty(node: Node) -> Penalty:
    kind = PenaltyKind(_member(PenaltyKind, node.take("kind")))
    return Penalty(kind, **_take(node, _PENALTY, ()), extra=node.rest())


def _write_penalty(penalty: Penalty) -> Values:
    values = {name: getattr(penalty, name) for name in _PENALTY}
    told = {name: value for name, value in values.items() if value != _PENALTY[name].default}
    return _merged({"kind": penalty.kind, **told}, penalty.extra)


def _read_record(node: Node) -> Record:
    players, author = node.take("players"), node.optional("author", "")
    uids = {name: read_uid(players.take(name)) for name in list(players.rest())}
    return Record(node.take("text").text(), uids, read_uid(author) if author.value != "" else "")


def _read_tie(node: Node) -> SettledTie:
    return SettledTie(
        node.take("round_number").integer(1, MAX_ROUNDS),
        tuple(map(_uids, node.take("groups").entries(MAX_PLAYERS))),
        node.optional("by_lot", False).boolean(),
    )


# A line here is all it takes for the snapshot's field of that name to be written and read back.
EVENT: Fields = {
    "name": Field(read_name, ""),
    "date": Field(_date),
    "seeds": Field(_uids, ()),
    "finished": Field(Node.boolean, False),
    "simulated": Field(Node.boolean, False),
    "host": Field(read_name, ""),
    "location": Field(read_name, ""),
    "level": Field(read_name, ""),
    "settled_ties": Field(
        lambda node: tuple(map(_read_tie, node.entries(MAX_PLAYERS))),
        (),
        write=lambda ties: list(map(SettledTie.to_json, ties)),
    ),
    "named_winner": Field(read_uid, ""),
    "also_named": Field(_uids, ()),
}
CONFIG: Fields = {
    "options": Field(lambda node: node.params(OPTIONS.values()), {}),
    "pairing_defaults": Field(Node.rest, {}),
    "match_defaults": Field(_match_params, {}),
    "phase_settings": Field(read_phases, (), write=write_phases),
    "divisions": Field(read_divisions, (), write=write_divisions),
    "division_pairing": Field(lambda node: node.param(DIVISION_PAIRING), TOGETHER),
}
ROUND_SETTINGS: Fields = {
    "minutes": Field(lambda node: node.param(ROUND_MINUTES)),
}
PLAYER: Fields = {
    "label": Field(lambda node: node.text(MAX_LABEL), ""),
    "commander": Field(read_name, ""),
    "archetype": Field(read_name, ""),
    "division": Field(read_division_name, ""),
    "details": Field(_details, {}),
    "adjustment": Field(_points, 0),
    "adjustment_reason": Field(read_name, ""),
    "awarded_byes": Field(lambda node: node.integer(0, MAX_ROUNDS), 0),
    "cut_after": Field(lambda node: node.integer(1, MAX_ROUNDS)),
    "group_seats": Field(read_group_seats, (), write=write_group_seats),
    "tags": Field(lambda node: tuple(map(read_name, node.entries())), (), private=True),
    "pinned_table": Field(lambda node: node.integer(1, MAX_TABLE_NUMBER), private=True),
    "penalties": Field(
        lambda node: tuple(map(_read_penalty, node.entries())),
        (),
        private=True,
        write=lambda penalties: list(map(_write_penalty, penalties)),
    ),
}
SEED: Fields = {"starting_seed": Field(lambda node: node.integer(1, MAX_PLAYERS))}
ROUND: Fields = {
    "sitting_out": Field(_uids, ()),
    "rerolls": Field(Node.integer, 0),
    "edited": Field(Node.boolean, False),
}
POD: Fields = {
    "intentional_draw": Field(Node.boolean, False),
    "walkover": Field(Node.boolean, False),
    "points": Field(lambda node: tuple(map(_points, node.entries(MAX_SEATS))), ()),
    "records": Field(
        lambda node: tuple(map(_read_record, node.entries())),
        (),
        private=True,
        write=lambda records: list(map(asdict, records)),
    ),
}
GAME: Fields = {
    "first_side": Field(read_uid),
    "timed": Field(Node.boolean, False),
    "places": Field(read_places, {}, write=write_pairs),
}
GAMES: Fields = {  # Reads all of a pod's at once, by number.
    "games": Field(lambda node: {key: _take(node.take(key), GAME, ()) for key in list(node.rest())}),
}

# These are written only where the standard fields have to say something else.
PLANNED: Fields = {"n_rounds": Field(lambda node: node.integer(0, MAX_ROUNDS))}
STATUS: Fields = {"status": Field(partial(_member, Status))}
WHEN_PAIRED: Fields = {"dropped": Field(_uids), "disabled": Field(_uids)}
DOUBLE_LOSSES: Fields = {"double_losses": Field(_uids, ()), "penalized": Field(_uids, ())}
LOGIC: Fields = {"logic": Field(read_name)}
RULESET: Fields = {"ruleset": Field(read_name)}
MATCH_PARAMS: Fields = {"ruleset_params": Field(_match_params)}
SEAT_MATCHES: Fields = {"seat_matches": Field(read_seat_matches, (), write=write_seat_matches)}
CUT: Fields = {"top_cut": Field(lambda node: node.integer(2, MAX_CUT))}
# What a division with no cut of its own plays, where the standard field has the largest division's.
SHARED_CUT: Fields = {"shared_cut": Field(lambda node: node.integer(0, MAX_CUT))}
STAGE: Fields = {"stage": Field(lambda node: node.integer(2, MAX_CUT))}
KIND_OF_CUT: Fields = {
    CUT_FORMAT.name: Field(lambda node: node.param(CUT_FORMAT)),
    THIRD_PLACE.name: Field(lambda node: node.param(THIRD_PLACE)),
    NO_WINNER.name: Field(lambda node: node.param(NO_WINNER)),
    ANY_TABLE_REPORT.name: Field(lambda node: node.param(ANY_TABLE_REPORT)),
}
SOURCE: Fields = {"source": Field(Node.rest, {})}


def team(used_uids: set[str]) -> Fields:
    """A team's fields. No member may have a UID that the file has used already."""
    return {"members": Field(partial(read_members, used_uids=used_uids), (), write=write_members)}


class OwnKeyReader:
    """Hands out the fields at a path inside the key, and keeps whatever nobody asks for."""

    def __init__(self, root: Node, warnings: Warnings) -> None:
        self._node = root.optional(KEY, {})
        value = self._node.value
        stated = value.get("version") if type(value) is dict else None
        # Some programs write every number with a point.
        self.present = type(stated) is int or (type(stated) is float and stated.is_integer())
        if not self.present:
            # Another program's key of the same name has to make way for ours.
            self._node.value = {} if value == {} else {"displaced": value}
        elif (version := self._node.take("version").integer()) > NEWEST:
            warnings.add(
                gettext_noop(
                    "podium.version: a newer Podium wrote this file (%(version)s). "
                    "What this one does not know is kept, but not used."
                ),
                version=version,
            )

    def take(self, fields: Fields, *path: str) -> dict[str, Any]:
        return _take(self._node, fields, path)

    def unknown(self) -> Values:
        return {KEY: self._node.value} if self._node.value else {}


def _take(node: Node, fields: Fields, path: tuple[str, ...]) -> dict[str, Any]:
    keys = node.rest()
    if not path:
        found = {name: node.optional(name) for name in fields if name in keys}
        return {name: fields[name].read(child) for name, child in found.items() if child.value is not None}
    if path[0] not in keys:
        return {}
    child = node.optional(path[0], {})
    values = _take(child, fields, path[1:])
    if child.value:
        keys[path[0]] = child.value
    return values


class OwnKeyWriter:
    def __init__(self, unknown: Values, public: bool, version: int) -> None:
        self._public = public
        # A newer Podium may have put something private among the unknown keys.
        self._unknown = {} if public else unknown
        self._written: dict[str, Any] = {"version": version}

    def put(self, fields: Fields, owner: object, *path: str) -> None:
        self.put_values(fields, {name: getattr(owner, name) for name in fields}, *path)

    def put_values(self, fields: Fields, values: Values, *path: str) -> None:
        for name, value in values.items():
            if value != fields[name].default and not (self._public and fields[name].private):
                section = self._written
                for key in path:
                    section = section.setdefault(key, {})
                section[name] = fields[name].write(value)

    def value(self) -> Values:
        return _merged(self._written, self._unknown)


def _merged(written: Values, unknown: Values) -> dict[str, Any]:
    merged = dict(written)
    for key, value in unknown.items():
        both = isinstance(value, dict) and isinstance(written.get(key), dict)
        merged[key] = _merged(written[key], value) if both else written.get(key, value)
    return merged
