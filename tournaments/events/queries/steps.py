"""What the console can ask for next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rulebook.messages import Message
from tournaments.models import Player


class Step(StrEnum):
    CHOOSE_RULES = "choose_rules"
    ADD_PLAYERS = "add_players"
    PAIR = "pair"
    CUT = "cut"
    PUBLISH = "publish"
    AWAIT_RESULTS = "await_results"
    OPEN_QUEUE = "open_queue"
    CLOSE_QUEUE = "close_queue"
    FINISH = "finish"
    FINISHED = "finished"


@dataclass(frozen=True)
class NextStep:
    step: Step
    title: Message | None = None  # Of the round to pair.
    outstanding: list[int] = field(default_factory=list)
    disputed: list[int] = field(default_factory=list)
    obstacle: Message | None = None  # Why the planned round cannot be paired.
    advice: str = ""  # The format's, in place of the usual words about pairing and publishing.
    line: int = 0  # How many players are above the line that this step draws under the standings.
    may_add_round: bool = False
    may_allow_byes: bool = False  # As a way round the obstacle.
    may_end_swiss: bool = False  # The rounds that are left have nobody to play them.
    passed_over: Sequence[Player] = ()  # Benched by the cut just made, but above its line by now.
    template: str = ""  # Shown in place of the usual banner, for a step that a phase supplies.
    details: Mapping[str, Any] = field(default_factory=dict)  # What that template reads.
