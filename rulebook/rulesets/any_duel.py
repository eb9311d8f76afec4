"""Any game for two. The event's settings name it, and say how it is played and ranked."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Kind, Param
from rulebook.rulesets.base import Match, QuickReport, lengths
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.snapshot import DOUBLE_LOSS, Game, is_double_loss

DRAW_ONLY, DOUBLE_LOSS_ONLY, EITHER = "draw", "double_loss", "either"
NO_WINNER = Param(
    "no_winner",
    Kind.CHOICE,
    EITHER,
    gettext_noop("A match with no winner is"),
    gettext_noop(
        "In a double loss both players lose the round, with no penalty. A playoff match needs a winner."
    ),
    choices={
        DRAW_ONLY: gettext_noop("A draw"),
        DOUBLE_LOSS_ONLY: gettext_noop("A double loss"),
        EITHER: gettext_noop("A draw or a double loss"),
    },
)

_DOUBLE_LOSS_REPORT = QuickReport("dl", None, double_loss=True)
_ONE_GAME_SCORES = {"1": "1-0", "2": "0-1", "d": "0-0-1"}
# By whether a match is one game, whether it can be drawn, and whether both players can lose it.
_HELP = {
    (True, False, False): gettext_noop("Type the winner's seat: 1 or 2."),
    (True, True, False): gettext_noop("Type the winner's seat, d for a draw, or id for an intentional draw."),
    (True, False, True): gettext_noop("Type the winner's seat, or dl for a double loss."),
    (True, True, True): gettext_noop(
        "Type the winner's seat, d for a draw, id for an intentional draw, or dl for a double loss."
    ),
    (False, False, False): gettext_noop("Type games won by seat 1, then by seat 2, as 21."),
    (False, True, False): Mtg1v1.shorthand_help,
    (False, False, True): gettext_noop(
        "Type games won by seat 1, then by seat 2, as 21, or dl for a double loss."
    ),
    (False, True, True): gettext_noop(
        "Type games won by seat 1, by seat 2, then drawn: 21, 1-1-1, id for 0-0-3, or dl for a double loss."
    ),
}


def _no_winner(config: Config) -> str:
    return str(config.game_params.get(NO_WINNER.name, NO_WINNER.default))


def _is_one_game(match: Match) -> bool:
    return bool(match.params["games_to_win"] == 1)


class AnyDuel(Mtg1v1):
    name = "AnyDuelRuleset"
    known_as = Mtg1v1.name
    label = gettext_noop("Any game for two")
    # Enough rounds to leave one player unbeaten.
    lengths = lengths((0, 1, 0), (3, 3, 0), *((2**rounds // 2 + 1, rounds, 0) for rounds in range(4, 13)))
    game_params = (
        *(
            replace(param, label=gettext_noop("Rate of matches with no winner"))
            if param.name == "match_draw_rate"
            else param
            for param in Mtg1v1.game_params
        ),
        NO_WINNER,
    )
    any_game = True
    takes_records = False
    shorthand_help = _HELP[False, True, True]

    def has_draws(self, config: Config) -> bool:
        return _no_winner(config) != DOUBLE_LOSS_ONLY

    def has_double_losses(self, config: Config) -> bool:
        return _no_winner(config) != DRAW_ONLY

    def check_report(self, match: Match, games: Sequence[Game]) -> None:
        if is_double_loss(games) and not match.double_losses:
            raise RuleError(
                "no_double_loss",
                gettext_noop("A playoff match cannot end in a double loss.")
                if match.playoff
                else gettext_noop("This event has no double losses. A match with no winner is a draw."),
            )
        super().check_report(match, games)

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        super().check_games(match, games)
        if not match.draws and len(self.result(match.players, games)) > 1:
            raise RuleError(
                "no_draws", gettext_noop("This event has no draws. A match with no winner is a double loss.")
            )

    def shows_score(self, match: Match, games: Sequence[Game]) -> bool:
        """In a match of one game, only if drawn games came before the one that was won."""
        return not _is_one_game(match) or (len(games) > 1 and len(self.result(match.players, games)) == 1)

    def typing_help(self, match: Match) -> str:
        return _HELP[_is_one_game(match), match.draws and not match.playoff, match.double_losses]

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        text = shorthand.strip().lower()
        if text == _DOUBLE_LOSS_REPORT.shorthand:
            return DOUBLE_LOSS
        return super().parse_report(
            match, _ONE_GAME_SCORES.get(text, shorthand) if _is_one_game(match) else shorthand
        )

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        reports = [report for report in super().quick_reports(match) if report.winner or match.draws]
        if _is_one_game(match):
            reports = [
                replace(report, score="", note=gettext_noop("agreed") if report.intentional else "")
                for report in reports
            ]
        return (*reports, _DOUBLE_LOSS_REPORT) if match.double_losses else tuple(reports)

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        games = super().simulate_games(config, match, random)
        if not match.double_losses or len(self.result(match.players, games)) == 1:
            return games
        # As in the odds, where a double loss is one report of the three that have no winner.
        return games if match.draws and random.randrange(3) else DOUBLE_LOSS
