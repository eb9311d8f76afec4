"""How tables can end, and rounds played out from those endings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rulebook.config import SWISS, Config
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Outcome, Pod
from scoring.sheets import Array, Mark, PlayedSheet, Seating
from scoring.swiss import games_of

Endings = Sequence[tuple[Pod, float]]  # A pod as it may finish, and how likely that is relative to the rest.

_MARKS = {outcome: Mark[outcome.name] for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)}


def endings_of(config: Config, number: int, pod: Pod, forfeits: frozenset[str] = frozenset()) -> Endings:
    """The game's usual reports. Those with the same result share its chance equally."""
    ruleset = ruleset_for(config)
    match = ruleset.match(config, number, SWISS, pod.players)
    *wins, draw = ruleset.outcome_chances(config, len(pod.players))
    chances = {uid: chance for uid, chance in zip(pod.players, wins, strict=False) if uid not in forfeits}
    reports = [r for r in ruleset.quick_reports(match) if r.winner is None or r.winner in chances]
    alike = Counter(report.winner for report in reports)
    endings = []
    for report in reports:
        games = ruleset.parse_report(match, report.shorthand)
        ended = replace(pod, games=games, result=ruleset.result(pod.players, games))
        endings.append((ended, (chances[report.winner] if report.winner else draw) / alike[report.winner]))
    # Game losses can rule out every ending that the settings give a chance.
    return endings if any(chance for _, chance in endings) else [(ended, 1) for ended, _ in endings]


class Tables:
    """The tables of one round, each with its endings."""

    def __init__(self, tables: Sequence[Endings]) -> None:
        self._seats = max((len(endings[0][0].players) for endings in tables), default=1) or 1
        self._endings = max(map(len, tables), default=1)
        # The mark, games won, games drawn and games; by table (the empty one last), ending and seat.
        facts = np.zeros((4, len(tables) + 1, self._endings, self._seats), dtype=np.int16)
        # A uniform number picks the ending whose index is how many of these it reaches.
        self._thresholds = np.ones((self._endings - 1, len(tables) + 1, 1))
        for table, endings in enumerate(tables):
            running = np.cumsum([chance for _, chance in endings])
            self._thresholds[: len(endings) - 1, table, 0] = running[:-1] / running[-1]
            for ending, (pod, _) in enumerate(endings):
                games = games_of(pod)
                for seat, uid in enumerate(pod.players):
                    won = games.count((uid,))
                    drawn = sum(uid in winners for winners in games) - won
                    facts[:, table, ending, seat] = (
                        _MARKS.get(pod.outcome(uid), Mark.NONE),
                        won,
                        drawn,
                        len(games),
                    )
        self._finished = facts[0, :, 0, :1] != Mark.NONE
        self._facts = facts.reshape(4, -1)

    @property
    def decided(self) -> bool:
        return self._endings == 1

    def play(
        self, seating: Seating, byes: Array, forfeits: Array, random: np.random.Generator, versions: int
    ) -> PlayedSheet:
        luck = random.random((len(self._finished), versions))
        endings = (luck >= self._thresholds).sum(axis=0) + self._endings * np.arange(len(luck))[:, None]
        at_table, won, drawn, games = self._facts.take(
            seating.by_player(endings * self._seats) + seating.seat, axis=1
        )
        finished = seating.by_player(self._finished)
        byes = byes & ~finished & ~forfeits
        return PlayedSheet(
            seating=seating,
            named=(at_table == Mark.WIN) | (at_table == Mark.DRAW),
            forfeits=forfeits,
            marks=at_table * ~forfeits + (byes * np.int16(Mark.BYE) + forfeits * np.int16(Mark.FORFEIT)),
            byes=byes,
            finished=finished,
            won=at_table == Mark.WIN,
            games_won=won,
            games_drawn=drawn,
            games=games,
        )
