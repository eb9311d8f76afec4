"""Who sits at a table, and what has been reported and ruled there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from django.utils.translation import gettext

from pairing import sides_at
from rulebook.config import Config
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import Match, Ruleset
from rulebook.seat_matches import by_seat, with_seats
from rulebook.snapshot import is_double_loss
from rulebook.teams import seat_letter
from tournaments.core.credentials import digest
from tournaments.divisions.queries.plans import stage_of
from tournaments.judging.queries.penalties import SeatPenalty, no_shows
from tournaments.models import Player, Pod, Report, Round, Seat, TeamMember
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
    members: Mapping[str, Sequence[TeamMember]] = field(default_factory=dict)  # By their team's UID.
    seat_penalties: Sequence[SeatPenalty] = ()
    team_seat: int = 0  # From 1, in what `at_seat` returns.
    team_match: Self | None = None  # There, the table that it is a seat of.

    @property
    def seat_ruleset(self) -> Ruleset | None:
        """The rules of each seat's match, if two teams play seat against seat here."""
        ruleset = RULESETS.get(self.config.ruleset)
        return ruleset.seat_ruleset if ruleset and len(self.seats) == 2 else None

    @property
    def ruleset(self) -> Ruleset:
        """The rules of the match that this is."""
        return (self.seat_ruleset if self.team_seat else None) or ruleset_for(self.config)

    def at_seat(self, seat: int) -> Self:
        """Return one seat's match as a table of its own, with its result, reports and penalties.

        Seat 0 stands for the whole table.
        """
        whole = self.team_match or self
        if not seat:
            return whole
        given = [penalty for penalty in whole.seat_penalties if penalty.seat in (seat, 0)]
        return replace(
            whole,
            games=[game for game in whole.games if game.team_seat == seat],
            reports=[report for report in whole.reports if report.team_seat == seat or report.stance],
            penalized=whole.penalized | {penalty.team for penalty in given if penalty.loses_match},
            game_losses=[penalty.team for penalty in given if not penalty.loses_match],
            team_seat=seat,
            team_match=whole,
        )

    def seen_by(self, member: TeamMember | None) -> Self:
        """Return the match that this member's phone reports: their seat's, or else the whole table's."""
        return self.at_seat(member.seat if member and self.seat_ruleset else 0)

    @cached_property
    def seat_matches(self) -> list[Self]:
        if self.team_seat or not self.seat_ruleset:
            return []
        return [self.at_seat(seat) for seat in ruleset_for(self.config).seats]

    @property
    def seats_have_begun(self) -> bool:
        """Whether any seat of a team match has a result or a report."""
        whole = self.at_seat(0)
        return by_seat(whole.games) or any(report.team_seat for report in whole.reports)

    @property
    def has_team_result(self) -> bool:
        """Whether a team match has a result that says nothing of its seats."""
        return bool(self.seat_ruleset and self.pod.source) and not by_seat(self.at_seat(0).games)

    @property
    def source(self) -> str:
        """Who decided its result, or blank. A seat cannot change one that was given to the team alone."""
        if not self.team_seat:
            return self.pod.source
        if self.team_seat in self.pod.reported_seats:
            return Pod.Source.PLAYERS
        return Pod.Source.STAFF if self.games or self.has_team_result else ""

    @property
    def disputed(self) -> bool:
        if self.team_seat and self.pod.disputed_seats:
            return self.team_seat in self.pod.disputed_seats
        return self.pod.disputed

    @property
    def unsettled_reports(self) -> list[Report]:
        """Its reports, less those on another seat's match that has its result."""
        settled = set() if self.team_seat else {game.team_seat for game in self.games} - {0}
        return [report for report in self.reports if report.team_seat not in settled]

    @property
    def letter(self) -> str:
        return seat_letter(self.team_seat) if self.team_seat else ""

    def playing_for(self, uid: str) -> Player | TeamMember:
        """Return who plays for this entry: in a seat's match, the member in that seat if there is one."""
        in_seat = (member for member in self.members.get(uid, ()) if member.seat == self.team_seat)
        return next(in_seat, None) or self.players[uid]

    def name_of(self, uid: str) -> str:
        return str(self.playing_for(uid))

    @cached_property
    def players(self) -> dict[str, Player]:
        """The players by UID, in seat order."""
        return {seat.player.uid: seat.player for seat in self.seats}

    @cached_property
    def stage(self) -> int:
        """The round's or, where cuts are played side by side, that of this table's division."""
        if not (self.config.divisions and self.round.pk and self.seats):
            return self.round.stage
        return stage_of(self.round, self.seats[0].player.division)

    @cached_property
    def match(self) -> Match:
        match = ruleset_for(self.config).match(self.config, self.round.number, self.stage, list(self.players))
        return replace(match, excused=self.penalized) if match.tally else match

    @property
    def seating(self) -> str:
        """A digest of who sits where.

        It changes when anyone moves, so that an earlier report cannot be misread.
        """
        return digest(" ".join(self.players))[:SEATING_LENGTH]

    @property
    def result(self) -> tuple[str, ...]:
        if self.team_seat:
            return tuple(uid for game in self.games for uid in game.winners)
        return tuple(seat.player.uid for seat in self.seats if seat.outcome in Seat.NAMED)

    @property
    def double_loss(self) -> bool:
        """Whether its result is one. If both have a match loss as well, that outranks it."""
        return is_double_loss(self.games) and bool(self.playing)

    @property
    def is_over(self) -> bool:
        """Whether it has a result, or nobody is left to play for one."""
        return bool(self.source) or (bool(self.seats) and not self.playing)

    def stands_as(self, games: Games) -> bool:
        """Return whether entering these games would change nothing."""
        if by_seat(games):
            return same_games(self.games, with_seats(self.games, games))
        is_decided = bool(self.result) or is_double_loss(self.games)
        return same_games(self.games, games) and is_decided and not self.pod.points

    def has_room_for(self, games: Games) -> bool:
        """Return whether these are seats' results that overrule no result and no dispute."""
        seats = ((self.at_seat(game.team_seat), game) for game in games)
        return by_seat(games) and all(
            same_games(seat.games, [game]) or not (seat.source or seat.disputed) for seat, game in seats
        )

    def games_after(self, entered: Games) -> Games:
        """Return the games that it has once these are entered. Seats' results that add up to them stay."""
        if by_seat(self.games) and self.stands_as(entered):
            return self.games
        return with_seats(self.games, entered)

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
