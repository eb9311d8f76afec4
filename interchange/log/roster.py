"""The log's `players`, and the UIDs that refer to them."""

from collections.abc import Iterable
from typing import Any

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log import own_key
from interchange.log.own_key import OwnKeyReader
from interchange.log.values import read_name, read_uid
from interchange.log.values import read_new_uid as read_new_uid
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import gettext_noop
from rulebook.names import tidy
from rulebook.snapshot import Player

PLACEHOLDER_NAME = "Unknown player"


def read_player_name(node: Node, warnings: Warnings) -> str:
    """The name without the space around it, or a placeholder if nothing of it would show."""
    if tidy(name := node.unless_null(read_name) or ""):
        return name.strip()
    warnings.add(
        gettext_noop("%(place)s: this name is blank, so the player is called “%(name)s”. Rename them."),
        place=node.place,
        name=PLACEHOLDER_NAME,
    )
    return PLACEHOLDER_NAME


class Roster:
    """A UID means the same in either case, and keeps the spelling that `players` gives it."""

    def __init__(self, node: Node, own: OwnKeyReader, warnings: Warnings) -> None:
        self._own = own
        self._warnings = warnings
        self._players: dict[str, Player] = {}
        used: set[str] = set()
        self._fields = {**own_key.PLAYER, **own_key.SEED, **own_key.team(used)}
        for entry in node.entries(MAX_PLAYERS):
            self._add(
                uid=read_new_uid(entry.take("uid"), used),
                name=read_player_name(entry.take("name"), warnings),
                decklist=entry.optional("decklist").unless_null(Node.text),
                extra=entry.rest(),
            )

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(self._players.values())

    def name(self, uid: str) -> str:
        return self._players[uid.lower()].name

    def read_list(self, node: Node, limit: int = MAX_PLAYERS) -> tuple[str, ...]:
        uids: dict[str, None] = {}
        for index, value in enumerate(node.values(limit)):
            player = self._players.get(value.lower()) if type(value) is str else None
            uid = player.uid if player else self._placeholder(Node(value, node, index))
            if uid in uids:
                raise Node(value, node, index).refusal(
                    gettext_noop("“%(name)s” is in this list twice."), name=self.name(uid)
                )
            uids[uid] = None
        return tuple(uids)

    def still_listed(self, uids: Iterable[str]) -> tuple[str, ...]:
        """For our own lists, which another program leaves as they are when it removes a player."""
        players = (self._players.get(uid.lower()) for uid in uids)
        return tuple(dict.fromkeys(player.uid for player in players if player))

    def _placeholder(self, node: Node) -> str:
        uid = read_uid(node)
        if len(self._players) == MAX_PLAYERS:
            raise node.refusal(
                gettext_noop("with this UID the file has more than the limit of %(limit)s players."),
                "over_limit",
                limit=MAX_PLAYERS,
            )
        self._warnings.add(
            gettext_noop(
                "%(place)s: %(uid)s is not among the players, so it was added as “%(name)s”. "
                "Rename or drop that player."
            ),
            place=node.place,
            uid=uid,
            name=PLACEHOLDER_NAME,
        )
        self._add(uid=uid, name=PLACEHOLDER_NAME)
        return uid

    def _add(self, uid: str, **fields: Any) -> None:
        own = self._own.take(self._fields, "players", uid)
        self._players[uid.lower()] = Player(uid, **fields, **own)
