"""Verifying a published round: what came from its seed, and what from staff."""

from collections.abc import Collection
from dataclasses import dataclass

import pairing
from tournaments.core.event_cache import cached
from tournaments.core.lookups import names_by_uid
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT
from tournaments.models import Round, Tournament
from tournaments.rounds.queries.drafts import differences_from_seed
from tournaments.rounds.queries.stored_inputs import inputs_of


def awarded_a_bye(tournament: Tournament, inputs: pairing.Inputs) -> set[str]:
    awarded = tournament.players.filter(awarded_byes__gte=inputs.number) if inputs.is_swiss else ()
    return {player.uid for player in awarded}


def is_arranged(by_hand: pairing.Arrangement, awarded: Collection[str]) -> bool:
    """Return whether staff picked a table, a bye or who sits out. A loss is a ruling, not a pick."""
    return bool(by_hand.groups or by_hand.sitting_out or set(by_hand.byes).difference(awarded))


def is_edited(tournament: Tournament, round_: Round) -> bool:
    """Return whether staff placed anyone. The first method did not mark what they picked before pairing."""
    if round_.edited or round_.paired_at_revision is None:
        return round_.edited
    if not tournament.rounds.filter(pk=round_.pk, inputs__method=1).exists():
        return False
    inputs = inputs_of(round_)
    return is_arranged(inputs.arrangement, awarded_a_bye(tournament, inputs))


def is_seeded(tournament: Tournament, round_: Round) -> bool:
    """Return whether the round followed starting seeds."""
    seeded = tournament.rounds.filter(pk=round_.pk, inputs__has_key="starting_seeds")
    return round_.number == 1 and seeded.exists()


@dataclass(frozen=True)
class Verification:
    inputs: pairing.Inputs
    edited: bool
    differences: tuple[pairing.Difference, ...]
    removed_entries: int  # Paired, and since merged into another or removed.
    names: dict[str, str]
    # By name, what the seed did not decide.
    seated_together: list[list[str]]
    given_byes: list[str]
    awarded_byes: list[str]
    sitting_out: list[str]


def verify_round(tournament: Tournament, round_: Round) -> Verification:
    """Compare the round with what its stored inputs and seed give. Anyone may ask, so it is cached."""
    key = ("verification", round_.pk)
    return cached(tournament, key, lambda: _verify(tournament, round_), ignores=OUTSIDE_THE_SNAPSHOT)


def _verify(tournament: Tournament, round_: Round) -> Verification:
    inputs, names = inputs_of(round_), names_by_uid(tournament)
    by_hand, awarded = inputs.arrangement, awarded_a_bye(tournament, inputs)

    def named(uids: Collection[str]) -> list[str]:
        return [names[uid] for uid in uids if uid in names]

    return Verification(
        inputs,
        edited=is_edited(tournament, round_),
        differences=differences_from_seed(round_),
        removed_entries=len(inputs.index_of.keys() - names),
        names=names,
        seated_together=list(filter(None, map(named, by_hand.groups))),
        given_byes=named([uid for uid in by_hand.byes if uid not in awarded]),
        awarded_byes=named([uid for uid in by_hand.byes if uid in awarded]),
        sitting_out=named(by_hand.sitting_out),
    )
