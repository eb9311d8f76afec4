"""What merging two entries would keep and give up. `repair.commands.merging` carries it out."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.credentials import digest
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.core.text import listed
from tournaments.judging.queries.penalties import forfeits, game_losses_at
from tournaments.models import Mark, Penalty, Player, Reservation, Round, Seat
from tournaments.open_play.queries.pods import running_pods
from tournaments.regulars.queries.attendance import Past, past_of
from tournaments.teams.queries.merging import MergedLineup, merged_lineup

Status = Player.Status

# Where the entries differ, the earlier of these stands.
_STATUSES: dict[str, str] = {
    Status.DISQUALIFIED: gettext_noop("Disqualified"),
    Status.ACTIVE: gettext_noop("Playing"),
    Status.BENCHED: gettext_noop("No longer paired"),
    Status.DROPPED: gettext_noop("Dropped"),
    Status.REGISTERED: gettext_noop("Not checked in"),
    Status.WAITLISTED: gettext_noop("On the waitlist"),
}
_FILLED_IN = {
    "commander": gettext_noop("Commander"),
    "decklist": gettext_noop("Decklist"),
    "adjustment": gettext_noop("Points adjustment"),
    "awarded_byes": gettext_noop("Awarded byes"),
    "pinned_table": gettext_noop("Pinned table"),
    "starting_seed": gettext_noop("Starting seed"),
}
_RESERVED: dict[str, str] = {
    Reservation.Kind.GAME_LOSS: gettext_noop("In the next round they have a match loss."),
    Reservation.Kind.BYE: gettext_noop("In the next round they have a bye."),
    Reservation.Kind.SITTING_OUT: gettext_noop("In the next round they sit out."),
    Reservation.Kind.SEAT: gettext_noop("In the next round they are seated by hand."),
}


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


_PLACES = {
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
        return Message(_PLACES[self.rank], {"table": self.seat.pod.table if self.seat else 0})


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


@dataclass(frozen=True)
class Merge:
    keep: Player
    duplicate: Player
    overlaps: list[Overlap]
    reservation: Reservation | None  # The one that stands.
    columns: dict[str, Any]  # Of the kept entry.
    pasts: tuple[Past, Past]
    lineup: MergedLineup

    @property
    def joins_people(self) -> bool:
        """Whether the store knows the entries as two people, who can be merged too."""
        first, second = self.pasts
        are_two = first.person is None or first.person != second.person
        is_erased = any(past.person and past.person.erased for past in self.pasts)
        have_met = not first.event_ids.isdisjoint(second.event_ids)
        return first.is_known and second.is_known and are_two and not (is_erased or have_met)

    @cached_property
    def effects(self) -> list[Message]:
        """Everything that is given up, and whatever else might surprise staff."""
        return [*self._in_rounds(), *self._on_the_entry(), *self._on_details(), *self.lineup.effects]

    @property
    def fingerprint(self) -> str:
        return digest(json.dumps([effect.to_json() for effect in self.effects]))[:16]

    def _in_rounds(self) -> Iterator[Message]:
        for overlap in self.overlaps:
            number, stands, goes = overlap.round.number, overlap.stands, overlap.goes
            if goes.rank in _PLACES:
                template = gettext_noop("Round %(number)s keeps %(kept)s, and gives up %(lost)s.")
                yield Message(template, {"number": number, "kept": stands.in_words, "lost": goes.in_words})
            elif stands.is_loss and stands.player == self.duplicate:
                template = gettext_noop("Round %(number)s keeps %(kept)s.")
                yield Message(template, {"number": number, "kept": stands.in_words})
            if opponent := overlap.gets_bye:
                template = gettext_noop("In round %(number)s, %(name)s has a bye in place of that match.")
                yield Message(template, {"number": number, "name": str(opponent)})
            elif len(overlap.left_at_table) > 1:
                template = gettext_noop("In round %(number)s, that table counts as a table of %(size)s.")
                yield Message(template, {"number": number, "size": len(overlap.left_at_table)})

    def _on_the_entry(self) -> Iterator[Message]:
        if (status := self.columns["status"]) != self.keep.status:
            label = Message(_STATUSES[status])
            yield Message(gettext_noop("Their status becomes “%(status)s”."), {"status": label})
        if self.reservation and Reservation.objects.filter(player=self.duplicate).exists():
            yield Message(_RESERVED[self.reservation.kind])
        served = [penalty.pk for overlap in self.overlaps for penalty in overlap.penalties]
        if count := self.duplicate.penalties.exclude(pk__in=served).count():
            template = gettext_noop("Penalties that they take over from the other entry: %(count)s.")
            yield Message(template, {"count": count})
        if self.joins_people and any(past.is_regular for past in self.pasts):
            yield Message(
                gettext_noop(
                    "If a manager or owner of the store merges them, they also become one regular, "
                    "and each of their phones sees all of their events."
                )
            )

    def _on_details(self) -> Iterator[Message]:
        lost = gettext_noop("%(field)s: the entries differ, and the other entry's is discarded.")
        for name, label in _FILLED_IN.items():
            own, other = getattr(self.keep, name), getattr(self.duplicate, name)
            if own and other and own != other:
                yield Message(lost, {"field": Message(label)})
            elif own and other and name == "adjustment":
                yield Message(
                    gettext_noop("Both entries have the same points adjustment, which counts once.")
                )
            elif other and not own and name in ("adjustment", "awarded_byes"):
                template = gettext_noop("%(field)s: they take over the other entry's %(value)s.")
                yield Message(template, {"field": Message(label), "value": other})
        ruleset = self.keep.tournament.ruleset
        for param in ruleset.player_params if ruleset else ():
            if self.duplicate.details.get(param.name) not in (None, self.columns["details"].get(param.name)):
                field = param.label if isinstance(param.label, Message) else Message(param.label)
                yield Message(lost, {"field": field})


def plan_merge(keep: Player, duplicate: Player) -> Merge:
    """Return what merging would do.

    If the entries cannot be merged, raise an error that says what to do first.
    """
    if keep == duplicate:
        raise RuleError("not_two", gettext_noop("Choose two different entries to merge."))
    overlaps = _overlaps(keep, duplicate)
    _refuse_if_both_playing(keep, duplicate)
    _refuse_if_both_played(overlaps, both_seeded=bool(keep.seed and duplicate.seed))
    pasts = past_of(keep), past_of(duplicate)
    # A regular comes before a newcomer whom the store remembers, and that one before a mere name.
    own, other = ((past.is_regular, past.is_known) for past in pasts)
    columns = _merged_columns(keep, duplicate) | {
        "person_uid": (duplicate if other > own else keep).person_uid
    }
    reservation = _reservation_to_keep(keep, duplicate) if columns["status"] == Status.ACTIVE else None
    return Merge(keep, duplicate, overlaps, reservation, columns, pasts, merged_lineup(keep, duplicate))


def seats_in_the_way(first: Player, second: Player) -> list[Seat]:
    """Return the entries' seats in each Swiss round that keeps them from being merged."""
    blocking = (
        o
        for o in _overlaps(first, second)
        if not o.round.format.knocks_out and (o.both_played or o.needs_result)
    )
    return [place.seat for overlap in blocking for place in (overlap.stands, overlap.goes) if place.seat]


