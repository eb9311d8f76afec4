"""A table's result, score and reports in words."""

from collections.abc import Sequence

from django.utils.translation import gettext

from rulebook.rulesets import RULESETS, ruleset_for
from tournaments.core.text import translated
from tournaments.models import Player, Report
from tournaments.results.queries.games import Games, games_of
from tournaments.results.queries.table_state import TableState


class TableText(TableState):
    @property
    def summary(self) -> str:
        """The result in words. A match loss outranks the games, as it does in the standings."""
        result = [uid for uid in self.result if uid not in self.penalized]
        if self.is_over and not result:
            return gettext("Nobody won")
        if len(result) == 1 < len(self.result):
            return gettext("%(name)s drew") % {"name": self.players[result[0]]}
        return self._result_text(result, self.games, intentional=self.pod.intentional_draw)

    @property
    def full_summary(self) -> str:
        """The summary with the sides, in a game that has them."""
        return f"{self.summary} {self.sides_note}".strip()

    @property
    def score(self) -> str:
        return self._score(self.result, self.games)

    def score_for(self, uid: str) -> str:
        return self._score([uid], self.games)

    @property
    def sides_note(self) -> str:
        """What `score` leaves out, such as "(as Corp)"."""
        return "" if self.penalized else self._sides_note(self.result, self.games)

    def sides_note_for(self, uid: str) -> str:
        return self._sides_note([uid], self.games)

    @property
    def claims(self) -> list[tuple[Player, str]]:
        """Who has reported what."""
        by_id = {player.pk: player for player in self.players.values()}
        return [(by_id[report.author_id], self.in_words(report)) for report in self.reports]

    def in_words(self, report: Report) -> str:
        return report.get_stance_display() if report.stance else self.describe(games_of(report))

    @property
    def game_labels(self) -> list[str]:
        """The columns of a slip, where each player plays every side."""
        ruleset = RULESETS.get(self.config.ruleset)
        return [gettext(side) for side in ruleset.sides] if ruleset and not self.sides else []

    def describe(self, games: Games, *, intentional: bool = False) -> str:
        result = ruleset_for(self.config).result(list(self.players), games)
        text = self._result_text(result, games, intentional=intentional)
        return f"{text} {self._sides_note(result, games)}".strip()

    def _result_text(self, result: Sequence[str], games: Games, *, intentional: bool) -> str:
        if not result:
            return ""
        names = ", ".join(self.players[uid].display_name for uid in result)
        if len(result) == 1:
            text = gettext("%(name)s won") % {"name": names}
        elif len(result) == len(self.seats):
            text = gettext("Intentional draw") if intentional else gettext("Draw")
        elif intentional:
            text = gettext("Intentional draw between %(names)s") % {"names": names}
        else:
            text = gettext("Draw between %(names)s") % {"names": names}
        return f"{text} {self._score(result, games)}".strip()

    def _sides_note(self, first: Sequence[str], games: Games) -> str:
        ruleset = RULESETS.get(self.config.ruleset)
        if not (ruleset and ruleset.sides and first and games) or (self.pod.walkover and games is self.games):
            return ""
        note = ruleset.sides_note(self.match, games, first[0], self.players[first[0]].display_name)
        return f"({translated(note)})" if note else ""

    def _score(self, first: Sequence[str], games: Games) -> str:
        ruleset, order = RULESETS.get(self.config.ruleset), sorted(self.players, key=lambda u: u not in first)
        if self.pod.points and games is self.games:
            stated = dict(zip(self.players, self.pod.points, strict=False))
            return "-".join(str(stated[uid]).replace("-", "−") for uid in order)
        return ruleset.score(order, games) if ruleset else ""
