"""A table's result, score and reports in words."""

from collections.abc import Sequence

from django.utils.translation import gettext

from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import DOUBLE_LOSS_LABEL
from rulebook.seat_matches import by_seat, games_at_seat
from rulebook.snapshot import Game, is_double_loss
from tournaments.core.text import translated
from tournaments.models import Player, Report, TeamMember
from tournaments.results.queries.games import Games, games_of
from tournaments.results.queries.table_numbers import TableNumbers


class TableText(TableNumbers):
    @property
    def summary(self) -> str:
        """The result in words. A match loss outranks the games, as it does in the standings."""
        if self.team_seat and self.has_team_result:
            return self.at_seat(0).summary
        if self.double_loss:
            return self.describe(self.games)
        result = [uid for uid in self.result if uid not in self.penalized]
        if self.is_over and not result:
            return gettext("Nobody won")
        if len(result) == 1 < len(self.result):
            return gettext("%(name)s drew") % {"name": self.name_of(result[0])}
        return self._result_text(result, self.games, intentional=self.pod.intentional_draw)

    @property
    def full_summary(self) -> str:
        """The summary with the sides, in a game that has them."""
        return f"{self.summary} {self.sides_note}".strip()

    @property
    def seats_summary(self) -> str:
        """The results of a team match's seats in words, or nothing if none has one."""
        return self.describe(self.games) if by_seat(self.games) else ""

    @property
    def score(self) -> str:
        return self._score(self.result, self.games)

    @property
    def score_in_seat_order(self) -> str:
        return self._score([], self.games)

    def score_for(self, uid: str) -> str:
        return self._score([uid], self.games)

    @property
    def sides_note(self) -> str:
        """What `score` leaves out, such as "(as Corp)"."""
        return "" if self.penalized else self._sides_note(self.result, self.games)

    def sides_note_for(self, uid: str) -> str:
        return self._sides_note([uid], self.games)

    @property
    def claims(self) -> list[tuple[Player | TeamMember, str]]:
        """Who has reported what."""
        uids = {player.pk: uid for uid, player in self.players.items()}
        return [
            (self.at_seat(report.team_seat).playing_for(uids[report.author_id]), self.in_words(report))
            for report in self.unsettled_reports
        ]

    def in_words(self, report: Report) -> str:
        return report.get_stance_display() if report.stance else self.describe(games_of(report))

    @property
    def game_labels(self) -> list[str]:
        """The columns of a slip, where each player plays every side."""
        ruleset = RULESETS.get(self.config.ruleset)
        return [gettext(side) for side in ruleset.sides] if ruleset and not self.sides else []

    def describe(self, games: Games, *, intentional: bool = False) -> str:
        if by_seat(games):
            return "; ".join(self.at_seat(game.team_seat)._describe_seat(game) for game in games)
        result = ruleset_for(self.config).result(list(self.players), games)
        text = self._result_text(result, games, intentional=intentional)
        return f"{text} {self._sides_note(result, games)}".strip()

    def _describe_seat(self, game: Game) -> str:
        text = self._result_text(game.winners, [game], intentional=False)
        return gettext("Seat %(seat)s: %(text)s") % {"seat": self.letter, "text": text}

    def _result_text(self, result: Sequence[str], games: Games, *, intentional: bool) -> str:
        if not result:
            return gettext(DOUBLE_LOSS_LABEL) if is_double_loss(games) else ""
        names = ", ".join(self.name_of(uid) for uid in result)
        if len(result) == 1:
            text = gettext("%(name)s won") % {"name": names}
        elif len(result) == len(self.seats):
            text = gettext("Intentional draw") if intentional else gettext("Draw")
        elif intentional:
            text = gettext("Intentional draw between %(names)s") % {"names": names}
        else:
            text = gettext("Draw between %(names)s") % {"names": names}
        if numbers := self.numbers_text(games):
            return f"{text} ({numbers})"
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
        if self.team_seat:
            return self.ruleset.score(order, games_at_seat(self.team_seat, order, games))
        return ruleset.score(order, games) if ruleset and ruleset.shows_score(self.match, games) else ""
