"""Whether a draft is outdated by later changes to the event."""

from collections.abc import Iterator
from dataclasses import replace

import pairing
from rulebook import snapshot
from rulebook.messages import RuleError
from tournaments.core.loading import Loaded, load_round, load_snapshot
from tournaments.models import Round, Tournament
from tournaments.rounds.queries.reservations import arrangement_of
from tournaments.rounds.queries.stored_inputs import inputs_of
from tournaments.standings.queries.computed import exact_standings

Place = tuple[str, frozenset[str]]  # The name of a round's list, or "pods", and who are in it together.


def next_inputs(loaded: Loaded, tournament: Tournament) -> pairing.Inputs:
    """Return what the next round would be paired from."""
    event = loaded.event
    played = len([round_ for round_ in event.swiss_rounds if round_ is not event.open_round])
    return pairing.gather_inputs(
        event, arrangement_of(tournament), exact_standings(loaded, tournament, played)
    )


def is_outdated(draft: Round, tournament: Tournament, inputs: pairing.Inputs | None = None) -> bool:
    """Return whether anything that pairing reads has changed. `inputs` are `next_inputs`, if at hand."""
    if draft.paired_at_revision == tournament.play_revision:
        return False
    then = inputs_of(draft)
    try:
        now = inputs or next_inputs(load_snapshot(tournament.pk), tournament)
        if not _pair_alike(then, now, draft.seed or 0):
            return True
    except RuleError:
        return True
    round_ = load_round(draft)
    # Moves on the draft's board change the reservations too, so these are compared with its seats.
    wanted, withdrawn = set(_places(now.arrangement)), set(_places(then.arrangement))
    withdrawn -= wanted
    return (
        not all(_has_place(round_, place) for place in wanted)
        or any(_has_place(round_, place) for place in withdrawn)
        or not now.index_of.keys() <= {*round_.outcomes, *round_.sitting_out}
    )


def _pair_alike(then: pairing.Inputs, now: pairing.Inputs, seed: int) -> bool:
    """Return whether both inputs give the same round.

    The players must stand as they did, but settings may differ.
    """
    now = replace(now, arrangement=then.arrangement, method=then.method)
    if (now.entrants, now.seeds, now.starting_seeds) != (then.entrants, then.seeds, then.starting_seeds):
        return False
    return now == then or pairing.pair(now, seed) == pairing.pair(then, seed)


def _places(by_hand: pairing.Arrangement) -> Iterator[Place]:
    for name in ("byes", "game_losses", "sitting_out"):
        yield from ((name, frozenset({uid})) for uid in getattr(by_hand, name))
    yield from (("pods", frozenset(group)) for group in by_hand.groups)


def _has_place(round_: snapshot.Round, place: Place) -> bool:
    name, uids = place
    if name == "pods":
        return any(uids.issubset(pod.players) for pod in round_.pods)
    return uids.issubset(getattr(round_, name))
