"""Catan: one game at a table of three or four, reported as everyone's victory points."""

from collections.abc import Mapping, Sequence
from random import Random

from rulebook.config import Advancement, Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.rulesets.base import Length, Match, QuickReport, Ruleset, Stage
from rulebook.snapshot import Game
from rulebook.tallies import Tally

PRELIM, SERPENTINE = "PairingCatanPrelim", "PairingCatanSerpentine"
SCHEDULED_GAMES = 3
STARTING_POINTS = 2  # Everyone begins with two settlements.

VICTORY_POINTS = Param(
    "victory_points",
    Kind.INTEGER,
    10,
    gettext_noop("Victory points to win"),
    gettext_noop("No game adds more than this to a player's total."),
    minimum=3,
    maximum=20,
)
WINS_NEEDED = Param(
    "eliminate_below_wins",
    Kind.INTEGER,
    0,
    gettext_noop("Wins needed to play this round"),
    gettext_noop("Those with fewer keep their standing and are no longer paired. 0 lets everyone play."),
    minimum=0,
    maximum=10,
)
SEAT_WIN_RATES = Param(
    "seat_win_rates",
    Kind.NUMBER,
    [0.26, 0.25, 0.25, 0.24],
    gettext_noop("Win rate of each seat"),
    gettext_noop("Seat 1 first. Used only for the odds and to simulate."),
    minimum=0,
    maximum=1_000_000,  # Only their ratios count, so a log can give percentages or numbers of wins.
    many=True,
)

_WINLESS_LEAVE = gettext_noop("Players with no win leave before round 4.")
_TALLY = Tally(gettext_noop("Victory points"), minimum=0, maximum=30, required=True)


def _wins_needed(config: Config, number: int) -> int:
    wins: int = resolve([WINS_NEEDED], config.match_params(number))[WINS_NEEDED.name]
    return wins if number > 1 else 0


class Catan(Ruleset):
    name = "CatanRuleset"
    log_version = "1.3"
    label = gettext_noop("Catan")
    pod_sizes = (3, 4)
    playoffs = {4: (Stage(4),), 16: (Stage(16), Stage(4))}
    lengths = (
        (0, Length(SCHEDULED_GAMES, 4)),
        (29, Length(SCHEDULED_GAMES, 16)),
        (80, Length(SCHEDULED_GAMES + 1, 16, {WINS_NEEDED.name: 1}, _WINLESS_LEAVE)),
    )
    game_params = (SEAT_WIN_RATES,)
    match_params = (VICTORY_POINTS, WINS_NEEDED)
    entry_params = (WINS_NEEDED,)
    pairing_options = frozenset({"byes_first", "keep_apart", "first_table", "last_table", "shuffle_tables"})
    has_decks = False
    default_scoring = "ScoringCatan"
    playoff_logic = "PairingTopCut"
    shorthand_help = _TALLY.shorthand_help

    def swiss_logic(self, config: Config, number: int) -> str:
        return SERPENTINE if number > SCHEDULED_GAMES or _wins_needed(config, number) else PRELIM

    def pairs_by_points(self, config: Config, number: int) -> bool:
        return config.round_settings(number).logic not in (None, PRELIM, SERPENTINE)

    def entry_rule(self, config: Config, number: int) -> Advancement | None:
        """The points that so many wins give, so that a bye or an adjustment counts for what it is worth."""
        if not (wins := _wins_needed(config, number)):
            return None
        win, loss = config.scoring_params.get("win_points", 1), config.scoring_params.get("loss_points", 0)
        return Advancement(points=wins * win + max(0, number - 1 - wins) * loss)

    def has_draws(self, config: Config) -> bool:
        return False

    def tally(self, config: Config) -> Tally:
        return _TALLY

    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        return games[0].winners if games else ()

    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        if len(games) != 1:
            raise RuleError("one_game", gettext_noop("A pod plays exactly one game."))
        target, scores = match.params[VICTORY_POINTS.name], games[0].scores
        seats = [seat for seat, uid in enumerate(match.players, 1) if scores.get(uid, 0) >= target]
        if not seats:
            raise RuleError(
                "nobody_won",
                gettext_noop(
                    "The winner needs at least %(target)s victory points. The best score here is %(best)s."
                ),
                target=target,
                best=max(scores.values(), default=0),
            )
        if len(seats) > 1:
            raise RuleError(
                "several_won",
                gettext_noop(
                    "Only the winner can have %(target)s victory points or more. These seats do: %(seats)s."
                ),
                target=target,
                seats=", ".join(map(str, seats)),
            )

    def intentional_draw(self, match: Match, drawers: Sequence[str]) -> tuple[Game, ...]:
        raise RuleError("no_draws", gettext_noop("A game of Catan cannot be drawn."))

    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        if game := _TALLY.parse(match.players, match.excused, shorthand):
            return (game,)
        raise self.unreadable(shorthand, match)

    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]:
        return ()

    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        return _TALLY.params(match.players, names)

    def games_from_params(self, match: Match, values: Values) -> tuple[Game, ...]:
        return (_TALLY.from_params(match.players, values),)

    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        rates = resolve([SEAT_WIN_RATES], config.game_params)[SEAT_WIN_RATES.name]
        weights = (rates + rates[-1:] * seats)[:seats]
        total = sum(weights)
        return (*(weight / total if total else 1 / seats for weight in weights), 0.0)

    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]:
        target = match.params[VICTORY_POINTS.name]
        (winner,) = random.choices(match.players, self.outcome_chances(config, len(match.players))[:-1])
        # The better of two, since most players end nearer to the target than to the start.
        scores = {uid: max(random.choices(range(STARTING_POINTS, target), k=2)) for uid in match.players}
        scores[winner] = target + (random.random() < 0.15)
        return (Game((winner,), scores=scores),)
