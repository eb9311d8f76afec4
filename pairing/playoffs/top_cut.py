import re
from collections.abc import Sequence

from pairing.inputs import Uids
from pairing.playoffs.base import Playoff
from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Stage
from rulebook.snapshot import Tournament

FULL_POD, SHORT_POD = 4, 3


class PairingTopCut(Playoff):
    """Byes for the top seeds; the rest are dealt back and forth over the pods."""

    name = "PairingTopCut"
    label = gettext_noop("Top cut")
    reseeds = True

    def deal(self, stages: Sequence[Stage], players: Uids) -> list[Uids]:
        if len(stages) == 1:
            return [players]
        places = stages[1].size
        pods = (stages[0].size - stages[0].byes) // FULL_POD
        # A field that is short has fewer pods and more byes, so that no pod falls below three.
        pods = min(pods, max(1, (len(players) - places) // (SHORT_POD - 1)))
        byes = len(players) if len(players) <= places else min(places - pods, len(players) - SHORT_POD * pods)
        dealt: list[Uids] = [() for _ in range(pods)]
        for index, player in enumerate(players[byes:]):
            hand, pod = divmod(index, pods)
            dealt[-1 - pod if hand % 2 else pod] += (player,)
        return [(player,) for player in players[:byes]] + [pod for pod in dealt if pod]

    def played(self, tournament: Tournament, seeds: Uids) -> list[list[Uids]]:
        return [
            [(uid,) for uid in sorted(round_.byes, key=seeds.index)] + [pod.players for pod in round_.pods]
            for round_ in tournament.playoff_rounds
        ]

    def follow(self, last: list[Uids], stages: Sequence[Stage], advancing: Uids, seeds: Uids) -> list[Uids]:
        return self.deal(stages, advancing[: stages[0].size])

    def logged_name(self, stage: int) -> str:
        # Every version of EDH_matchmaker loads these, but only newer ones know `PairingTopCut`.
        return f"PairingTop{stage}"

    def is_called(self, logic: str) -> bool:
        return re.fullmatch(r"PairingTop(Cut|\d+)", logic) is not None
