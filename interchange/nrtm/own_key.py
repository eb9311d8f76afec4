"""The top-level `podium` key, for what the format cannot say. Other programs pass over it."""

from dataclasses import dataclass

from interchange.document import Node
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS

KEY = "podium"


@dataclass(frozen=True, slots=True)
class Unplayed:
    """The ids of those who went through one round of the cut, or out of it, without a game."""

    byes: list[Node]
    forfeits: list[Node]


@dataclass(frozen=True, slots=True)
class OwnKey:
    is_double: bool | None  # Until someone plays after a loss, the games alone may not tell.
    seeds: list[Node]  # Ids, best first. `eliminationPlayers` has none for those still in the cut.
    named_winner: Node  # An id, or null.
    unplayed: list[Unplayed]  # For each round of the cut.
    # Entries as in `players`, where AlwaysBeRunning would give them a place whatever their flags.
    disqualified: list[Node]
    plays_for_third: bool  # Or else that match would look like a second life.

    @classmethod
    def read(cls, root: Node) -> "OwnKey":
        node = root.optional(KEY, {})
        return cls(
            node.optional("doubleElimination").unless_null(Node.boolean),
            _ids(node, "seeds"),
            node.optional("namedWinner"),
            [
                Unplayed(_ids(entry, "byes"), _ids(entry, "forfeits"))
                for entry in node.optional("cutRounds", []).entries(MAX_ROUNDS)
            ],
            list(node.optional("disqualified", []).entries(MAX_PLAYERS)),
            node.optional("thirdPlace", False).boolean(),
        )


def _ids(parent: Node, key: str) -> list[Node]:
    return list(parent.optional(key, []).entries(MAX_PLAYERS))
