"""Phases and their groups, as the `podium` key holds them."""

from dataclasses import asdict, replace

from interchange.document import Node
from interchange.log.values import read_name
from rulebook.advancing import ADVANCEMENT_PARAMS, advancement_from
from rulebook.config import Advancement, PhaseSettings
from rulebook.formats import FORMATS
from rulebook.limits import MAX_PHASES, MAX_PLAYERS, MAX_ROUNDS
from rulebook.params import Values
from rulebook.snapshot import GroupSeat


def read_phases(node: Node) -> tuple[PhaseSettings, ...]:
    phases = list(map(_read_phase, node.entries(MAX_PHASES)))
    # Nothing follows the last one for its players to have gone on to.
    return (*phases[:-1], *(replace(last, advancement=None, has_advanced=False) for last in phases[-1:]))


def write_phases(phases: tuple[PhaseSettings, ...]) -> list[Values]:
    return list(map(asdict, phases))


def _read_phase(node: Node) -> PhaseSettings:
    """A format that only a newer Podium knows keeps its name and its parameters."""
    name = read_name(node.take("format"))
    params = node.optional("params", {})
    return PhaseSettings(
        format=name,
        rounds=node.optional("rounds", 0).integer(0, MAX_ROUNDS),
        params=params.params(FORMATS[name].params) if name in FORMATS else params.rest(),
        advancement=node.optional("advancement").unless_null(_read_advancement),
        carries_points=node.optional("carries_points", True).boolean(),
        has_advanced=node.optional("has_advanced", False).boolean(),
        unplanned=node.optional("unplanned", False).boolean(),
    )


def _read_advancement(node: Node) -> Advancement | None:
    return advancement_from(
        {param.name: node.optional(param.name, param.default).param(param) for param in ADVANCEMENT_PARAMS}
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
