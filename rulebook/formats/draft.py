"""Booster draft: pods that draft together, and then play each other."""

from collections.abc import Collection, Sequence
from itertools import islice
from random import Random

from rulebook.config import Config
from rulebook.formats.base import Fixtures, Format, Group, Timer
from rulebook.limits import MAX_MINUTES
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Round

FULL_POD = 8
_MOST_IN_ONE_POD = 11
_USUAL_PODS = {
    12: (6, 6),
    13: (7, 6),
    14: (8, 6),
    15: (8, 7),
    16: (8, 8),
    17: (8, 9),
    18: (8, 10),
    19: (10, 9),
    20: (10, 10),
    21: (10, 11),
    22: (8, 8, 6),
    23: (8, 8, 7),
    24: (8, 8, 8),
}
_MOST_PACKS = 10


def _timer(name: str, label: str, setting: str, default: int) -> Timer:
    help_ = gettext_noop("0 for no timer.")
    minutes = Param(f"{name}_minutes", Kind.INTEGER, default, setting, help_, minimum=0, maximum=MAX_MINUTES)
    return Timer(name, label, minutes)


def pod_sizes(players: int) -> tuple[int, ...]:
    """The usual sizes, with the irregular pods last. At most one is odd."""
    if players <= _MOST_IN_ONE_POD:
        return (players,)
    eights = max(0, -((max(_USUAL_PODS) - players) // FULL_POD))
    return (FULL_POD,) * eights + _USUAL_PODS[players - eights * FULL_POD]


def team_pod_sizes(teams: int) -> tuple[int, ...]:
    """Pods of four teams, and then of three. Five teams, which cannot be split so, share one."""
    threes = -teams % 4
    fours = (teams - 3 * threes) // 4
    return (teams,) if fours < 0 else (4,) * fours + (3,) * threes


class Draft(Format):
    name = "draft"
    label = gettext_noop("Booster draft")
    summary = gettext_noop("Pods of about eight draft together, and then play each other.")
    group_label = gettext_noop("Pod %(number)s")
    draw_label = gettext_noop("Seat the pods")
    changeable_params = ("across_pods", "packs", "draft_minutes", "build_minutes")
    groups_label = gettext_noop("Pods")
    smallest_late_group = 6
    timers = (
        _timer("draft", gettext_noop("Drafting"), gettext_noop("Minutes to draft"), 45),
        _timer("build", gettext_noop("Deck building"), gettext_noop("Minutes to build"), 25),
    )
    params = (
        Param(
            "across_pods",
            Kind.BOOLEAN,
            False,
            gettext_noop("Pair across pods"),
            gettext_noop("Otherwise players meet only those they drafted with, and each odd pod has a bye."),
        ),
        Param("packs", Kind.INTEGER, 3, gettext_noop("Packs per player"), minimum=1, maximum=_MOST_PACKS),
        *(timer.minutes for timer in timers),
    )

    def suits(self, config: Config) -> bool:
        return config.pod_sizes == (2,)

    def draw_groups(
        self, params: Values, players: Sequence[str], ranked: bool, random: Random, team_size: int = 1
    ) -> tuple[Group, ...]:
        waiting = iter(players if ranked else random.sample(players, len(players)))
        sizes = (pod_sizes if team_size == 1 else team_pod_sizes)(len(players))
        return tuple(tuple(random.sample(list(islice(waiting, size)), size)) for size in sizes)

    def fixtures(
        self, params: Values, group: Group, played: Sequence[Round], present: Collection[str]
    ) -> Fixtures:
        """The first round is played across the table."""
        return Fixtures(circle=() if played else tuple(uid for uid in group if uid in present))

    def fixtures_label(self, played: int) -> str:
        return "" if played else gettext_noop("Across the table")

    def pairing_advice(self, played: int) -> str:
        if played:
            return ""
        return gettext_noop(
            "Publish once the decks are built, since the pairings replace the seats and timers."
        )

    def seat_latecomer(self, params: Values, groups: Sequence[Group]) -> int:
        """Never a pod that everyone has left, while another plays on."""
        playing = [index for index, group in enumerate(groups) if group] or [0]
        return playing[super().seat_latecomer(params, [groups[index] for index in playing])]

    def passes_left(self, params: Values) -> tuple[bool, ...]:
        return tuple(pack % 2 == 0 for pack in range(params["packs"]))

    def pairs_within_groups(self, params: Values) -> bool:
        return not params["across_pods"]
