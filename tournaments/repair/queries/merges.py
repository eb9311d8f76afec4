"""What merging two entries would keep and give up. `repair.commands.merging` carries it out."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.credentials import digest
from tournaments.groups.queries.merging import DoubledSeat, doubled_seats
from tournaments.models import Player, Reservation
from tournaments.open_play.queries.merging import refuse_if_both_playing, refuse_if_games_cannot_move
from tournaments.regulars.queries.attendance import Past, past_of
from tournaments.repair.queries.overlaps import (
    PLACES_IN_WORDS,
    Overlap,
    Place,
    Rank,
    overlaps_of,
    refuse_if_both_played,
    seats_in_the_way,
)
from tournaments.teams.queries.merging import MergedLineup, merged_lineup

__all__ = ["Merge", "Overlap", "Place", "Rank", "plan_merge", "seats_in_the_way"]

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
    "division": gettext_noop("Division"),
    "commander": gettext_noop("Commander"),
    "archetype": gettext_noop("Archetype"),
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


@dataclass(frozen=True)
class Merge:
    keep: Player
    duplicate: Player
    overlaps: list[Overlap]
    reservation: Reservation | None  # The one that stands.
    columns: dict[str, Any]  # Of the kept entry.
    pasts: tuple[Past, Past]
    lineup: MergedLineup
    spreads_games: bool  # Some games of open play must move to later rounds first.

    @property
    def joins_people(self) -> bool:
        """Whether the store knows the entries as two people, who can be merged too."""
        first, second = self.pasts
        are_two = first.person is None or first.person != second.person
        is_erased = any(past.person and past.person.erased for past in self.pasts)
        have_met = not first.event_ids.isdisjoint(second.event_ids)
        return first.is_known and second.is_known and are_two and not (is_erased or have_met)

    @cached_property
    def doubled_seats(self) -> list[DoubledSeat]:
        played = {o.round.phase.number: o.stands.player for o in self.overlaps if o.stands.rank <= Rank.BYE}
        return doubled_seats(self.keep, self.duplicate, played)

    @cached_property
    def effects(self) -> list[Message]:
        """Everything that is given up, and whatever else might surprise staff."""
        in_groups = (effect for seats in self.doubled_seats for effect in seats.effects())
        of_entry = [*self._on_the_entry(), *self._on_details(), *self.lineup.effects]
        return [*self._in_rounds(), *in_groups, *of_entry]

    @property
    def fingerprint(self) -> str:
        return digest(json.dumps([effect.to_json() for effect in self.effects]))[:16]

    def _in_rounds(self) -> Iterator[Message]:
        if self.spreads_games:
            yield Message(gettext_noop("Both entries have had games, and all of them become one player's."))
        for overlap in self.overlaps:
            number, stands, goes = overlap.round.number, overlap.stands, overlap.goes
            if goes.rank in PLACES_IN_WORDS:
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
        if self.keep.paid and self.duplicate.paid:
            yield Message(gettext_noop("Both entries have paid. The payments are added together."))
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
            elif other and not own and name in ("adjustment", "awarded_byes", "division"):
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
    every = overlaps_of(keep, duplicate)
    overlaps = [overlap for overlap in every if not overlap.both_stand]
    refuse_if_both_playing(keep, duplicate)
    refuse_if_both_played(overlaps, both_seeded=bool(keep.seed and duplicate.seed))
    if shared := next((overlap.round for overlap in every if overlap.both_stand), None):
        refuse_if_games_cannot_move(keep.tournament, shared)
    pasts = past_of(keep), past_of(duplicate)
    # A regular comes before a newcomer whom the store remembers, and that one before a mere name.
    own, other = ((past.is_regular, past.is_known) for past in pasts)
    columns = _merged_columns(keep, duplicate) | {
        "person_uid": (duplicate if other > own else keep).person_uid
    }
    reservation = _reservation_to_keep(keep, duplicate) if columns["status"] == Status.ACTIVE else None
    lineup = merged_lineup(keep, duplicate)
    return Merge(keep, duplicate, overlaps, reservation, columns, pasts, lineup, shared is not None)


def _merged_columns(keep: Player, duplicate: Player) -> dict[str, Any]:
    leading = min(keep, duplicate, key=lambda player: list(_STATUSES).index(player.status))
    adjusted = keep if keep.adjustment else duplicate
    return {
        "status": leading.status,
        "cut_after": leading.cut_after,
        "tags": sorted({*keep.tags, *duplicate.tags}),
        "details": duplicate.details | keep.details,
        "adjustment_reason": adjusted.adjustment_reason,
        "paid": (keep.paid or 0) + duplicate.paid if duplicate.paid else keep.paid,
        "accepted_list": (keep if keep.decklist else duplicate).accepted_list,
        **{name: getattr(duplicate, name) for name in (*_FILLED_IN, "seed") if not getattr(keep, name)},
    }


def _reservation_to_keep(keep: Player, duplicate: Player) -> Reservation | None:
    """Return the reservation to keep: a match loss, since it is on the record, or else the kept entry's."""
    return min(
        Reservation.objects.filter(player__in=(keep, duplicate)),
        key=lambda found: (found.kind != Reservation.Kind.GAME_LOSS, found.player_id != keep.pk),
        default=None,
    )
