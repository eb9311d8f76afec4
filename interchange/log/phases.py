"""Phases and their groups, as the `podium` key holds them."""

from dataclasses import asdict

from interchange.document import Node
from rulebook.config import Advancement, PhaseSettings
from rulebook.formats import FORMATS
from rulebook.limits import MAX_PHASES, MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import gettext_noop
from rulebook.params import Values
from rulebook.phases import POINTS_NEEDED
from rulebook.snapshot import GroupSeat


def read_phases(node: Node) -> tuple[PhaseSettings, ...]:
    return tuple(map(_read_phase, node.entries(MAX_PHASES)))


def write_phases(phases: tuple[PhaseSettings, ...]) -> list[Values]:
    return list(map(asdict, phases))


def _read_phase(node: Node) -> PhaseSettings:
    name = node.take("format")
    if name.text() not in FORMATS:
        raise name.unexpected(gettext_noop("one of %(choices)s"), choices=", ".join(FORMATS))
    return PhaseSettings(
        format=name.text(),
        rounds=node.optional("rounds", 0).integer(0, MAX_ROUNDS),
        params=node.optional("params", {}).params(FORMATS[name.text()].params),
        advancement=node.optional("advancement").unless_null(_read_advancement),
        carries_points=node.optional("carries_points", True).boolean(),
    )


def _read_advancement(node: Node) -> Advancement:
    return Advancement(
        points=node.optional("points").unless_null(lambda points: points.param(POINTS_NEEDED)),
        top=node.optional("top").unless_null(lambda top: top.integer(1, MAX_PLAYERS)),
        keep_ties=node.optional("keep_ties", False).boolean(),
    )


def read_group_seats(node: Node) -> tuple[GroupSeat, ...]:
    """One for each phase: of two, the later stands."""
    seats = (
        GroupSeat(
            entry.take("phase").integer(1, MAX_PHASES),
            entry.take("group").integer(1, MAX_PLAYERS),
            entry.take("seat").integer(1, MAX_PLAYERS),
        )
        for entry in node.entries(MAX_PHASES)
    )
    return tuple(sorted({seat.phase: seat for seat in seats}.values()))


def write_group_seats(seats: tuple[GroupSeat, ...]) -> list[Values]:
    return [seat._asdict() for seat in seats]
