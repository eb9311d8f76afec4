"""What staff fixed by hand in a round, which outlasts pairing it again."""

from collections import defaultdict
from collections.abc import Collection

from pairing import Arrangement
from pairing.groups import fixtures_of
from tournaments.core.actions import Action
from tournaments.models import Mark, Round
from tournaments.rounds.queries.drafts import inputs_of


def fixed_by_hand(round_: Round) -> Arrangement:
    """Return the losses, byes, sit-outs and tables that staff chose, as far as the round still has them."""
    marked: dict[str, list[str]] = defaultdict(list)
    for kind, uid in round_.marks.order_by("pk").values_list("kind", "player__uid"):
        marked[kind].append(uid)
    inputs = inputs_of(round_) if round_.paired_at_revision is not None else None
    reserved = inputs.arrangement if inputs else Arrangement()
    # A latecomer who sat out was not there to be paired, and in a playoff players sit out to wait.
    available: Collection[str] = inputs.index_of if inputs and inputs.is_swiss else reserved.sitting_out
    if inputs and inputs.grouping:  # Nor did staff choose whom the schedule rests.
        resting = set(fixtures_of(inputs, round_.seed or 0).sitting_out)
        available = [uid for uid in available if uid not in resting]
    byes = {*reserved.byes, *_byes_given_in(round_)}
    table_of = dict(round_.seats.values_list("player__uid", "pod")) if reserved.groups else {}
    return Arrangement(
        byes=tuple(uid for uid in marked[Mark.Kind.BYE] if uid in byes),
        game_losses=tuple(marked[Mark.Kind.GAME_LOSS]),
        sitting_out=tuple(uid for uid in marked[Mark.Kind.SITTING_OUT] if uid in available),
        groups=tuple(
            group
            for group in reserved.groups
            if group[0] in table_of and len({table_of.get(uid) for uid in group}) == 1
        ),
    )


def _byes_given_in(round_: Round) -> list[str]:
    """Return the UIDs of those given a bye after the round was paired. A swap gives nobody one."""
    given = set()
    moves = round_.tournament.changes.filter(action=Action.RESEAT, round_number=round_.number)
    for steps in moves.values_list("rows", flat=True):
        byes = [step for step in steps if step["model"] == "mark"]
        byes = [step for step in byes if (step["before"] or step["after"])["kind"] == Mark.Kind.BYE]
        holders = {step["after"]["player_id"] for step in byes if step["after"]}
        if all(step["before"]["player_id"] in holders for step in byes if step["before"]):
            given |= {step["pk"] for step in byes if step["after"]}
    return list(round_.marks.filter(pk__in=given).values_list("player__uid", flat=True))
