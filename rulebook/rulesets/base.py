"""What a game has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from rulebook.brackets import Bracket
from rulebook.config import SWISS, Advancement, Config
from rulebook.limits import MAX_GAMES_IN_MATCH
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Param, Values, resolve
from rulebook.snapshot import Game, is_double_loss
from rulebook.tallies import Tally, no_numbers

DOUBLE_LOSS_LABEL = gettext_noop("Double loss")


@dataclass(frozen=True, slots=True)
class Stage:
    size: int  # Players left when it begins; the log's `stage`.
    byes: int = 0  # Top seeds who skip it.


@dataclass(frozen=True, slots=True)
class Length:
    rounds: int
    cut: int
    last_round: Values = field(default_factory=dict, hash=False)  # Its last Swiss round's match parameters.
    note: str = ""  # Marked text on what those do.


@dataclass(frozen=True, slots=True)
class Match:
    """One table, as far as its report is concerned."""

    players: tuple[str, ...]
    params: Values
    playoff: bool = False
    sides_open: bool = False  # Seat 1 chooses a side, so the report has to say which.
    draws: bool = True  # The event has them, outside its playoff.
    double_losses: bool = False  # This match can end in one.
    tally: Tally | None = None  # What each seat reports, if it is a number.
    excused: frozenset[str] = frozenset()  # Those with a match loss, who need no such number.


@dataclass(frozen=True, slots=True)
class QuickReport:
    """A usual result, offered as one button."""

    shorthand: str  # What `Ruleset.parse_report` reads.
    winner: str | None  # None for a draw or a double loss.
    score: str = ""
    intentional: bool = False  # A draw that players agree to, and that none of them reports alone.
    note: str = ""  # Marked text that tells two buttons with one score apart.
    double_loss: bool = False


def lengths(*rows: tuple[int, int, int]) -> tuple[tuple[int, Length], ...]:
    """A game's table from rows of the fewest players, the rounds and the cut."""
    return tuple((fewest, Length(rounds, cut)) for fewest, rounds, cut in rows)


def length_for(table: Sequence[tuple[int, Length]], players: int) -> Length:
    return next(length for fewest, length in reversed(table) if players >= fewest)


def games_won(players: Sequence[str], games: Sequence[Game]) -> list[int]:
    return [sum(game.winners == (uid,) for game in games) for uid in players]


def games_lost(uid: str, games: Sequence[Game]) -> int:
    return sum(uid not in game.winners for game in games)


def drawn_game(drawers: Sequence[str]) -> Game:
    if len(drawers) < 2:
        raise RuleError("lone_drawer", gettext_noop("A draw needs at least two players."))
    return Game(tuple(drawers))


