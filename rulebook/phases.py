"""An event as an ordered list of phases: those that score, and then the playoff."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulebook.config import SWISS, SWISS_FORMAT, Advancement, Config, PhaseSettings
from rulebook.formats import FORMATS, PLAYOFF
from rulebook.formats.base import Format, Group
from rulebook.limits import MAX_STATED_POINTS
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.schedule import playoff_length
from rulebook.snapshot import Round, Tournament

POINTS_NEEDED = Param(
    "points",
    Kind.NUMBER,
    0,
    gettext_noop("Points needed"),
    minimum=-MAX_STATED_POINTS,
    maximum=MAX_STATED_POINTS,
)


@dataclass(frozen=True, slots=True)
class Phase:
    """A stretch of rounds with one format."""

    number: int  # From 1.
    format: Format
    first_round: int
    rounds: int  # For a playoff, the most that it can take.
    params: Values  # The format's own, checked and complete.
    advancement: Advancement | None = None  # Who goes on to the next phase. None for everyone.
    carries_points: bool = True  # From the phase before.
    has_advanced: bool = False  # Its rule has been applied.

    @property
    def last_round(self) -> int:
        return self.first_round + self.rounds - 1


def format_named(name: str) -> Format:
    """One that only a newer Podium knows is scored and paired as Swiss."""
    return FORMATS.get(name) or FORMATS[SWISS_FORMAT]


def phase_settings(config: Config) -> tuple[PhaseSettings, ...]:
    """The settings of each phase that scores, with lengths that add up to `n_rounds`."""
    *earlier, last = config.phase_settings or (PhaseSettings(),)
    fitted, left = [], config.n_rounds
    for settings in earlier:
        fitted.append(replace(settings, rounds=min(settings.rounds, left)))
        left -= fitted[-1].rounds
    return (*fitted, replace(last, rounds=left))


def has_more_than_swiss(config: Config) -> bool:
    """Whether its phases amount to more than rounds of Swiss with cuts between them."""
    return any(phase.format != SWISS_FORMAT or not phase.carries_points for phase in config.phase_settings)


def with_phases(config: Config, phases: Sequence[PhaseSettings]) -> Config:
    """The settings with these phases before the playoff. One plain Swiss phase is stored as none."""
    *earlier, last = phases
    # `n_rounds` gives the last one's length, and `top_cut` says who goes on from it.
    stored = (*earlier, replace(last, rounds=0, advancement=None, has_advanced=False, unplanned=False))
    return replace(
        config,
        n_rounds=sum(phase.rounds for phase in phases),
        phase_settings=() if stored == (PhaseSettings(),) else stored,
    )


def with_phase_length(config: Config, number: int, rounds: int) -> Config:
    phases = list(phase_settings(config))
    phases[number - 1] = replace(phases[number - 1], rounds=rounds)
    return with_phases(config, phases)


def scoring_phases(config: Config) -> tuple[Phase, ...]:
    phases: list[Phase] = []
    for number, settings in enumerate(phase_settings(config), 1):
        format_ = format_named(settings.format)
        first_round = phases[-1].last_round + 1 if phases else 1
        params = resolve(format_.params, settings.params)
        phases.append(
            Phase(
                number,
                format_,
                first_round,
                settings.rounds,
                params,
                settings.advancement,
                settings.carries_points,
                settings.has_advanced,
            )
        )
    if config.top_cut:
        phases[-1] = replace(phases[-1], advancement=Advancement(top=config.top_cut))
    return tuple(phases)


def phases_with_rounds(config: Config) -> tuple[Phase, ...]:
    """The scoring phases, less any that shortening the event has left with no round."""
    phases = scoring_phases(config)
    kept = [phase for phase in phases if phase.rounds]
    return (*kept[:-1], *(replace(last, advancement=phases[-1].advancement) for last in kept[-1:]))


def _playoff_phase(config: Config) -> Phase:
    number = len(phase_settings(config)) + 1
    return Phase(number, PLAYOFF, config.n_rounds + 1, playoff_length(config), {}, carries_points=False)


def phases_of(config: Config) -> tuple[Phase, ...]:
    """Every phase, the playoff included."""
    return (*scoring_phases(config), *([_playoff_phase(config)] if config.top_cut else []))


def phase_at(config: Config, number: int, stage: int = SWISS) -> Phase:
    """The phase that a round belongs to. One past the plan belongs to the last that has any rounds."""
    if stage != SWISS:
        return _playoff_phase(config)
    first, *later = scoring_phases(config)
    return next((phase for phase in reversed(later) if phase.rounds and phase.first_round <= number), first)


def rounds_in(tournament: Tournament, phase: Phase) -> tuple[Round, ...]:
    """Those that a scoring phase has had so far."""
    return tournament.swiss_rounds[phase.first_round - 1 : phase.last_round]


def open_phase_at(config: Config, number: int, stage: int = SWISS) -> Phase | None:
    """The round's phase, if that is one where nobody waits for rounds."""
    phase = phase_at(config, number, stage) if config.phase_settings else None
    return phase if phase and not phase.format.has_rounds else None


def has_open_play(config: Config) -> bool:
    return not all(format_named(phase.format).has_rounds for phase in config.phase_settings)


def groups_in(tournament: Tournament, phase: int) -> tuple[Group, ...]:
    """The groups of the phase with this number, or none before they are drawn."""
    seats = ((player.uid, seat) for player in tournament.players for seat in player.group_seats)
    return groups_from((uid, seat.group, seat.seat) for uid, seat in seats if seat.phase == phase)


def groups_from(seats: Iterable[tuple[str, int, int]]) -> tuple[Group, ...]:
    """The groups that these UIDs, group numbers and seat numbers make, whatever numbers a file has brought.

    Empty groups close up. So do the seats of a group that has one twice, or has more empty than taken.
    """
    numbered = defaultdict(list)
    for uid, group, seat in seats:
        numbered[group].append((seat, uid))
    return tuple(_by_seat(sorted(numbered[group])) for group in sorted(numbered))


def _by_seat(seats: Sequence[tuple[int, str]]) -> Group:
    taken, first, last = dict(seats), seats[0][0], seats[-1][0]
    if len(taken) < len(seats) or first < 1 or last > 2 * len(seats):
        return tuple(uid for _, uid in seats)
    return tuple(taken.get(seat, "") for seat in range(1, last + 1))
