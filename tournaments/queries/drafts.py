"""A round held up against what its stored inputs and seed give."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import gettext_lazy as _

import pairing
from rulebook import snapshot
from rulebook.messages import Message, gettext_noop
from tournaments.errors import MissingError
from tournaments.models import Round, Tournament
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


def is_outdated(draft: Round, tournament: Tournament) -> bool:
    return draft.paired_at_revision != tournament.play_revision


def may_publish_outdated(draft: Round, tournament: Tournament) -> bool:
    """A playoff round is never published on old results, and a Swiss round only while it is still planned."""
    return draft.is_swiss and draft.number <= tournament.config.n_rounds


def inputs_of(round_: Round) -> pairing.Inputs:
    if round_.inputs is None:
        raise MissingError(
            "no_inputs", gettext_noop("This round came from a file, which holds no pairing inputs.")
        )
    return pairing.Inputs.from_json(round_.inputs)


@lru_cache(maxsize=8)
def _paired_again(round_: Round, uid: str, seed: int) -> snapshot.Round:
    """Cached, since a round's inputs never change. The UID is in the key because ids can be reused."""
    return pairing.pair(inputs_of(round_), seed)


def as_paired(round_: Round) -> snapshot.Round:
    return _paired_again(round_, round_.uid, round_.seed or 0)


@dataclass(frozen=True)
class DraftReview:
    compromises: tuple[pairing.Compromise, ...]
    totals: list[tuple[Message, float, float]]  # Each label, the figure now, and the figure as paired.
    points: dict[str, str]
    outdated: bool
    may_publish: bool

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
    )


def differences_from_seed(round_: Round) -> tuple[pairing.Difference, ...]:
    return pairing.differences(as_paired(round_), load_round(round_))
