"""A round held up against what its stored inputs and seed give."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import gettext_lazy as _

import pairing
from rulebook import snapshot
from rulebook.messages import Message
from tournaments.models import Player, Round, Tournament
from tournaments.queries.outdating import is_outdated as is_outdated
from tournaments.queries.stored_inputs import inputs_of as inputs_of
from tournaments.snapshots import load_round

_FLAGS = {
    "off_size": _("Odd size"),
    "tag": _("Tag"),
    "repeat": _("Repeat"),
    "sides": _("Sides"),
    "pin": _("Pin"),
    "short_pod": _("Short"),
    "pair_down": _("Pair-down"),
}


def may_publish_outdated(draft: Round, tournament: Tournament) -> bool:
    """A playoff round is never published on old results, and a Swiss round only while it is still planned."""
    return draft.is_swiss and draft.number <= tournament.config.n_rounds


@lru_cache(maxsize=8)
def _paired_again(stored_inputs: str, seed: int) -> snapshot.Round:
    """Cached by the inputs themselves, since a merge rewrites them."""
    return pairing.pair(pairing.Inputs.from_json(json.loads(stored_inputs)), seed)


def as_paired(round_: Round) -> snapshot.Round:
    return _paired_again(json.dumps(inputs_of(round_).to_json()), round_.seed or 0)


@dataclass(frozen=True)
class DraftReview:
    compromises: tuple[pairing.Compromise, ...]
    totals: list[tuple[Message, float, float]]  # Each label, the figure now, and the figure as paired.
    points: dict[str, str]
    outdated: bool
    may_publish: bool
    by_lot: bool = False  # Its pairing did not look for a better round.

    @property
    def verdicts(self) -> list[pairing.Verdict]:
        """Those that any compromise has."""
        given = {found.verdict for found in self.compromises}
        return [verdict for verdict in pairing.Verdict if verdict in given]

    @cached_property
    def flags(self) -> dict[int | None, list[object]]:
        """By table, a word for each kind of compromise at it."""
        flags: dict[int | None, list[object]] = defaultdict(list)
        for table, kind in dict.fromkeys((found.table, found.kind) for found in self.compromises):
            if kind in _FLAGS:
                flags[table].append(_FLAGS[kind])
        return dict(flags)


def review_draft(tournament: Tournament, draft: Round) -> DraftReview:
    inputs = inputs_of(draft)
    baseline = as_paired(draft) if draft.edited else None
    review = pairing.review(inputs, load_round(draft), baseline)
    original = pairing.review(inputs, baseline) if baseline else review
    played = draft.is_swiss and draft.number > 1
    return DraftReview(
        compromises=review.compromises,
        totals=[
            (label, now, before)
            for (label, now), (_label, before) in zip(review.totals, original.totals, strict=True)
        ],
        points={entrant.uid: f"{entrant.points:g}" for entrant in inputs.entrants if played},
        outdated=is_outdated(draft, tournament),
        may_publish=may_publish_outdated(draft, tournament),
        by_lot=inputs.logic in pairing.PAIRINGS and pairing.PAIRINGS[inputs.logic].by_lot,
    )


def differences_from_seed(round_: Round) -> tuple[pairing.Difference, ...]:
    """An entry that has since been merged into another, or removed, is left out."""
    roster = Player.objects.filter(tournament=round_.tournament_id).values_list("uid", flat=True)
    expected = as_paired(round_)
    return pairing.differences(expected, load_round(round_), gone=expected.outcomes.keys() - set(roster))
