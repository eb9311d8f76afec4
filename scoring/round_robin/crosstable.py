"""A round robin's matches, as its tiebreakers read them."""

from collections.abc import Mapping, Sequence

import numpy as np

from rulebook.snapshot import Outcome
from scoring.sheets import MARKS, Mark
from scoring.swiss import Swiss
from scoring.tiebreakers.crosstable import Crosstable, Results


def crosstable_of(
    swiss: Swiss, first_round: int, groups: Sequence[Sequence[str]], unplayed: Mapping[tuple[int, str], str]
) -> Crosstable:
    """The matches from `first_round` on. A bye or a match loss is one against whomever it stood for."""
    nobody = len(swiss.uids)
    group_of = {uid: number for number, group in enumerate(groups, 1) for uid in group}
    rounds = []
    for round_ in (round_ for round_ in swiss.rounds if round_.number >= first_round):
        marks, opponents = [Mark.NONE] * (nobody + 1), [nobody] * (nobody + 1)
        for uid, outcome in round_.outcomes.items():
            pod = round_.pod_of.get(uid)
            at_table = next((other for other in pod.players if other != uid), None) if pod else None
            opponent = at_table or unplayed.get((round_.number, uid), "")
            if uid in group_of and outcome in MARKS and (opponent or outcome is not Outcome.LOSS):
                marks[swiss.index[uid]] = MARKS[outcome]
                if group_of.get(opponent) == group_of[uid]:
                    opponents[swiss.index[uid]] = swiss.index[opponent]
        rounds.append(Results(round_.number, np.array(marks)[:, None], [np.array(opponents)[:, None]]))
    return Crosstable(rounds, np.array([*(group_of.get(uid, 0) for uid in swiss.uids), 0])[:, None])
