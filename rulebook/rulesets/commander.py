"""Commander: one game in a pod of three to six."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.rulesets.base import Length, Match, QuickReport, Ruleset, Stage, drawn_game
from rulebook.snapshot import Game
from rulebook.tallies import HIGHEST_SCORE, LOWEST_SCORE, PLACES, Tally

SEAT_WIN_RATES = Param(
    "global_wr_seats",
    Kind.NUMBER,
    [0.247, 0.1928, 0.1672, 0.1458],
    gettext_noop("Win rate of each seat"),
    gettext_noop("Seat 1 first; what is left is the draw rate. Used to rotate seats and to simulate."),
    minimum=0,
    maximum=1,
    many=True,
)
TABLE_REPORT = Param(
    "table_report",
    Kind.CHOICE,
    "winner",
    gettext_noop("What a table reports"),
    gettext_noop("To give points for second and third, also choose the scoring “Points by place”."),
    choices={"winner": gettext_noop("The winner"), "places": gettext_noop("Everyone's place")},
)
_TALLIES = {"places": PLACES, "highest_score": HIGHEST_SCORE, "lowest_score": LOWEST_SCORE}


def seat_win_rates(config: Config) -> list[float]:
    rates: list[float] = resolve([SEAT_WIN_RATES], config.game_params)[SEAT_WIN_RATES.name]
    return rates


class Commander(Ruleset):
    name = "CommanderRuleset"
    label = gettext_noop("Commander")
    has_commanders = True
    pod_sizes = (3, 4, 5, 6)
    playoffs = {
        4: (Stage(4),),
        7: (Stage(7, byes=3), Stage(4)),
        10: (Stage(10, byes=2), Stage(4)),
        13: (Stage(13, byes=1), Stage(4)),
        16: (Stage(16), Stage(4)),
        40: (Stage(40, byes=8), Stage(16), Stage(4)),
    }
    lengths = (
        (0, Length(3, 4)),
        (17, Length(4, 4)),
        (35, Length(5, 10)),
        (65, Length(5, 16)),
        (129, Length(6, 16)),
        (209, Length(7, 16)),
        (305, Length(8, 16)),
        (541, Length(9, 16)),
        (961, Length(10, 16)),
    )
    game_params: tuple[Param, ...] = (SEAT_WIN_RATES, TABLE_REPORT)
    pairing_options = frozenset(
        {"byes_first", "meet_new_people", "keep_apart", "first_table", "last_table", "shuffle_tables"}
    )
    default_scoring = "ScoringDefault"
    playoff_logic = "PairingTopCut"
    shorthand_help = gettext_noop(
        "Type the winner's seat, d for a draw, or the seats that drew, such as 134."
    )

    def swiss_logic(self, config: Config, number: int) -> str:
        return {1: "PairingRandom", 2: "PairingSnake"}.get(number, "PairingDefault")

    def tally(self, config: Config) -> Tally | None:
        return _TALLIES.get(config.game_params.get(TABLE_REPORT.name, ""))

    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        return games[0].winners if games else ()

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        if len(games) != 1:
            raise RuleError("one_game", gettext_noop("A pod plays exactly one game."))

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        text = re.sub(r"[\s,+-]", "", shorthand).lower()
        if text in ("d", "id", "0"):
            return (Game(match.players),)
        if match.tally:
            if game := match.tally.parse(match.players, match.excused, shorthand):
                return (game,)
            # A bare seat number is more likely a list cut short than a winner.
            text = text[1:] if text.startswith("w") else ""
        seats = {str(seat): uid for seat, uid in enumerate(match.players, 1)}
        if not text or not set(text) <= seats.keys():
            raise self.unreadable(shorthand, match)
        return (Game(tuple(seats[seat] for seat in sorted(text))),)

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        if match.tally:
            return ()
        wins = (QuickReport(str(seat), uid) for seat, uid in enumerate(match.players, 1))
        return (*wins, QuickReport("d", None))

    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        if match.tally:
            return match.tally.params(match.players, names)
        return tuple(
            Param(
                f"seat_{seat}",
                Kind.BOOLEAN,
                True,
                Message(gettext_noop("%(name)s drew"), {"name": names[uid]}),
            )
            for seat, uid in enumerate(match.players, 1)
        )

    def games_from_params(self, match: Match, values: Values) -> tuple[Game, ...]:
        if match.tally:
            return (match.tally.from_params(match.players, values),)
        drawers = tuple(uid for seat, uid in enumerate(match.players, 1) if values[f"seat_{seat}"])
        return (drawn_game(drawers),)

    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        rates = seat_win_rates(config)
        draw = max(0.0, 1 - sum(rates))
        # The draw rate holds at every pod size; the seats present share the rest in proportion.
        weights = (rates + rates[-1:] * seats)[:seats]
        total = sum(weights)
        return (*((1 - draw) * (weight / total if total else 1 / seats) for weight in weights), draw)

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        endings = [*((uid,) for uid in match.players), match.players]
        winners = random.choices(endings, self.outcome_chances(config, len(match.players)))[0]
        return (match.tally.simulate(match.players, winners, random) if match.tally else Game(winners),)
