"""A game's result as a number for each seat: the score that they made, or the place where they finished."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from rulebook.limits import MAX_SCORE
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Game

Numbers = Mapping[str, int]  # By UID.

TIE_WINNER = "tie_winner"

# A hyphen between two numbers separates them, as it does in 2-1. Anywhere else it is a minus sign.
_ENTRY = re.compile(r"(?<![\d*x])-?\d{1,9}(?!\d)\*?|x", re.ASCII)
_SEPARATORS = re.compile(r"[\s,;/+-]*")


def ranked(numbers: Numbers, *, lowest_first: bool) -> dict[str, int]:
    """Places from 1. Those who are level share the better place, and the next is skipped: 1, 2, 2, 4."""
    order = sorted(numbers.values(), reverse=not lowest_first)
    return {uid: order.index(number) + 1 for uid, number in numbers.items()}


def numbers_of(game: Game) -> Numbers:
    return game.scores or game.places


def places_in(game: Game) -> Numbers:
    """The places that were reported, or that follow from the scores. Empty if the game has neither.

    The winner shows whether low scores were good, so a later change of settings reorders no game.
    """
    if game.places or not game.scores:
        return game.places
    low, high = min(game.scores.values()), max(game.scores.values())
    sign = 1 if low < high and all(game.scores.get(uid) == low for uid in game.winners) else -1
    by_score = ranked({uid: sign * score for uid, score in game.scores.items()}, lowest_first=True)
    return ranked({uid: 0 if uid in game.winners else p for uid, p in by_score.items()}, lowest_first=True)


def places_at(
    players: Sequence[str], result: Sequence[str], games: Sequence[Game], forfeits: Collection[str] = ()
) -> dict[str, int]:
    """Everyone's place at a table with a result, however little of it was reported.

    Those without a place of their own share the next one, with any who forfeited behind them.
    """
    known = places_in(games[0]) if len(games) == 1 else {}
    rest = len(players) + 1
    order = {uid: 0 if uid in result else known.get(uid, rest + (uid in forfeits)) for uid in players}
    return ranked(order, lowest_first=True)


def narrowed(game: Game, players: Collection[str]) -> Game:
    """The game with only these players' numbers. Those behind someone who is gone move up a place."""
    scores, places = (
        {uid: n for uid, n in own.items() if uid in players} for own in (game.scores, game.places)
    )
    return replace(game, scores=scores, places=ranked(places, lowest_first=True))


def with_scores_from_extra(game: Game, players: Sequence[str]) -> Game:
    """The game with the scores that are among its unknown keys, if those are valid `[UID, score]` pairs.

    A log older than version 1.3 can have them there, and so can what an older Podium stored.
    """
    pairs = game.extra.get("scores")
    if game.scores or game.places or type(pairs) is not list or not pairs:
        return game
    if not all(type(pair) is list and list(map(type, pair)) == [str, int] for pair in pairs):
        return game
    stated = {uid.lower(): score for uid, score in pairs if abs(score) <= MAX_SCORE}
    scores = {uid: stated[uid.lower()] for uid in players if uid.lower() in stated}
    if len(scores) < len(pairs):
        return game
    return replace(game, scores=scores, extra={k: v for k, v in game.extra.items() if k != "scores"})


def numbers_in_words(game: Game, names: Mapping[str, str]) -> str:
    """Best first: “Ann 10, Bo 8” for scores, or “1. Ann, 2. Bo” for places. Empty if there are neither."""
    places = places_in(game)
    order = sorted((uid for uid in names if uid in places), key=places.__getitem__)
    if game.scores:
        return ", ".join(f"{names[uid]} {signed(game.scores[uid])}" for uid in order if uid in game.scores)
    return ", ".join(f"{places[uid]}. {names[uid]}" for uid in order)


def signed(number: int) -> str:
    return str(number).replace("-", "−")


