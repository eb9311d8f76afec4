"""Players and rounds as a file gives them, before anything is inferred."""

import json
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log.roster import PLACEHOLDER_NAME
from interchange.netrunner.fields import player_id
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import gettext_noop
from rulebook.snapshot import Game, Player, Status

_NAMESPACE = uuid.UUID("0b6f5a0c-52d4-4f0e-8d53-7c1e9a3b6d28")


def derived_uid(*parts: object) -> str:
    """The same file always gives the same UIDs."""
    return str(uuid.uuid5(_NAMESPACE, json.dumps(parts)))


class Entrants:
    """The players, found by the ids that the file gives them."""

    def __init__(self, event_uid: str, warnings: Warnings) -> None:
        self.event_uid = event_uid
        self.players: dict[str, Player] = {}
        self.stated_points: dict[str, int] = {}
        self._uids: dict[str, str] = {}
        self._warnings = warnings

    def add(self, id_node: Node, player: Player, points: int | None) -> None:
        if player_id(id_node) in self._uids or player.uid in self.players:
            raise id_node.refusal(gettext_noop("two players have this id. Each needs their own."))
        self._uids[player_id(id_node)] = player.uid
        self.players[player.uid] = player
        if points is not None:
            self.stated_points[player.uid] = points

    def knows(self, id_node: Node) -> bool:
        return player_id(id_node) in self._uids

    def find(self, id_node: Node) -> str:
        """A player who was deleted from the list, but not from their games, gets a placeholder."""
        if not self.knows(id_node):
            if len(self.players) >= MAX_PLAYERS:
                raise id_node.refusal(
                    gettext_noop("with this id the file has more than the limit of %(limit)s players."),
                    "over_limit",
                    limit=MAX_PLAYERS,
                )
            self._warnings.add(
                gettext_noop("%(place)s: this id is not among the players, so it was added as “%(name)s”."),
                place=id_node.place,
                name=PLACEHOLDER_NAME,
            )
            uid = derived_uid(self.event_uid, "unknown", player_id(id_node))
            self.add(id_node, Player(uid, PLACEHOLDER_NAME, status=Status.DROPPED), None)
        return self._uids[player_id(id_node)]


@dataclass(frozen=True, slots=True)
class Table:
    number: int | None
    players: tuple[str, ...]
    scores: tuple[int, ...] | None  # None until it is reported.
    games: tuple[Game, ...] = ()  # Where the file tells who won on which side.
    intentional_draw: bool = False


@dataclass
class FiledRound:
    tables: list[Table] = field(default_factory=list)
    byes: dict[str, int | None] = field(default_factory=dict)  # With their worth, if the file gives it.
    present: set[str] = field(default_factory=set)

    def seat(self, table: Table) -> None:
        self.tables.append(table)
        self.present.update(table.players)

    def give_bye(self, uid: str, worth: int | None = None) -> None:
        self.byes[uid] = worth
        self.present.add(uid)

    def check_free(self, node: Node, uids: Iterable[str], entrants: Entrants) -> None:
        seen: set[str] = set()
        for uid in uids:
            if uid in self.present or uid in seen:
                raise node.refusal(
                    gettext_noop("“%(name)s” is paired twice in this round."), name=entrants.players[uid].name
                )
            seen.add(uid)

    @property
    def is_reported(self) -> bool:
        """A table at which both players forfeit needs no score."""
        return all(t.scores is not None or self.byes.keys() >= set(t.players) for t in self.tables)
