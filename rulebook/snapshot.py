"""A whole event, frozen. Scoring, pairing and the file formats see nothing else.

Players are named by UID throughout. `extra` holds the keys of an imported file that Podium does not know.
A snapshot never holds a draft round.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from rulebook.config import OPEN_PLAY_LOGIC, SWISS, Config
from rulebook.names import display_names
from rulebook.params import Values

MAX_NOTE = 2000


class Status(StrEnum):
    ACTIVE = "active"
    DROPPED = "dropped"
    BENCHED = "benched"  # Still in the event but no longer paired: the log's `disabled` during Swiss.
    DISQUALIFIED = "disqualified"


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    BYE = "bye"
    PENDING = "pending"


def seed_order(starting_seed: int | None) -> float:
    """A key that sorts the strongest first, and those with no seed last."""
    return starting_seed or math.inf


def outcome_of(uid: str, result: Sequence[str], games: Sequence["Game"] = ()) -> Outcome:
    """What a pod's result means for a player who sat in it. Only its `games` tell of a double loss."""
    if not result:
        return Outcome.LOSS if is_double_loss(games) else Outcome.PENDING
    if uid not in result:
        return Outcome.LOSS
    return Outcome.WIN if len(result) == 1 else Outcome.DRAW


class PenaltyKind(StrEnum):
    WARNING = "warning"
    GAME_LOSS = "game_loss"  # One game goes to the opponent, and the match goes on.
    LOSS = "loss"  # The whole round, which the log calls a game loss.
    NO_SHOW = "no_show"
    DISQUALIFICATION = "disqualification"


@dataclass(frozen=True, slots=True)
class Penalty:
    """The record of a ruling, for staff only.

    Scoring reads its effects, the forfeit and the status, and its kind only to tell a playoff's no-shows.
    """

    kind: PenaltyKind
    infraction: str = ""
    note: str = ""
    judge: str = ""
    round_number: int | None = None
    table: int | None = None
    forfeit: bool = False  # It cost the player that round.
    status_before: Status | None = None  # If it took them out of the event.
    extra: Values = field(default_factory=dict)
    member_uid: str = ""  # Whose it is in a team. Blank for all of it.


class GroupSeat(NamedTuple):
    """A player's place in one phase's groups. All three count from 1."""

    phase: int
    group: int
    seat: int


@dataclass(frozen=True, slots=True)
class TeamMember:
    uid: str
    seat: int  # From 1, and kept throughout the event.
    name: str
    decklist: str = ""
    archetype: str = ""


@dataclass(frozen=True, slots=True)
class Player:
    """An entry in the event: one person, or a team with `members`."""

    uid: str
    name: str
    decklist: str | None = None
    label: str = ""  # Tells two players with one name apart.
    commander: str = ""
    status: Status = Status.ACTIVE
    awarded_byes: int = 0  # A bye in each of this many first rounds.
    tags: tuple[str, ...] = ()  # Players who share one are kept apart.
    pinned_table: int | None = None
    extra: Values = field(default_factory=dict)
    penalties: tuple[Penalty, ...] = ()
    details: Values = field(default_factory=dict)  # By the keys of the game's `player_params`.
    adjustment: int = 0  # Points that no round explains.
    adjustment_reason: str = ""
    starting_seed: int | None = None  # For round 1. The lowest is the strongest, and gaps mean nothing.
    cut_after: int | None = None  # The round after which they did not go on, and were benched.
    group_seats: tuple[GroupSeat, ...] = ()  # By phase.
    members: tuple[TeamMember, ...] = ()  # By seat.
    division: str = ""
    archetype: str = ""


@dataclass(frozen=True, slots=True)
class Game:
    winners: tuple[str, ...]  # One player won it, or these players drew it. Nobody in a double loss.
    extra: Values = field(default_factory=dict)
    first_side: str | None = None  # Who played the first of the game's `sides`, if that is known.
    timed: bool = False  # Won on time.
    team_seat: int = 0  # From 1, if this game of a team match is that seat's whole match.
    score: tuple[int, ...] = ()  # That match's games: won by its winner, lost, and drawn.
    scores: Mapping[str, int] = field(default_factory=dict)  # By UID: what each scored in the game.
    places: Mapping[str, int] = field(default_factory=dict)  # By UID, from 1, where they finish in order.


DOUBLE_LOSS = (Game(()),)  # The games of a match that both players lost. Its result names nobody.


def is_double_loss(games: Sequence[Game]) -> bool:
    return len(games) == 1 and not games[0].winners


@dataclass(frozen=True, slots=True)
class Record:
    """An .mtgr file of one match, as it was handed in."""

    text: str
    players: Mapping[str, str]  # The UID behind each name in the text.
    author: str = ""  # The UID of the player who handed it in, if one did.


@dataclass(frozen=True, slots=True)
class Pod:
    uid: str
    table: int
    cap: int
    players: tuple[str, ...]  # In seat order.
    games: tuple[Game, ...] = ()
    result: tuple[str, ...] = ()  # Derived from `games`; an imported pod may have a result and no games.
    intentional_draw: bool = False
    extra: Values = field(default_factory=dict)
    walkover: bool = False  # Its games were not played: everyone but the winner has a match loss.
    points: tuple[int, ...] = ()  # By seat, where another program's score is not what the games give.
    records: tuple[Record, ...] = ()

    @property
    def double_loss(self) -> bool:
        return is_double_loss(self.games)

    @property
    def decided(self) -> bool:
        """Whether it has a winner, a draw or a double loss. Match losses do not count."""
        return bool(self.result) or self.double_loss

    def outcome(self, uid: str) -> Outcome:
        return outcome_of(uid, self.result, self.games)