@dataclass(frozen=True, slots=True)
class Tally:
    """What each seat reports. Those who are `excused`, by a match loss, need no number."""

    label: str  # Marked, for the head of a column.
    of_places: bool = False
    minimum: int = -MAX_SCORE  # Of a score, like the next.
    maximum: int = MAX_SCORE
    lowest_wins: bool = False
    breaks_ties: bool = False  # A report may name the winner among those level on the best score.
    required: bool = False  # A result cannot be only a winner or a draw, unless it is a walkover.

    @property
    def shorthand_help(self) -> str:
        if self.of_places:
            return gettext_noop(
                "Type each seat's place, such as 2143 or 1 2 2 4, with x for a match loss. "
                "Or w2 if you only know that seat 2 won, or d for a draw."
            )
        if self.breaks_ties:
            return gettext_noop(
                "Type each seat's score, such as 10 8 7 5, with x for a match loss and * after the winner "
                "of a tie. Or w2 if you only know that seat 2 won, or d for a draw."
            )
        return gettext_noop("Type each seat's score, such as 10 8 7 5, with x for a match loss.")

    def game(self, numbers: Numbers, tie_winner: str | None = None) -> Game:
        """The game with these numbers, given in seat order. Places may be 1, 2, 2, 3 or 1, 2, 2, 4."""
        places = ranked(numbers, lowest_first=self.of_places or self.lowest_wins)
        best = tuple(uid for uid, place in places.items() if place == 1)
        if self.of_places:
            return Game(best, places=places)
        return Game((tie_winner,) if tie_winner else best, scores=dict(numbers))

    def field(self, seat: int) -> str:
        """The name of a seat's field. The two differ, so that an old page cannot pass places for scores."""
        return f"place_{seat}" if self.of_places else f"number_{seat}"

    def params(self, players: Sequence[str], names: Mapping[str, str]) -> tuple[Param, ...]:
        """A field for each seat, in seat order, and then one for the winner of a tie if there can be one."""
        low, high = (1, len(players)) if self.of_places else (self.minimum, self.maximum)
        labels = {seat: Message("%(name)s", {"name": names[uid]}) for seat, uid in enumerate(players, 1)}
        fields = [
            Param(self.field(seat), Kind.INTEGER, None, label, minimum=low, maximum=high)
            for seat, label in labels.items()
        ]
        if self.breaks_ties:
            label = gettext_noop("If the best scores are level, who won?")
            fields.append(Param(TIE_WINNER, Kind.CHOICE, None, label, choices=labels))
        return tuple(fields)

    def from_params(self, players: Sequence[str], values: Values) -> Game:
        entered = {uid: values[self.field(seat)] for seat, uid in enumerate(players, 1)}
        seat = values.get(TIE_WINNER)
        numbers = {uid: number for uid, number in entered.items() if number is not None}
        return self.from_numbers(numbers, len(players), players[seat - 1] if seat else None)

    def parse(self, players: Sequence[str], excused: Collection[str], shorthand: str) -> Game | None:
        """Read numbers in seat order, where the excused may be left out. None if it is no such list."""
        text = shorthand.strip().lower().replace("−", "-")
        if self.of_places:
            text = " ".join(_SEPARATORS.sub("", text))
        text = re.sub(r"(?<=[\d*x])-", " ", text)
        entries = _ENTRY.findall(text)
        starred = [entry for entry in entries if entry.endswith("*")]
        if not entries or not _SEPARATORS.fullmatch(_ENTRY.sub("", text)) or len(starred) > self.breaks_ties:
            return None
        seats = players if len(entries) == len(players) else [uid for uid in players if uid not in excused]
        if len(entries) != len(seats):
            raise RuleError(
                "wrong_count",
                gettext_noop("This table needs %(seats)s numbers, one for each seat, and not %(count)s."),
                seats=len(seats),
                count=len(entries),
            )
        typed = {uid: entry for uid, entry in zip(seats, entries, strict=True) if entry != "x"}
        numbers = {uid: int(entry.rstrip("*")) for uid, entry in typed.items()}
        return self.from_numbers(numbers, len(players), next((u for u in typed if typed[u] in starred), None))

    def from_numbers(self, numbers: Numbers, seats: int, tie_winner: str | None = None) -> Game:
        """As `game`, for numbers that someone entered at a table with this many seats."""
        if not numbers:
            raise self._missing()
        if self.of_places and (min(numbers.values()) != 1 or max(numbers.values()) > seats):
            raise _bad_places(seats)
        return self.game(numbers, tie_winner)

    def check(self, players: Sequence[str], excused: Collection[str], game: Game) -> None:
        """Refuse numbers that are missing or out of range, or that contradict the game's winner."""
        numbers, other = (game.places, game.scores) if self.of_places else (game.scores, game.places)
        if other:
            raise no_numbers(game.scores if self.of_places else {})
        if not (numbers or self.required):
            return
        if not numbers.keys() <= set(players):
            raise RuleError("not_seated", gettext_noop("The result names a player who is not at this table."))
        for seat, uid in enumerate(players, 1):
            if uid not in numbers and uid not in excused:
                raise self._missing(seat if numbers else 0)
        self._check_range(numbers, len(players))
        best, winners = set(self.game(numbers).winners), set(game.winners)
        if winners != best and not (self.breaks_ties and len(winners) == 1 and winners < best):
            template = (
                gettext_noop("The winner must be the player in first place. Those who share it draw.")
                if self.of_places
                else gettext_noop("The winner must have the best score.")
            )
            raise RuleError("winner_not_best", template)

    def simulate(self, players: Sequence[str], winners: Sequence[str], random: Random) -> Game:
        """A made-up game that these players won or drew, with the rest in any order."""
        rest = [uid for uid in players if uid not in winners]
        if self.of_places:
            behind = random.sample(range(2, len(rest) + 2), len(rest))
            numbers = dict.fromkeys(winners, 1) | dict(zip(rest, behind, strict=True))
        else:
            low, high = max(self.minimum, 0), min(self.maximum, 100)
            best = random.randint((low + high + 1) // 2, high)
            numbers = dict.fromkeys(winners, best) | {uid: random.randrange(low, best) for uid in rest}
            if self.lowest_wins:
                numbers = {uid: low + high - score for uid, score in numbers.items()}
        return replace(self.game({uid: numbers[uid] for uid in players}), winners=tuple(winners))

    def _check_range(self, numbers: Numbers, seats: int) -> None:
        if self.of_places:
            if numbers != ranked(numbers, lowest_first=True):
                raise _bad_places(seats)
        elif not all(self.minimum <= score <= self.maximum for score in numbers.values()):
            raise RuleError(
                "bad_score",
                gettext_noop("A score must be a whole number from %(least)s to %(most)s."),
                least=self.minimum,
                most=self.maximum,
            )

    def _missing(self, seat: int = 0) -> RuleError:
        if self.of_places:
            some, every = gettext_noop("Seat %(seat)s has no place."), gettext_noop("Give everyone a place.")
        else:
            some, every = gettext_noop("Seat %(seat)s has no score."), gettext_noop("Give everyone a score.")
        return RuleError("missing_number", some, seat=seat) if seat else RuleError("missing_number", every)


PLACES = Tally(gettext_noop("Place"), of_places=True)
HIGHEST_SCORE = Tally(gettext_noop("Score"), breaks_ties=True)
LOWEST_SCORE = replace(HIGHEST_SCORE, lowest_wins=True)


def no_numbers(scores: Numbers) -> RuleError:
    """The refusal of these scores or, if there are none, of places."""
    if scores:
        return RuleError("no_scores", gettext_noop("Tables in this event do not report scores."))
    return RuleError("no_places", gettext_noop("Tables in this event do not report places."))


def _bad_places(seats: int) -> RuleError:
    return RuleError(
        "bad_places",
        gettext_noop("Places run from 1 to %(seats)s, and someone is first. A tie reads 1, 2, 2, 4."),
        seats=seats,
    )
