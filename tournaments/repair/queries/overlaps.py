"""Where two entries were in each round, and which of those places keep them from being merged."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.text import listed
from tournaments.judging.queries.penalties import forfeits, game_losses_at
from tournaments.models import Mark, Penalty, Player, Round, Seat


class Rank(IntEnum):
    """The kinds of place in a round.

    Of two, the one listed first stands: a spare entry usually forfeits as a no-show.
    """

    SEAT = 0
    BYE = 1
    FORFEITED_SEAT = 2
    GAME_LOSS = 3
    SITTING_OUT = 4
    DISABLED = 5
    DROPPED = 6
    NOWHERE = 7


PLACES_IN_WORDS = {
    Rank.SEAT: gettext_noop("the seat at table %(table)s"),
    Rank.BYE: gettext_noop("the bye"),
    Rank.FORFEITED_SEAT: gettext_noop("the match loss or no-show at table %(table)s"),
    Rank.GAME_LOSS: gettext_noop("the match loss"),
    Rank.SITTING_OUT: gettext_noop("sitting out"),
}


class Place(NamedTuple):
    player: Player
    rank: Rank
    seat: Seat | None

    @property
    def is_loss(self) -> bool:
        return self.rank in (Rank.FORFEITED_SEAT, Rank.GAME_LOSS)

    @property
    def in_words(self) -> Message:
        return Message(PLACES_IN_WORDS[self.rank], {"table": self.seat.pod.table if self.seat else 0})


@dataclass(frozen=True)
class Overlap:
    """The two entries' places in one published round."""

    round: Round
    stands: Place
    goes: Place

    @property
    def both_played(self) -> bool:
        return self.goes.rank is Rank.SEAT

    @property
    def both_stand(self) -> bool:
        """Whether these are two games of open play, which one person can have played in turn."""
        pods = {place.seat.pod_id for place in (self.stands, self.goes) if place.seat}
        return self.both_played and len(pods) == 2 and not self.round.format.has_rounds

    @property
    def needs_result(self) -> bool:
        """Whether the seat that goes is in the result of a table that stays."""
        seat = self.goes.seat
        return seat is not None and seat.outcome in Seat.NAMED and len(self.left_at_table) > 1

    @cached_property
    def left_at_table(self) -> list[Seat]:
        """The other seats at the table of the seat that is given up."""
        if (seat := self.goes.seat) is None:
            return []
        return list(seat.pod.seats.exclude(pk=seat.pk).select_related("player").order_by("number"))

    @cached_property
    def penalties(self) -> list[Penalty]:
        """The penalties that were served in the place that is given up."""
        goes = self.goes
        lost = forfeits([goes.player], self.round.number) if goes.is_loss else ()
        return [*lost, *(game_losses_at(goes.seat) if goes.seat else ())]

    @cached_property
    def gets_bye(self) -> Player | None:
        """An opponent who is left alone, and has no match loss of their own."""
        if len(self.left_at_table) != 1:
            return None
        player = self.left_at_table[0].player
        return None if self.round.marks.filter(player=player, kind=Mark.Kind.GAME_LOSS).exists() else player


def seats_in_the_way(first: Player, second: Player) -> list[Seat]:
    """Return the entries' seats in each Swiss round that keeps them from being merged."""
    blocking = (
        o
        for o in overlaps_of(first, second)
        if not o.round.format.knocks_out and (o.both_played or o.needs_result)
    )
    return [place.seat for overlap in blocking for place in (overlap.stands, overlap.goes) if place.seat]


def overlaps_of(keep: Player, duplicate: Player) -> list[Overlap]:
    """Return the entries' places in each published round."""
    places = {player: _places_of(player) for player in (keep, duplicate)}
    overlaps = []
    for round_ in keep.tournament.rounds.published():
        both = [found.get(round_.pk, Place(player, Rank.NOWHERE, None)) for player, found in places.items()]
        overlaps.append(Overlap(round_, *sorted(both, key=lambda place: place.rank)))
    return overlaps


def _places_of(player: Player) -> dict[int, Place]:
    """Return the player's place in each round, by the round's id."""
    marks = sorted((Rank[mark.kind.upper()], mark.round_id) for mark in player.marks.all())
    places = {round_id: Place(player, rank, None) for rank, round_id in reversed(marks)}
    for seat in player.seats.select_related("pod"):
        has_forfeited = (Rank.GAME_LOSS, seat.round_id) in marks
        places[seat.round_id] = Place(player, Rank.FORFEITED_SEAT if has_forfeited else Rank.SEAT, seat)
    return places


def refuse_if_both_played(overlaps: list[Overlap], *, both_seeded: bool) -> None:
    swiss = [overlap for overlap in overlaps if not overlap.round.format.knocks_out]
    if numbers := [overlap.round.number for overlap in swiss if overlap.both_played]:
        raise ConflictError(
            "both_played",
            gettext_noop(
                "Both entries have a seat in round %(rounds)s, and one player cannot have two. Give a match "
                "loss there to the entry that nobody played as, and then merge. If someone played as each, "
                "these are two people."
            ),
            rounds=listed(numbers),
        )
    if both_seeded or any(o.goes.rank <= Rank.FORFEITED_SEAT for o in overlaps if o.round.format.knocks_out):
        raise ConflictError(
            "both_seeded", gettext_noop("Both entries made the cut. Take back the playoff rounds first.")
        )
    for overlap in swiss:
        if overlap.needs_result and (seat := overlap.goes.seat):
            raise ConflictError(
                "named_in_result",
                gettext_noop(
                    "The result of table %(table)s in round %(number)s names an entry that has a match loss "
                    "there. Correct that result, and then merge."
                ),
                table=seat.pod.table,
                number=overlap.round.number,
            )
