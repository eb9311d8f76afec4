"""Magic trios: A plays A, B plays B and C plays C, and the team with more wins takes the round."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param
from rulebook.rulesets.base import Match, QuickReport, games_won
from rulebook.rulesets.mtg import INTENTIONAL_DRAW, Mtg1v1
from rulebook.rulesets.two_headed_giant import TwoHeadedGiant
from rulebook.seat_matches import as_team_game, by_seat, games_at_seat
from rulebook.snapshot import Game
from rulebook.teams import seat_letter

_TEAM_SCORE = re.compile(r"id|\d\W*\d(\W*\d)?", re.ASCII)
_LETTER = re.compile(r"([abc])")
_BETWEEN_SEATS = re.compile(r"[\s,;/|]+")
_NO_RESULT = ("-", "–", "x", "?")


class Trios(Mtg1v1):
    """Its games are the seats' matches. A result for the team alone has games that name no seat."""

    name = "MtgTriosRuleset"
    known_as = Mtg1v1.name
    label = gettext_noop("Magic trios")
    team_size = 3
    member_seats = (gettext_noop("Seat A"), gettext_noop("Seat B"), gettext_noop("Seat C"))
    seat_ruleset: Mtg1v1 = Mtg1v1()
    lengths = TwoHeadedGiant.lengths
    match_params = tuple(
        replace(param, help=gettext_noop("At each seat. 2 is best of three."))
        for param in Mtg1v1.match_params
    )
    known_match_params = {"games_to_win": team_size}  # So that 3-0 is a valid score.
    takes_records = False
    shorthand_help = gettext_noop(
        "Type each seat's games, as 21 02 20, or one seat's, as b21. "
        "For the team alone, type the seats won and drawn: 21, 1-1-1, or id."
    )

    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        """Nobody, while the seats still playing could change it."""
        wins, playing = games_won(players, games), self.team_size - len(games)
        if by_seat(games) and playing and max(wins) - min(wins) <= playing:
            return ()
        return self.most_games_won(players, games)

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        if len(match.players) != 2:
            raise RuleError("not_two_players", gettext_noop("A match needs exactly two players."))
        if by_seat(games):
            self._check_seats(match, games)
        elif len(games) > self.team_size:
            raise RuleError(
                "too_many_wins",
                gettext_noop("%(score)s is not possible: a team match has three seats."),
                score=self.score(match.players, games),
            )
        if match.playoff and len(self.result(match.players, games)) > 1:
            raise RuleError("drawn_playoff", gettext_noop("A playoff match cannot be drawn."))

    def _check_seats(self, match: Match, games: Sequence[Game]) -> None:
        seats = [game.team_seat for game in games]
        if len(set(seats)) < len(seats) or not set(seats) <= set(self.seats):
            raise RuleError("bad_seats", gettext_noop("Each result names seat A, B or C, once each."))
        for game in games:
            played = games_at_seat(game.team_seat, match.players, games)
            try:
                self.seat_ruleset.check_report(match, played)
            except RuleError as error:
                raise RuleError(
                    error.code,
                    gettext_noop("Seat %(seat)s: %(text)s"),
                    seat=seat_letter(game.team_seat),
                    text=error.message,
                ) from None
            if set(game.winners) != set(self.seat_ruleset.result(match.players, played)):
                raise RuleError("bad_score", gettext_noop("A seat's score does not go with its winner."))

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        text = shorthand.strip().lower()
        if _TEAM_SCORE.fullmatch(text):
            return super().parse_report(match, text)
        try:
            games = tuple(
                as_team_game(seat, match.players, self.seat_ruleset.parse_report(match, score))
                for seat, score in self._scores_by_seat(text)
            )
        except RuleError:
            games = ()
        if not games:
            raise self.unreadable(shorthand)
        return games

    def _scores_by_seat(self, text: str) -> list[tuple[int, str]]:
        before, *lettered = _LETTER.split(text)
        if lettered:
            pairs = zip(lettered[::2], lettered[1::2], strict=True)
            return (
                [] if before else sorted(("abc".index(s) + 1, score.strip(" :=,;/|")) for s, score in pairs)
            )
        scores = _BETWEEN_SEATS.split(text.strip(" ,;/|"))
        if len(scores) not in (2, 3) and re.fullmatch(r"(\d\W*){6}", text, re.ASCII):
            scores = re.findall(r"\d\W*\d", text)
        if not 1 < len(scores) <= self.team_size:
            return []
        return [(seat, score) for seat, score in enumerate(scores, 1) if score not in _NO_RESULT]

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        reports = [
            QuickReport(score if seat == 0 else score[::-1], uid, score)
            for seat, uid in enumerate(match.players)
            for score in ("2-0", "2-1", "3-0")
        ]
        if not match.playoff:
            reports.append(QuickReport("1-1-1", None, "1-1-1"))
            reports.append(QuickReport(INTENTIONAL_DRAW, None, INTENTIONAL_DRAW, intentional=True))
        return tuple(reports)

    def has_several_games(self, match: Match) -> bool:
        return self.seat_ruleset.has_several_games(match)

    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        """For the team alone. Each seat has the form of `seat_ruleset`."""
        labels = {
            f"wins_{seat}": Message(gettext_noop("Seats won by %(name)s"), {"name": names[uid]})
            for seat, uid in enumerate(match.players, 1)
        }
        return tuple(
            Param(name, Kind.INTEGER, 0, label, minimum=0, maximum=self.team_size)
            for name, label in (labels | {"drawn": Message(gettext_noop("Seats drawn"))}).items()
        )

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        return tuple(
            as_team_game(seat, match.players, self.seat_ruleset.simulate_games(config, match, random))
            for seat in self.seats
        )