def _overlaps(keep: Player, duplicate: Player) -> list[Overlap]:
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


def _refuse_if_both_playing(keep: Player, duplicate: Player) -> None:
    """In open play, an entry at a table must have the person's latest game."""
    if not keep.tournament.has_open_play:
        return
    running = running_pods(current_round(keep.tournament))
    for own, other in ((keep, duplicate), (duplicate, keep)):
        for pod in running.filter(seats__player=own):
            if other.seats.filter(round__number__gte=pod.round.number).exists():
                template = gettext_noop(
                    "Table %(table)s is still playing, and the other entry has had a game since it began. "
                    "Enter its result or change that pod, and then merge."
                )
                raise ConflictError("both_played", template, table=pod.table)


def _refuse_if_both_played(overlaps: list[Overlap], *, both_seeded: bool) -> None:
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


def _merged_columns(keep: Player, duplicate: Player) -> dict[str, Any]:
    leading = min(keep, duplicate, key=lambda player: list(_STATUSES).index(player.status))
    adjusted = keep if keep.adjustment else duplicate
    return {
        "status": leading.status,
        "cut_after": leading.cut_after,
        "tags": sorted({*keep.tags, *duplicate.tags}),
        "details": duplicate.details | keep.details,
        "adjustment_reason": adjusted.adjustment_reason,
        **{name: getattr(duplicate, name) for name in (*_FILLED_IN, "seed") if not getattr(keep, name)},
    }


def _reservation_to_keep(keep: Player, duplicate: Player) -> Reservation | None:
    """Return the reservation to keep: a match loss, since it is on the record, or else the kept entry's."""
    return min(
        Reservation.objects.filter(player__in=(keep, duplicate)),
        key=lambda found: (found.kind != Reservation.Kind.GAME_LOSS, found.player_id != keep.pk),
        default=None,
    )
