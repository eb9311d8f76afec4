"""From a snapshot and a seed to a proposed round."""

from pairing.advice import config_warnings, logic_label
from pairing.gather import gather_inputs, upcoming_stage
from pairing.group_seats import draw_groups, with_groups, with_latecomers
from pairing.history import History, fairness, sides_at
from pairing.inputs import Arrangement, Inputs
from pairing.logics import PAIRINGS
from pairing.logics.base import Pairing
from pairing.phases import begin_phase, coming_phase
from pairing.playoffs.drawing import bracket
from pairing.playoffs.elimination import course_of
from pairing.playoffs.picture import BracketEntry, BracketSlot, BracketStage
from pairing.playoffs.seating import seeds_of
from pairing.reviewing.compromises import Compromise, Verdict
from pairing.reviewing.report import Review, review
from pairing.rounds import add_round, pair
from pairing.simulation import simulate_event
from pairing.sizes import preview_seating
from pairing.verification import Difference, differences

__all__ = [
    "PAIRINGS",
    "Arrangement",
    "BracketEntry",
    "BracketSlot",
    "BracketStage",
    "Compromise",
    "Difference",
    "History",
    "Inputs",
    "Pairing",
    "Review",
    "Verdict",
    "add_round",
    "begin_phase",
    "bracket",
    "coming_phase",
    "config_warnings",
    "course_of",
    "differences",
    "draw_groups",
    "fairness",
    "gather_inputs",
    "logic_label",
    "pair",
    "preview_seating",
    "review",
    "seeds_of",
    "sides_at",
    "simulate_event",
    "upcoming_stage",
    "with_groups",
    "with_latecomers",
]
