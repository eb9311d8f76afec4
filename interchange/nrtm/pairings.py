"""One entry of a round, in any of the three dialects."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from interchange.document import Node
from interchange.netrunner.building import games_behind
from interchange.netrunner.fields import flag, player_id, score, table_number, truth, words
from interchange.netrunner.filed import Entrants, Table
from rulebook.messages import gettext_noop
from rulebook.rulesets.netrunner import WIN
from rulebook.snapshot import Game

_NOBODY = ("0", "(BYE)")  # In the other seat of a bye. Cobra has null.


@dataclass(frozen=True, slots=True)
class Seat:
    uid: str
    role: str
    points: int | None
    won: bool = False
    as_corp: int | None = None
    as_runner: int | None = None


@dataclass(frozen=True, slots=True)
class Pairing:
    node: Node
    number: int | None
    seats: tuple[Seat, ...]  # The Corp first, if it is known. A bye has one.
    elimination: bool | None  # None if the file does not say.
    intentional_draw: bool

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.uid for seat in self.seats)

    @property
    def corp(self) -> str | None:
        """Who had that side, if this is a single game."""
        roles = [seat.role for seat in self.seats]
        return self.players[0] if roles in (["corp", "runner"], ["corp", ""], ["", "runner"]) else None

    @property
    def points(self) -> int:
        return sum(seat.points or 0 for seat in self.seats)

    @property
    def is_reported(self) -> bool:
        return self._scores() is not None

    def swiss_table(self, *, single_sided: bool) -> Table:
        scores = self._scores()
        games: tuple[Game, ...] = ()
        if scores is not None:
            games = self._game(scores, self.corp) if single_sided else self._game_on_each_side(scores)
        return Table(self.number, self.players, scores, games, self.intentional_draw)

    def cut_table(self) -> Table:
        """Only who won counts. With no winner, the game is still to be reported."""
        first, second = [seat.won for seat in self.seats if self._names_winner] or self._scores() or (0, 0)
        if first == second:
            return Table(self.number, self.players, None)
        scores = (WIN, 0) if first > second else (0, WIN)
        return Table(self.number, self.players, scores, self._game(scores, self.corp))

    @property
    def _names_winner(self) -> bool:
        return sum(seat.won for seat in self.seats) == 1

    def _scores(self) -> tuple[int, ...] | None:
        if any(seat.points is not None for seat in self.seats):
            return tuple(seat.points or 0 for seat in self.seats)
        return tuple(WIN * seat.won for seat in self.seats) if self._names_winner else None

    def _game(self, scores: tuple[int, ...], corp: str | None) -> tuple[Game, ...]:
        return tuple(replace(game, first_side=corp) for game in games_behind(self.players, scores, 1))

    def _game_on_each_side(self, scores: tuple[int, ...]) -> tuple[Game, ...]:
        """Often the sides' scores were not entered, and then they do not add up to the total."""
        first, second = self.seats
        if tuple((seat.as_corp or 0) + (seat.as_runner or 0) for seat in self.seats) != scores:
            return ()
        games = (
            *self._game((first.as_corp or 0, second.as_runner or 0), first.uid),
            *self._game((first.as_runner or 0, second.as_corp or 0), second.uid),
        )
        return games if len(games) == 2 else ()


class PairingReader:
    def __init__(self, entrants: Entrants, bye_ids: Collection[str]) -> None:
        self._entrants = entrants
        self._bye_ids = bye_ids

    def read(self, node: Node) -> Pairing:
        keys = node.rest()
        if "player1" in keys or "player2" in keys:
            table = node.optional("table")
            seats = [self._nested_seat(node.optional(key, {})) for key in ("player1", "player2")]
        elif "corpPlayer" in keys or "runnerPlayer" in keys:
            table, winner = node.optional("tableNumber"), self.player(node.optional("winner_id"))
            seats = [self._flat_seat(node, role, winner) for role in ("corp", "runner")]
        else:
            raise node.unexpected(gettext_noop("a game with player1 and player2"))
        order = {"corp": 0, "runner": 2}
        return Pairing(
            node,
            table_number(table),
            tuple(sorted(filter(None, seats), key=lambda seat: order.get(seat.role, 1))),
            node.optional("eliminationGame").unless_null(truth),
            flag(node, "intentionalDraw"),
        )

    def player(self, id_node: Node) -> str | None:
        if id_node.value in (None, "") or player_id(id_node) in self._bye_ids:
            return None
        if player_id(id_node) in _NOBODY and not self._entrants.knows(id_node):
            return None
        return self._entrants.find(id_node)

    def _nested_seat(self, node: Node) -> Seat | None:
        uid = self.player(node.optional("id"))
        if uid is None:
            return None
        has_total = "combinedScore" in node.rest()
        points, corp, runner = (score(node.optional(f"{k}Score")) for k in ("combined", "corp", "runner"))
        # Beside a null total, zeros are no report.
        if points is None and (corp or runner or not (has_total or corp is runner is None)):
            points = (corp or 0) + (runner or 0)
        return Seat(uid, words(node, "role").lower(), points, flag(node, "winner"), corp, runner)

    def _flat_seat(self, node: Node, role: str, winner: str | None) -> Seat | None:
        uid, points = self.player(node.optional(f"{role}Player")), node.optional(f"{role}Score")
        return Seat(uid, role, score(points), uid == winner) if uid else None
