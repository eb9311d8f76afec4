"""How many rounds the phases that keep a schedule will take, as the field is now."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from pairing.group_seats import with_latecomers
from pairing.schedules import is_open, with_length_of
from rulebook.config import Advancement, Config
from rulebook.messages import Message, RuleError
from rulebook.phases import groups_in, scoring_phases
from rulebook.snapshot import Tournament


class Forecast(NamedTuple):
    config: Config
    undrawn: frozenset[int] = frozenset()  # The numbers of the phases whose schedule is not drawn yet.
    unknown: frozenset[int] = frozenset()  # Those of them whose field cannot be told yet.
    refusal: Message | None = None  # Why the phase of the next round cannot be played.


def forecast(tournament: Tournament) -> Forecast:
    field: list[str] | None = [player.uid for player in tournament.active_players]
    undrawn, unknown, refusal = set[int](), set[int](), None
    for index in range(len(scoring_phases(tournament.config))):
        phase = scoring_phases(tournament.config)[index]  # An earlier one's length moves it.
        if phase.format.keeps_schedule and is_open(tournament, phase):
            is_drawn = bool(groups_in(tournament, phase.number))
            undrawn |= set() if is_drawn else {phase.number}
            try:
                if is_drawn:
                    config = with_length_of(tournament, phase, with_latecomers(tournament, phase))
                elif field and len(field) > 1:
                    groups = phase.format.draw_groups(phase.params, field, True, Random(0))
                    config = with_length_of(tournament, phase, groups)
                else:
                    config, unknown = tournament.config, unknown | {phase.number}
                tournament = replace(tournament, config=config)
            except RuleError as error:
                unknown.add(phase.number)
                refusal = refusal or (
                    error.message if phase.first_round <= len(tournament.rounds) + 1 else None
                )
        if field and phase.advancement and not phase.has_advanced:
            is_by_place = phase.advancement == Advancement(top=phase.advancement.top)
            field = field[: phase.advancement.top] if is_by_place else None
    return Forecast(tournament.config, frozenset(undrawn), frozenset(unknown), refusal)