@dataclass(frozen=True)
class Round:
    uid: str
    number: int  # From 1.
    stage: int = SWISS  # In the playoff, how many players were left when it began.
    logic: str = ""
    pods: tuple[Pod, ...] = ()  # In the order that wagers settle, whatever their table numbers.
    byes: tuple[str, ...] = ()
    game_losses: tuple[str, ...] = ()
    sitting_out: tuple[str, ...] = ()
    # A record of who was out when it was paired. `Player.status` says who is out now.
    dropped: tuple[str, ...] = ()
    disabled: tuple[str, ...] = ()
    seed: int | None = None
    rerolls: int = 0
    edited: bool = False
    # Whether it has yet to be fully seated. A log does not say, so None leaves it to `Tournament.open_round`.
    unfilled: bool | None = field(default=None, compare=False)
    extra: Values = field(default_factory=dict)

    @property
    def is_swiss(self) -> bool:
        return self.stage == SWISS

    @cached_property
    def pod_of(self) -> Mapping[str, Pod]:
        return {uid: pod for pod in self.pods for uid in pod.players}

    @cached_property
    def participants(self) -> frozenset[str]:
        """Everyone who had a place in the round, if only to sit it out."""
        return frozenset({*self.outcomes, *self.sitting_out})

    @cached_property
    def forfeits(self) -> frozenset[str]:
        return frozenset(self.game_losses)

    @cached_property
    def outcomes(self) -> Mapping[str, Outcome]:
        """For everyone who took part. A match loss outranks a pod's result, and that outranks a bye."""
        outcomes = {uid: pod.outcome(uid) for uid, pod in self.pod_of.items()}
        for uid in self.byes:
            if outcomes.get(uid, Outcome.PENDING) is Outcome.PENDING:
                outcomes[uid] = Outcome.BYE
        return outcomes | dict.fromkeys(self.game_losses, Outcome.LOSS)

    @property
    def pending_pods(self) -> tuple[Pod, ...]:
        """Pods that the round still waits for. One where every seat has a match loss is not among them."""
        return tuple(
            pod for pod in self.pods if any(self.outcomes[uid] is Outcome.PENDING for uid in pod.players)
        )


@dataclass(frozen=True, slots=True)
class SettledTie:
    """The order that staff gave to players whom no tiebreaker separates after one Swiss round."""

    round_number: int
    groups: tuple[tuple[str, ...], ...]  # Best first. Those in one group stay level.
    by_lot: bool = False

    @property
    def places(self) -> dict[str, int]:
        return {uid: place for place, group in enumerate(self.groups) for uid in group}

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "groups": list(map(list, self.groups))}

    @classmethod
    def from_json(cls, data: Values) -> "SettledTie":
        return cls(data["round_number"], tuple(map(tuple, data["groups"])), data["by_lot"])


@dataclass(frozen=True)
class Tournament:
    uid: str
    config: Config
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    name: str = ""
    date: str | None = None  # ISO 8601, like the two timestamps.
    created_at: str | None = None
    updated_at: str | None = None
    seeds: tuple[str, ...] = ()  # Frozen with the first playoff round. Other programs' logs have none.
    finished: bool = False
    simulated: bool = False
    extra: Values = field(default_factory=dict)
    host: str = ""
    location: str = ""
    level: str = ""  # Such as "Store Championship".
    settled_ties: tuple[SettledTie, ...] = ()  # Oldest first.
    named_winner: str = ""  # Whom staff named. It counts only where nobody won the playoff.
    also_named: tuple[str, ...] = ()  # The same, for further divisions.
    # Only in the view that `rulebook.divisions.only` gives: whose it is, and their own Swiss rounds.
    division: str = ""
    swiss_length: int | None = None

    @cached_property
    def players_by_uid(self) -> Mapping[str, Player]:
        return {player.uid: player for player in self.players}

    @cached_property
    def display_names(self) -> Mapping[str, str]:
        return display_names(self.players)

    @cached_property
    def own_players(self) -> tuple[Player, ...]:
        """Everyone, or in one division's view its players. The others are there only as opponents."""
        if not self.division:
            return self.players
        return tuple(p for p in self.players if self.config.division_of(p.division) == self.division)

    @property
    def active_players(self) -> tuple[Player, ...]:
        return tuple(player for player in self.own_players if player.status is Status.ACTIVE)

    @property
    def swiss_rounds(self) -> tuple[Round, ...]:
        """The rounds that score: those before the first playoff round."""
        first_playoff = next((i for i, round_ in enumerate(self.rounds) if not round_.is_swiss), None)
        return self.rounds[:first_playoff]

    @property
    def playoff_rounds(self) -> tuple[Round, ...]:
        return self.rounds[len(self.swiss_rounds) :]

    @property
    def open_round(self) -> Round | None:
        """The last round, if another program created it and has yet to seat everyone.

        Pairing completes such a round instead of adding one.
        """
        if not self.rounds or any(pod.decided for pod in self.rounds[-1].pods):
            return None
        last = self.rounds[-1]
        if last.logic == OPEN_PLAY_LOGIC:
            return None
        if last.unfilled is not None:
            return last if last.unfilled else None
        # After drops, a schedule can have a round with nothing but byes and rests.
        is_paired = last.pods or (last.seed is not None and (last.byes or last.sitting_out))
        has_room = not is_paired or any(len(pod.players) < pod.cap for pod in last.pods)
        placed = {*last.outcomes, *last.sitting_out, *last.disabled, *last.dropped}
        return last if has_room and any(p.uid not in placed for p in self.active_players) else None