class Ruleset(ABC):
    name: str  # As the log writes it.
    known_as: str = ""  # The game that other programs are told it is, if they lack it.
    known_match_params: Values | None = None  # What they are told of each round, in place of its own.
    log_version: str = "1.2"  # The oldest version of the log format that has the game.
    label: str
    pod_sizes: tuple[int, ...]  # Those an organizer may choose.
    playoffs: Mapping[int, tuple[Stage, ...]]  # By cut size.
    usual_cuts: Collection[int] = ()  # Those to suggest, in a game that has a cut of every size.
    lengths: tuple[tuple[int, Length], ...]  # By the fewest players that each suits, ascending.
    game_params: tuple[Param, ...] = ()  # Set once per event.
    match_params: tuple[Param, ...] = ()  # Set per round or stage: the log's `ruleset_params`.
    entry_params: tuple[Param, ...] = ()  # Those of them that say who may play one Swiss round.
    player_params: tuple[Param, ...] = ()  # What players say of their decks: `Player.details`.
    sides: tuple[str, ...] = ()  # Marked names, where the two players of a game have different roles.
    side_details: tuple[str, ...] = ()  # For each side, the one of `player_params` that names its deck.
    stage_sizes: Collection[int] = ()  # Those that its playoffs can have besides the log format's own.
    any_game: bool = False  # It is no one game's: an event's settings name theirs.
    has_decks: bool = True  # Players may hand in a list, and judges check decks.
    has_commanders: bool = False  # Its usual decks do. An event's deck format can differ.
    takes_records: bool = False  # Its games can be reported as .mtgr records.
    pairing_options: frozenset[str]  # Which of `rulebook.options.PAIRING_OPTIONS` apply.
    team_size: int = 1  # How many people make one entry.
    member_seats: tuple[str, ...] = ()  # Marked names of the seats within a team.
    seat_ruleset: "Ruleset | None" = None  # That of each seat's own match, if teams play seat against seat.
    needs_byes: bool = False
    games_in_intentional_draw: int = 1
    default_scoring: str
    playoff_logic: str
    shorthand_help: str

    @abstractmethod
    def swiss_logic(self, config: Config, number: int) -> str:
        """The pairing for a Swiss round whose settings name none."""

    @abstractmethod
    def result(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        """The match's winner or its drawers. Nobody for no games or a double loss. Judges nothing."""

    @abstractmethod
    def check_games(self, match: Match, games: Sequence[Game]) -> None:
        """Refuse games that this match cannot have produced."""

    @abstractmethod
    def parse_report(self, match: Match, shorthand: str) -> tuple[Game, ...]:
        """Read a result as a scorekeeper types it."""

    @abstractmethod
    def quick_reports(self, match: Match) -> tuple[QuickReport, ...]: ...

    @abstractmethod
    def report_params(self, match: Match, names: Mapping[str, str]) -> tuple[Param, ...]:
        """The fields of a form that can express every valid result."""

    @abstractmethod
    def games_from_params(self, match: Match, values: Values) -> tuple[Game, ...]: ...

    @abstractmethod
    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        """For simulation: the chance that each seat wins a Swiss match, then the chance that none does."""

    @abstractmethod
    def simulate_games(self, config: Config, match: Match, random: Random) -> tuple[Game, ...]: ...

    @property
    def seats(self) -> range:
        """The numbers of the seats within a team."""
        return range(1, self.team_size + 1)

    def has_draws(self, config: Config) -> bool:
        """Whether a match outside the playoff can be drawn."""
        return True

    def has_double_losses(self, config: Config) -> bool:
        """Whether both players can lose a match outside the playoff, with no penalty."""
        return False

    def tally(self, config: Config) -> Tally | None:
        """The number that each seat reports, in an event whose results are scores or places."""
        return None

    def pairs_by_points(self, config: Config, number: int) -> bool:
        """For the odds: whether this Swiss round is best thought of as seating equal points together."""
        return True

    def entry_rule(self, config: Config, number: int) -> Advancement | None:
        """Who may play this Swiss round, if its `entry_params` leave anyone out."""
        return None

    def seats_are_sides(self, config: Config, stage: int) -> bool:
        """Whether each seat plays the side at its place in `sides`, unless a game's `first_side` differs."""
        return False

    def after_change(self, before: Config, config: Config) -> Config:
        """The changed settings, with those that go with them."""
        return config

    def brackets(self, config: Config) -> tuple[Bracket, ...]:
        """The fixed brackets that this event's cut follows, smallest first, in place of `playoff_logic`."""
        return ()

    def most_games_won(self, players: Sequence[str], games: Sequence[Game]) -> tuple[str, ...]:
        if not games or is_double_loss(games):
            return ()
        wins = games_won(players, games)
        return tuple(uid for uid, count in zip(players, wins, strict=True) if count == max(wins))

    def score(self, players: Sequence[str], games: Sequence[Game]) -> str:
        """The score to print beside a result, seen from the first of `players`; empty if there is none."""
        return ""

    def shows_score(self, match: Match, games: Sequence[Game]) -> bool:
        """Whether `score` says more than the result does."""
        return True

    def typing_help(self, match: Match) -> str:
        """Marked text on how to type this match's result."""
        return (match.tally or self).shorthand_help

    def sides_note(self, match: Match, games: Sequence[Game], uid: str, name: str) -> Message | None:
        """What the score leaves out about who played which side, seen from the player with `uid`."""
        return None

    def intentional_draw(self, match: Match, drawers: Sequence[str]) -> tuple[Game, ...]:
        """The games that stand for a draw that `drawers` agreed to. Refused where the match allows none."""
        games = (drawn_game(drawers),) * self.games_in_intentional_draw
        self.check_report(match, games)
        return games

    def walkover(self, match: Match, winner: str) -> tuple[Game, ...]:
        """The games that stand for a win that was not played."""
        if match.tally:
            return (Game((winner,)),)
        cleanest = next(quick for quick in self.quick_reports(match) if quick.winner == winner)
        games = self.parse_report(match, cleanest.shorthand)
        return tuple(replace(game, first_side=None) for game in games) if match.sides_open else games

    def has_several_games(self, match: Match) -> bool:
        """Whether a player can lose a game and play on."""
        return len(self.walkover(match, match.players[0])) > 1

    def match(self, config: Config, number: int, stage: int, players: Sequence[str]) -> Match:
        params = resolve(self.match_params, config.match_params(number, stage))
        playoff = stage != SWISS
        return Match(
            tuple(players),
            params,
            playoff=playoff,
            draws=self.has_draws(config),
            double_losses=self.has_double_losses(config) and not playoff,
            tally=self.tally(config),
        )

    def check_report(self, match: Match, games: Sequence[Game]) -> None:
        if not games:
            raise RuleError("no_games", gettext_noop("A result needs at least one game."))
        if len(games) > MAX_GAMES_IN_MATCH:
            raise RuleError(
                "too_many_games",
                gettext_noop("A match has at most %(limit)s games."),
                limit=MAX_GAMES_IN_MATCH,
            )
        both_lost = match.double_losses and is_double_loss(games)
        for game in games:
            if not (game.winners or both_lost) or len(set(game.winners)) < len(game.winners):
                raise RuleError(
                    "bad_winners",
                    gettext_noop("Each game names its winner, or those who drew it, once each."),
                )
            if not set(game.winners) <= set(match.players):
                raise RuleError(
                    "not_seated", gettext_noop("The result names a player who is not at this table.")
                )
            self._check_particulars(match, game)
        self.check_games(match, games)

    def _check_particulars(self, match: Match, game: Game) -> None:
        if (game.first_side or game.timed) and not self.sides:
            raise RuleError("no_sides", gettext_noop("This game has no sides and no timed wins."))
        if (game.team_seat or game.score) and not (self.seat_ruleset and game.team_seat):
            raise RuleError(
                "no_seats", gettext_noop("Only a seat's match in a team match has a seat and a score.")
            )
        if game.first_side not in (None, *match.players):
            raise RuleError("not_seated", gettext_noop("The result names a player who is not at this table."))
        if game.timed and len(game.winners) > 1:
            raise RuleError("timed_draw", gettext_noop("A timed win has one winner."))
        if match.tally:
            match.tally.check(match.players, match.excused, game)
        elif game.scores or game.places:
            raise no_numbers(game.scores)

    def suggested_length(self, players: int) -> Length:
        return length_for(self.lengths, players)

    def unreadable(self, shorthand: str, match: Match | None = None) -> RuleError:
        return RuleError(
            "unreadable_result",
            gettext_noop("“%(text)s” is not a result. %(help)s"),
            text=shorthand[:20],
            help=Message(self.typing_help(match) if match else self.shorthand_help),
        )
