"""Reviewing a draft, and comparing a round with what its stored inputs and seed give."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext_lazy as _

import pairing
from rulebook import snapshot
from rulebook.messages import Message
from tournaments.core.event_cache import memoized
from tournaments.core.loading import load_round
from tournaments.divisions.queries.plans import overall_config
from tournaments.models import Player, Round, Tournament
from tournaments.rounds.queries.stale_drafts import is_outdated as is_outdated
from tournaments.rounds.queries.stored_inputs import inputs_of as inputs_of

_FLAGS = {
    "off_size": _("Odd size"),
    "across_groups": _("Other group"),
    "off_schedule": _("Off schedule"),
    "tag": _("Tag"),
    "repeat": _("Repeat"),
    "sides": _("Sides"),
    "pin": _("Pin"),
    "short_pod": _("Short"),
    "pair_down": _("Pair-down"),
}


def may_publish_outdated(draft: Round, tournament: Tournament) -> bool:
    """Return whether an outdated draft may be published.

    A Swiss round may while it is still planned, and a playoff round never.
    """
    return not draft.format.knocks_out and draft.number <= overall_config(tournament).n_rounds


def as_paired(round_: Round) -> snapshot.Round:
    """Pair the round again from its stored inputs and seed."""
    inputs, seed = inputs_of(round_), round_.seed or 0
    key = ("as paired", round_.pk)
    return memoized(round_.tournament, key, (inputs.to_json(), seed), lambda: pairing.pair(inputs, seed))


@dataclass(frozen=True)
class DraftReview:
    compromises: tuple[pairing.Compromise, ...]
    totals: list[tuple[Message, float, float]]  # Each label, the figure now, and the figure as paired.
    points: dict[str, str]
    outdated: bool
    may_publish: bool
    by_lot: bool = False  # Its pairing did not look for a better round.
    # Of a seeded round 1, by UID: each player's seed, who has none, and who misses the cut.
    seeds: Mapping[str, int] = field(default_factory=dict)
    unseeded: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    fixtures: tuple[int, ...] = ()  # The tables that are as the format fixes them.
    by_rank: bool = False  # The standings fixed every seat, so its pairing looked for nothing better.

    @property
    def verdicts(self) -> list[pairing.Verdict]:
        """The verdicts that at least one compromise has."""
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
    played = not draft.format.knocks_out and draft.number > 1
    seeds = {e.uid: seed for e, seed in zip(inputs.entrants, inputs.starting_seeds, strict=False) if seed}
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
        by_rank=inputs.logic in pairing.PAIRINGS and pairing.PAIRINGS[inputs.logic].by_rank,
        fixtures=review.fixtures,
        seeds=seeds,
        unseeded=tuple(e.uid for e in inputs.entrants if e.uid not in seeds) if seeds else (),
        left_out=inputs.disabled if seeds and draft.format.knocks_out else (),
    )


def differences_from_seed(round_: Round) -> tuple[pairing.Difference, ...]:
    """Return how the round differs from what its seed gives. Entries since merged or removed are left out."""
    roster = Player.objects.filter(tournament=round_.tournament_id).values_list("uid", flat=True)
    expected = as_paired(round_)
    return pairing.differences(expected, load_round(round_), gone=expected.outcomes.keys() - set(roster))
