"""Where EDH_matchmaker ranks Catan in its own way."""

from collections.abc import Sequence

from rulebook.snapshot import Round, Tournament
from scoring.table_places import TablePlaces


def after_catan_round(order: Sequence[str], event: Tournament, round_: Round) -> list[str]:
    """Nothing moves until every table is over. Then place counts, and the tiebreakers without the wins."""
    tables = TablePlaces.of(event, round_)
    if tables is None:
        return list(order)
    keys = {uid: (place, *tiebreakers, uid.lower()) for uid, (place, _, *tiebreakers) in tables.keys.items()}
    absent = (uid for uid in order if uid in round_.pod_of and uid not in keys)
    return list(dict.fromkeys([*sorted(keys, key=keys.__getitem__), *absent, *order]))


def has_forfeited_score(round_: Round) -> bool:
    return any(not round_.forfeits.isdisjoint(game.scores) for pod in round_.pods for game in pod.games)
