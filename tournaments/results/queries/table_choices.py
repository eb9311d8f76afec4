"""The results that a table can have, and parsing the one that was typed or tapped."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rulebook import snapshot
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import games_lost
from tournaments.core.errors import MissingError
from tournaments.core.text import translated
from tournaments.models import Player, Report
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


class TableChoices(TableState):
    @property
    def agreed(self) -> str:
        """The shorthand that confirms the reports, if they all say the same.

        It names one, so that nobody confirms a report that came in after they looked.
        """
        complete = [report for report in self.reports if report.games]
        return f"{_REPORT}{complete[0].pk}" if complete and not self.pod.disputed else ""

    @property
    def draw_is_offered(self) -> bool:
        return bool(self.stances) and not (self.agreed or self.pod.source or self.pod.disputed)

    @property
    def allows_intentional_draw(self) -> bool:
        try:
            draw = ruleset_for(self.config).intentional_draw(self.match, self.playing)
        except RuleError:
            return False
        return self.allows(draw) and not (self.pod.source or self.pod.disputed)

    @property
    def has_several_games(self) -> bool:
        return bool(self._usual_results) and ruleset_for(self.config).has_several_games(self.match)

    @cached_property
    def games_to_lose(self) -> Counter[str]:
        """By UID, the games that game losses take. Those that no result has room for lapse."""
        owed = Counter(self.game_losses)
        while owed and not any(
            _counts_losses(self._games_of(choice), owed) for choice in self._usual_results
        ):
            owed -= Counter(list(self.players))
        return owed

    @property
    def games_given_away(self) -> list[tuple[Player, int]]:
        return [(self.players[uid], count) for uid, count in self.games_to_lose.items()]

    def allows(self, games: Games) -> bool:
        """Return whether these games count every game loss."""
        return _counts_losses(games, self.games_to_lose)

    @cached_property
    def _usual_results(self) -> list[Choice]:
        ruleset = RULESETS.get(self.config.ruleset)
        return [
            Choice(
                quick.shorthand,
                self.players.get(quick.winner or ""),
                quick.score,
                quick.intentional,
                translated(quick.note),
            )
            for quick in (ruleset.quick_reports(self.match) if ruleset and len(self.seats) > 1 else ())
        ]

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
        return [choice for choice in self.choices if choice.winner is None]

    def parse(self, shorthand: str) -> Games:
        """Return the games that a typed or tapped result stands for."""
        if shorthand.startswith(_REPORT):
            return self._games_of_report(shorthand.removeprefix(_REPORT))
        return self.less_penalized(ruleset_for(self.config).parse_report(self.match, shorthand))

    def less_penalized(self, games: Games) -> Games:
        """Return the games with any draw of everyone narrowed to those who have no match loss."""
        playing, everyone = self.playing, tuple(self.players)
        return [
            snapshot.Game(playing)
            if playing != everyone and game.winners == everyone and len(playing) > 1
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
