"""Odds as data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from rulebook.messages import Message

Proof = Literal["locked", "out"]


@dataclass(frozen=True, slots=True)
class Chance:
    probability: float
    proven: Proof | None = None  # Without it, even a probability of 0 or 1 is only what the sample showed.


@dataclass(frozen=True, slots=True)
class PlayerOdds:
    overall: Chance
    # By the player's own result in `Odds.round`. None if they have none to come, or it never came up.
    win: Chance | None = None
    draw: Chance | None = None
    lose: Chance | None = None

    def cases(self, *, stale: bool) -> dict[str, Chance | None]:
        """By field. Stale odds lose their proofs, which the latest result may have overturned."""
        cases = {"overall": self.overall, "win": self.win, "draw": self.draw, "lose": self.lose}
        return {case: Chance(c.probability) if c and stale else c for case, c in cases.items()}


@dataclass(frozen=True, slots=True)
class Odds:
    simulations: int
    round: int
    players: Mapping[str, PlayerOdds]
    notes: tuple[Message, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "simulations": self.simulations,
            "round": self.round,
            "players": {uid: asdict(odds) for uid, odds in self.players.items()},
            "notes": [note.to_json() for note in self.notes],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Odds":
        players = {
            uid: PlayerOdds(**{case: Chance(**chance) for case, chance in odds.items() if chance})
            for uid, odds in data["players"].items()
        }
        return cls(data["simulations"], data["round"], players, tuple(map(Message.from_json, data["notes"])))
