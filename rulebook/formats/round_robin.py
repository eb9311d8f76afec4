"""Round robin: everyone in a group meets everyone else, by the Berger tables."""

from collections.abc import Collection, Sequence
from math import ceil
from random import Random

from rulebook.config import Config
from rulebook.formats.base import Fixtures, Format, Group
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.snapshot import Round
from rulebook.timetable import LARGEST_GROUP, Timetable, berger_length, members_of


def _cycles(params: Values) -> int:
    return 2 if params["double"] else 1


class RoundRobin(Format):
    name = "round-robin"
    label = gettext_noop("Round robin")
    summary = gettext_noop("Everyone plays everyone, on a schedule that is known in advance.")
    group_label = gettext_noop("Group %(number)s")
    draw_label = gettext_noop("Draw the schedule")
    keeps_schedule = True
    changeable_params = ("strike_early_drops",)
    tiebreakers = ("head_to_head", "matches_won", "sonneborn_berger", "koya")
    params = (
        Param("double", Kind.BOOLEAN, False, gettext_noop("Everyone meets twice")),
        Param(
            "groups",
            Kind.INTEGER,
            1,
            gettext_noop("Groups"),
            gettext_noop("Players meet only those in their own group. Smaller groups take fewer rounds."),
            minimum=1,
            maximum=MAX_PLAYERS // 2,
        ),
        Param(
            "strike_early_drops",
            Kind.BOOLEAN,
            False,
            gettext_noop("Strike out the matches of anyone who leaves before playing half of them"),
            gettext_noop("Otherwise their results stand, and those whom they have yet to meet get a bye."),
        ),
    )

    def suits(self, config: Config) -> bool:
        return config.pod_sizes == (2,)

    def draw_groups(
        self, params: Values, players: Sequence[str], ranked: bool, random: Random, team_size: int = 1
    ) -> tuple[Group, ...]:
        """Players are dealt there and back, so that ranked ones make groups of even strength."""
        count = max(1, min(params["groups"], len(players) // 2))
        groups: list[list[str]] = [[] for _ in range(count)]
        for place, uid in enumerate(players if ranked else random.sample(players, len(players))):
            lap, index = divmod(place, count)
            groups[-1 - index if lap % 2 else index].append(uid)
        return tuple(map(tuple, groups))

    def pairing_advice(self, played: int) -> str:
        return gettext_noop("The pairings follow the schedule, which players can already see.")

    def timetable(
        self, params: Values, group: Group, played: Sequence[Round], present: Collection[str]
    ) -> Timetable:
        return Timetable(group, _cycles(params), played, present)

    def rounds_needed(
        self,
        params: Values,
        groups: Sequence[Group],
        played: Sequence[Round],
        present: Collection[str],
        room: int,
    ) -> int:
        members = [members_of(group, played, present) for group in groups]
        largest = max(map(len, members))
        rounds = berger_length(largest, _cycles(params))
        if played and largest <= LARGEST_GROUP:
            timetables = (self.timetable(params, group, played, present) for group in groups)
            rounds = len(played) + max(len(list(each.rounds_to_come())) for each in timetables)
        if rounds > room and not played:
            raise _too_large(params, sum(map(len, members)), rounds, room)
        newcomers = (uid for group in members for uid in group if uid in present)
        if rounds > room and any(all(uid not in r.participants for r in played) for uid in newcomers):
            raise RuleError(
                "too_many_rounds",
                gettext_noop(
                    "With the late arrivals the round robin would take %(rounds)s rounds, and the event has "
                    "room for %(room)s. Drop those who have not played yet."
                ),
                rounds=rounds,
                room=room,
            )
        return min(rounds, room)

    def fixtures(
        self, params: Values, group: Group, played: Sequence[Round], present: Collection[str]
    ) -> Fixtures:
        """Whoever has no match rests, and whoever is due to meet someone who has left has a bye."""
        timetable = self.timetable(params, group, played, present)
        coming = [meeting[1:] for meeting in next(timetable.rounds_to_come(), [])]
        playing = {uid for pair in coming for uid in pair}
        return Fixtures(
            tables=tuple(pair for pair in coming if all(uid in present for uid in pair)),
            byes=tuple(one for pair in coming for one, other in (pair, pair[::-1]) if other not in present),
            resting=tuple(uid for uid in timetable.present if uid not in playing),
            owed=tuple(m[1:] for m in timetable.owed() if m.first in present and m.second in present),
        )


def _too_large(params: Values, players: int, rounds: int, room: int) -> RuleError:
    fitting = [size for size in range(2, LARGEST_GROUP + 1) if berger_length(size, _cycles(params)) <= room]
    template = gettext_noop(
        "A round robin of these %(players)s players takes %(rounds)s rounds, and the event has room for "
        "%(room)s. Split them into at least %(groups)s groups in the settings, or play Swiss."
    )
    if not fitting:
        template = gettext_noop(
            "A round robin of these %(players)s players takes %(rounds)s rounds, and the event has room for "
            "%(room)s. Plan fewer other rounds in the settings."
        )
    groups = ceil(players / max(fitting, default=2))
    return RuleError("too_many_rounds", template, players=players, rounds=rounds, room=room, groups=groups)
