"""Who sits at a table, and what has been reported and ruled there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.utils.translation import gettext

from pairing import sides_at
from rulebook.config import Config
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import Match
from tournaments.core.credentials import digest
from tournaments.judging.queries.penalties import no_shows
from tournaments.models import Player, Pod, Report, Round, Seat
from tournaments.results.queries.games import Games, same_games

SEATING_LENGTH = 12


@dataclass(frozen=True)
class TableState:
    pod: Pod
    round: Round
    config: Config
    seats: Sequence[Seat]
    games: Games
    reports: Sequence[Report]  # The open ones.
    penalized: frozenset[str]  # UIDs with a match loss.
    game_losses: Sequence[str] = ()  # A UID for each game that a judge has given to the opponent.

    @cached_property
    def players(self) -> dict[str, Player]:
        """The players by UID, in seat order."""
        return {seat.player.uid: seat.player for seat in self.seats}

    @cached_property
    def match(self) -> Match:
        return ruleset_for(self.config).match(
            self.config, self.round.number, self.round.stage, list(self.players)
        )

    @property
    def seating(self) -> str:
        """A digest of who sits where.

        It changes when anyone moves, so that an earlier report cannot be misread.
        """
        return digest(" ".join(self.players))[:SEATING_LENGTH]

    @property
    def result(self) -> tuple[str, ...]:
        return tuple(seat.player.uid for seat in self.seats if seat.outcome in Seat.NAMED)

    @property
    def is_over(self) -> bool:
        """Whether it has a result, or nobody is left to play for one."""
        return bool(self.pod.source) or (bool(self.seats) and not self.playing)

    def stands_as(self, games: Games) -> bool:
        """Return whether entering these games would change nothing."""
        return same_games(self.games, games) and not self.pod.points

    @property
    def has_pin(self) -> bool:
        return any(player.pinned_table for player in self.players.values())

    @property
    def stances(self) -> dict[str, str]:
        """By UID, the answers to an intentional draw. Those with a match loss have no say."""
        answers = {report.author_id: report.stance for report in self.reports if report.stance}
        return {uid: answers[self.players[uid].pk] for uid in self.playing if self.players[uid].pk in answers}

    @property
    def undecided(self) -> list[Player]:
        """The players whose answer an intentional draw still needs."""
        stances = self.stances
        return [self.players[uid] for uid in self.playing if uid not in stances]

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(uid for uid in self.players if uid not in self.penalized)

    @cached_property
    def with_no_shows(self) -> Self:
        """The table without its no-shows' match losses.

        A no-show may be a mistake, so staff can give them the result.
        """
        absent = no_shows(self.players.values(), self.round.number) if self.penalized else set()
        return replace(self, penalized=self.penalized - absent) if absent else self

    @cached_property
    def sides(self) -> dict[str, str]:
        """Each player's side by UID, where seats are sides. A reported game overrides the seats."""
        sides = [gettext(side) for side in sides_at(self.config, self.round.stage)]
        reported = self.games[0].first_side if self.games else None
        if sides and not reported and self.match.sides_open:
            return {}
        return dict(zip(sorted(self.players, key=lambda uid: uid != reported), sides, strict=False))

    @property
    def chooser(self) -> Player | None:
        """Who picks a side, while that is open."""
        is_open = self.config.ruleset in RULESETS and not self.games and self.match.sides_open
        return self.seats[0].player if is_open and self.seats else None
