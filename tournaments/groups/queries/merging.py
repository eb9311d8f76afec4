"""Which seats in groups two entries keep and give up when they are merged."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from tournaments.groups.queries.charts import chart_of
from tournaments.models import GroupSeat, Player


class DoubledSeat(NamedTuple):
    """The two entries' seats in one phase."""

    stands: GroupSeat
    goes: GroupSeat

    def effects(self) -> Iterator[Message]:
        chart = chart_of(self.stands.player.tournament, self.stands.phase)
        uids = self.stands.player.uid, self.goes.player.uid
        if chart and all(uid in chart.sitters for uid in uids):
            kept, lost = (chart.groups[chart.sitters[uid].group - 1].title for uid in uids)
            template = gettext_noop(
                "From round %(number)s they sit in %(kept)s. The seat of %(name)s in %(lost)s is given up."
            )
            name, number = str(self.goes.player), chart.phase.first_round
            yield Message(template, {"number": number, "kept": kept, "name": name, "lost": lost})


def doubled_seats(keep: Player, duplicate: Player, played_last: Mapping[int, Player]) -> list[DoubledSeat]:
    """Return the seats in each phase that has both entries. `played_last` is by a phase's number.

    The seat that stands is that of the entry which played there last, or else is still in, or else is kept.
    """
    still_in = max(keep, duplicate, key=lambda entry: entry.is_active)
    others = {seat.phase: seat for seat in duplicate.group_seats.all()}
    both = ((own, others[own.phase]) for own in keep.group_seats.all() if own.phase in others)
    return [
        DoubledSeat(own, other) if played_last.get(own.phase, still_in) == keep else DoubledSeat(other, own)
        for own, other in both
    ]
