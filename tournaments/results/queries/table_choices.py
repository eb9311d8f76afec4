"""The results that a table can have, and parsing the one that was typed or tapped."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulebook import snapshot
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import QuickReport, games_lost
from rulebook.seat_matches import as_team_game, by_seat, games_at_seat
from rulebook.tallies import numbers_of
from tournaments.core.errors import MissingError
from tournaments.core.text import translated
from tournaments.models import Player, Report, TeamMember
from tournaments.results.queries.games import Games, games_of
from tournaments.results.queries.table_state import TableState

_REPORT = "report:"


@dataclass(frozen=True)
class Choice:
    shorthand: str
    winner: Player | None
    score: str
    intentional: bool
    note: str
    double_loss: bool = False


class TableChoices(TableState):
    @property
    def agreed(self) -> str:
        """The shorthand that confirms the reports, if they all say the same.

        It names one, or one for each seat, so that nobody confirms a report that came in after they looked.
        """
        complete = [r for r in self.unsettled_reports if r.games and not self.at_seat(r.team_seat).disputed]
        first = {report.team_seat: str(report.pk) for report in reversed(complete)}
        return _REPORT + ",".join(first[seat] for seat in sorted(first)) if first else ""

    @property
    def claims_to_accept(self) -> list[tuple[Player, str]]:
        """Who has reported a result, each with the shorthand that enters it."""
        authors = {player.pk: player for player in self.players.values()}
        return [
            (authors[report.author_id], f"{_REPORT}{report.pk}") for report in self.reports if report.games
        ]

    @property
    def draw_is_offered(self) -> bool:
        return bool(self.stances) and not (self.agreed or self.source or self.disputed)

    @property
    def allows_intentional_draw(self) -> bool:
        try:
            draw = ruleset_for(self.config).intentional_draw(self.match, self.playing)
        except RuleError:
            return False
        return self.allows(draw) and not (self.source or self.disputed or self.seats_have_begun)

    @property
    def has_several_games(self) -> bool:
        return bool(self._usual_results) and ruleset_for(self.config).has_several_games(self.match)

    @property
    def has_drawn_games(self) -> bool:
        """Whether a slip needs a box for them. A longer match can have some even if it cannot be drawn."""
        return not self._usual_results or self.match.draws or self.has_several_games

    @cached_property
    def games_to_lose(self) -> Counter[str]:
        """By UID, the games that game losses take. Those that no result has room for lapse."""
        owed = Counter(self.game_losses)
        while owed and not any(
            _counts_losses(self.played(self._games_of(choice)), owed) for choice in self._usual_results
        ):
            owed -= Counter(list(self.players))
        return owed

    @property
    def games_given_away(self) -> list[tuple[Player | TeamMember, int]]:
        tables = self.seat_matches or [self]
        return [
            (table.playing_for(uid), count) for table in tables for uid, count in table.games_to_lose.items()
        ]

    def played(self, games: Games) -> Games:
        """Return the games as they were played: in a seat's match, those behind the seat's result."""
        if self.team_seat and by_seat(games):
            return games_at_seat(self.team_seat, list(self.players), games)
        return games

    def of_seat(self, played: Games) -> Games:
        """Return the games that were played as the table holds them. This is the reverse of `played`."""
        if not (self.team_seat and played) or by_seat(played):
            return played
        self.ruleset.check_report(self.match, played)
        return [as_team_game(self.team_seat, list(self.players), played)]

    def allows(self, games: Games) -> bool:
        """Return whether these games count every game loss."""
        if by_seat(games) and not self.team_seat:
            return all(self.at_seat(game.team_seat).allows([game]) for game in games)
        return snapshot.is_double_loss(games) or _counts_losses(self.played(games), self.games_to_lose)

    @cached_property
    def _usual_results(self) -> list[Choice]:
        return [
            Choice(
                quick.shorthand,
                self.players.get(quick.winner or ""),
                quick.score,
                quick.intentional,
                translated(quick.note),
                quick.double_loss,
            )
            for quick in self._quick_reports()
        ]

    def _quick_reports(self) -> Sequence[QuickReport]:
        if self.team_seat:
            usual = (quick for quick in self.ruleset.quick_reports(self.match) if not quick.intentional)
            return [replace(quick, shorthand=f"{self.letter}{quick.shorthand}") for quick in usual]
        ruleset = RULESETS.get(self.config.ruleset)
        return ruleset.quick_reports(self.match) if ruleset and len(self.seats) > 1 else ()

    def _games_of(self, choice: Choice) -> Games:
        return ruleset_for(self.config).parse_report(self.match, choice.shorthand)

    @cached_property
    def choices(self) -> list[Choice]:
        """The usual results that the table's penalties leave possible."""
        return [
            choice
            for choice in self._usual_results
            if (choice.winner.uid not in self.penalized if choice.winner else len(self.playing) > 1)
            and (not self.game_losses or self.allows(self._games_of(choice)))
        ]

    @property
    def draws(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.winner is None and not choice.double_loss]

    @property
    def double_loss_choice(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.double_loss), None)

    @property
    def choices_in_seat_order(self) -> list[Choice]:
        """For two players: from the first's clearest win, through the draws, to the second's."""
        first, second = ([c for c in self.choices if c.winner is player] for player in self.players.values())
        return [*first, *self.draws, *reversed(second)]

    def parse(self, shorthand: str) -> Games:
        """Return the games that a typed or tapped result stands for."""
        if shorthand.startswith(_REPORT):
            ids = shorthand.removeprefix(_REPORT).split(",", ruleset_for(self.config).team_size - 1)
            return [game for report_id in ids for game in self._games_of_report(report_id)]
        return self.less_penalized(ruleset_for(self.config).parse_report(self.match, shorthand))

    def less_penalized(self, games: Games) -> Games:
        """Return the games with any draw of everyone narrowed to those who have no match loss."""
        playing, everyone = self.playing, tuple(self.players)
        return [
            snapshot.Game(playing)
            if playing != everyone and game.winners == everyone and len(playing) > 1 and not numbers_of(game)
            else game
            for game in games
        ]

    def means_intentional_draw(self, shorthand: str) -> bool:
        return shorthand.strip().lower() in (
            "id",
            *(draw.shorthand for draw in self.draws if draw.intentional),
        )

    def _games_of_report(self, report_id: str) -> Games:
        reports = Report.objects.filter(pod__uid=self.pod.uid, author__tournament=self.round.tournament_id)
        report = reports.filter(pk=report_id[:18]).first() if report_id.isdecimal() else None
        if report is None:
            raise MissingError(
                "no_such_report", gettext_noop("That report is gone. Look at the table again.")
            )
        return games_of(report)


def _counts_losses(games: Games, owed: Counter[str]) -> bool:
    return all(games_lost(uid, games) >= count for uid, count in owed.items())
