"""Which table beside the final plays for third place."""

from rulebook.schedule import plays_for_third
from rulebook.snapshot import Pod, Tournament
from scoring.compute import compute_standings
from scoring.elimination import cut_of


def third_place_pod(tournament: Tournament) -> Pod | None:
    """None unless such a match has been seated."""
    if not (tournament.playoff_rounds and plays_for_third(tournament.config)):
        return None
    cut = cut_of(tournament, tournament.seeds or compute_standings(tournament).swiss_order)
    return cut.for_third.pod if cut and cut.for_third else None
