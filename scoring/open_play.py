"""Standings where players have not all had the same rounds, because none were waited for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from rulebook.phases import scoring_phases
from rulebook.snapshot import Round
from scoring.explanation import ROUND, Section
from scoring.swiss import Swiss


def uncounted_games(config: Config, rounds: Sequence[Round]) -> dict[int, set[str]]:
    """By round number, the players whose game there is past their phase's cap."""
    uncounted = {}
    for phase in scoring_phases(config) if config.phase_settings else ():
        if cap := phase.format.counted_games(phase.params):
            games: Counter[str] = Counter()
            for round_ in (r for r in rounds if phase.first_round <= r.number <= phase.last_round):
                games.update(round_.outcomes.keys())
                uncounted[round_.number] = {uid for uid in round_.outcomes if games[uid] > cap}
    return uncounted


def cap_notes(config: Config, *, applies: bool) -> Iterator[Message]:
    for phase in scoring_phases(config) if config.phase_settings else ():
        if (cap := phase.format.counted_games(phase.params)) and applies:
            yield Message(
                gettext_noop("Games that count for each player: their first %(cap)s."), {"cap": cap}
            )
        elif cap:
            yield Message(gettext_noop("This scoring has no cap on games, so every game counts."))


def by_game(section: Section, swiss: Swiss, uid: str) -> Section:
    """The section with the player's games counted from 1, where it would give the numbers of rounds."""
    if not swiss.by_own_games or section.headers[:1] != (Message(ROUND),):
        return section
    own = (round_.number for round_ in swiss.rounds if uid in round_.outcomes)
    games = {str(number): str(game) for game, number in enumerate(own, 1)}
    lines = (
        (games.get(first, "") if isinstance(first, str) else first, *rest) for first, *rest in section.lines
    )
    return replace(
        section, headers=(Message(gettext_noop("Game no.")), *section.headers[1:]), lines=tuple(lines)
    )
