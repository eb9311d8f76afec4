"""The scores or places at a table: those of its result, and how its reports differ."""

from functools import cached_property

from django.utils.translation import gettext

from rulebook.rulesets import RULESETS
from rulebook.snapshot import Game
from rulebook.tallies import Tally, numbers_in_words, numbers_of, signed
from tournaments.core.text import listed
from tournaments.results.queries.games import Games, games_of
from tournaments.results.queries.table_state import TableState


def ordinal(place: int) -> str:
    ordinals = {1: gettext("1st"), 2: gettext("2nd"), 3: gettext("3rd")}
    return ordinals.get(place) or gettext("%(place)sth") % {"place": place}


def score_or_place(score: int | None, place: int | None) -> str:
    return signed(score) if score is not None else ordinal(place) if place else ""


class TableNumbers(TableState):
    @cached_property
    def tally(self) -> Tally | None:
        """What each seat reports, where that is a number and there is a game to report."""
        ruleset = RULESETS.get(self.config.ruleset)
        return ruleset.tally(self.config) if ruleset and len(self.seats) > 1 else None

    def number_for(self, uid: str) -> str:
        """Return a player's score or place in the result, as a page shows it."""
        return _number_text(self.games[0], uid) if len(self.games) == 1 else ""

    def numbers_text(self, games: Games) -> str:
        """Return everyone's score or place in words, best first, or nothing if the games have neither."""
        if len(games) != 1 or not numbers_of(games[0]):
            return ""
        return numbers_in_words(games[0], {uid: self.name_of(uid) for uid in self.players})

    @property
    def differences(self) -> str:
        """Whose numbers the reports disagree on, with each version."""
        games = [game for report in self.reports for game in games_of(report) if numbers_of(game)]
        told = {uid: dict.fromkeys(_number_text(game, uid) or "–" for game in games) for uid in self.players}
        return listed([f"{self.name_of(u)} ({' / '.join(own)})" for u, own in told.items() if len(own) > 1])

    @property
    def latest_game(self) -> Game | None:
        """What a correction starts from: the result, or else the last report."""
        reported = [game for report in self.reports for game in games_of(report)]
        return self.games[0] if self.games else reported[-1] if reported else None


def _number_text(game: Game, uid: str) -> str:
    return score_or_place(game.scores.get(uid), game.places.get(uid))
