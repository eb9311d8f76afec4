"""Which table beside the final plays for third place."""

from rulebook.divisions import by_division
from rulebook.schedule import plays_for_third
from rulebook.snapshot import Pod, Tournament
from scoring.compute import compute_standings
from scoring.elimination import Played, cut_of


def third_place_match(tournament: Tournament) -> Played | None:
    """None unless the cut has one and its round has begun. It has no pod if someone did not turn up."""
    if not (tournament.playoff_rounds and plays_for_third(tournament.config)):
        return None
    cut = cut_of(tournament, tournament.seeds or compute_standings(tournament).swiss_order)
    return cut.for_third if cut else None


def third_place_pod(tournament: Tournament) -> Pod | None:
    match = third_place_match(tournament)
    return match.pod if match else None


def third_place_pods(tournament: Tournament) -> list[Pod]:
    """Those of every division, or the plain event's one."""
    return [pod for view in by_division(tournament).values() if (pod := third_place_pod(view))]
