"""Age divisions: their settings, who pairs with whom, and one division seen as an event of its own."""

from rulebook.divisions.plan import (
    DivisionPlan,
    PairedField,
    check_divisions,
    head_counts,
    plan_for,
    plan_of,
    with_fields_fixed,
)
from rulebook.divisions.projection import as_one_field, by_division, only, stage_in_cut, stages_in
from rulebook.divisions.settings import (
    DIVISION_PAIRING,
    DIVISION_ROUNDS,
    division_cut_param,
    division_named,
    with_divisions,
)
from rulebook.divisions.suggestions import with_suggested_lengths

__all__ = [
    "DIVISION_PAIRING",
    "DIVISION_ROUNDS",
    "DivisionPlan",
    "PairedField",
    "as_one_field",
    "by_division",
    "check_divisions",
    "division_cut_param",
    "division_named",
    "head_counts",
    "only",
    "plan_for",
    "plan_of",
    "stage_in_cut",
    "stages_in",
    "with_divisions",
    "with_fields_fixed",
    "with_suggested_lengths",
]
