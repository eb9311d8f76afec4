"""A round as the room looks it up: by name, on the projector and on paper."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from tournaments.core.search import seats_on_floor
from tournaments.divisions.queries.tables import unseated_in
from tournaments.groups.queries.charts import Chart
from tournaments.models import Player, Round, Tournament

T = TypeVar("T")


@dataclass(frozen=True)
class Listing:
    search_name: str  # The name as printed, less case and accents, so that it sorts as people expect.
    name: str
    table: int | None = None
    seat: int | None = None
    opponents: str = ""
    instead: str = ""  # Of a table: a bye, a match loss or a round sat out.
    side: str = ""  # Where the seat stands for one.
    uid: str = ""  # The player's.

    @property
    def initial(self) -> str:
        return self.search_name[:1].upper()


def by_name(round_: Round, *, with_done: bool = True) -> list[Listing]:
    """Return everyone's place in the round, by name, and `with_done` those whose division plays no more.

    Python sorts them, since databases disagree about spaces and hyphens.
    """
    tables = defaultdict(list)
    columns = ("pod__table", "number", "player__search_name", "player__display_name", "player__uid")
    for table, *seat in seats_on_floor(round_).order_by("number").values_list(*columns):
        tables[table].append(seat)
    sides = dict(enumerate(round_.sides, 1))
    seated = [
        Listing(
            search_name,
            name,
            table,
            number,
            ", ".join(other for n, _, other, _ in seats if n != number),
            side=sides.get(number, ""),
            uid=uid,
        )
        for table, seats in tables.items()
        for number, search_name, name, uid in seats
    ]
    unseated = [
        Listing(each.player.search_name, each.player.display_name, instead=each.label, uid=each.player.uid)
        for each in unseated_in(round_)
        if with_done or not each.is_done
    ]
    return sorted(seated + unseated, key=lambda listing: (listing.search_name, listing.name))


def meeting_seats(tournament: Tournament) -> list[Listing]:
    """Seat everyone in alphabetical order along the tables, for the player meeting."""
    config = tournament.config
    active = tournament.players.filter(status=Player.Status.ACTIVE)
    names = sorted(active.values_list("search_name", "display_name", "uid"))
    places = (divmod(index, config.pod_sizes[0]) for index in range(len(names)))
    return [
        Listing(search_name, name, config.option("first_table") + table, seat + 1, uid=uid)
        for (search_name, name, uid), (table, seat) in zip(names, places, strict=True)
    ]


def group_seats(chart: Chart) -> list[Listing]:
    """Return everyone's group and seat, by name."""
    return [
        Listing(each.search_name, each.name, seat=each.seat, instead=str(chart.groups[each.group - 1]))
        for each in chart.by_name
    ]


def letter_ranges(listings: Sequence[Listing], count: int) -> list[list[Listing]]:
    """Split listings into at most `count` lists of about one size, to hang apart.

    No letter is split between two.
    """
    ranges: dict[int, list[Listing]] = defaultdict(list)
    before = 0
    for _, group in groupby(listings, key=lambda listing: listing.initial):
        letter = list(group)
        ranges[int((before + len(letter) / 2) * count / len(listings))] += letter
        before += len(letter)
    return list(ranges.values())


def collated(slips: Sequence[T], per_sheet: int) -> list[Sequence[T]]:
    """Deal slips onto sheets so that the stack, cut through and piled top to bottom, is in table order."""
    sheets = math.ceil(len(slips) / per_sheet)
    return [slips[sheet::sheets] for sheet in range(sheets)]
