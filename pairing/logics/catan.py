"""Catan's first games, which are scheduled whatever the results, and its game by rank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pairing.field import Field, Table
from pairing.inputs import Inputs
from pairing.logics.base import Pairing, Seating
from pairing.logics.default import REMATCH_EXPONENT, SMALL_POD_PENALTY
from pairing.pods.costs import Costs
from pairing.scheduled.schedule import Schedule
from pairing.scheduled.search import best_tables
from pairing.sizes import SizeRules
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets.catan import PRELIM, SERPENTINE, Catan

REPEAT_COST = 100
MOST_PLAYERS_PLANNED = 64  # In a larger field, no game leaves the next one without a perfect seating.


class PairingCatanPrelim(Pairing):
    """Over all its games together: fewest repeats; then fewest second short pods; then fewest seats again."""

    name = PRELIM
    label = gettext_noop("Scheduled, whatever the results")
    pod_sizes = (3, 4)
    rulesets = (Catan.name,)
    params = (
        REMATCH_EXPONENT,
        replace(
            SMALL_POD_PENALTY,
            help=gettext_noop(
                "The cost of giving a player another short pod. Two players meeting again cost 100 in a "
                "scheduled game, and 2 in one that is paired by points."
            ),
        ),
    )
    plans_games = 3
    keeps_order = True

    def seat(self, field: Field, random: Random) -> Seating:
        byes, free = field.take_byes()
        seats = [*field.open_tables, *((table, len(table)) for table in field.closed_tables)]
        first = _dealt(field.inputs, free, [*seats, *(([], size) for size in field.sizes)], random)
        if not first:
            return Seating([], byes)
        schedule = Schedule(self.costs(field), [first, *_later_games(field.inputs, random)])
        tables = best_tables(schedule, random)
        random.shuffle(tables)
        return Seating(sorted(tables, key=len, reverse=True), byes)

    def costs(self, field: Field) -> Costs:
        params = field.inputs.params
        return Costs(field, params[REMATCH_EXPONENT.name], params[SMALL_POD_PENALTY.name], REPEAT_COST)


def _later_games(inputs: Inputs, random: Random) -> list[list[Table]]:
    """A first seating of each game that is planned with this one, for everyone who is in the event."""
    players = list(range(len(inputs.entrants)))
    has_lasting_tags = inputs.options["keep_apart"] == "swiss" and any(e.tags for e in inputs.entrants)
    # One first game is as good a start as any other, since it differs only in the players' names.
    if len(players) > MOST_PLAYERS_PLANNED or (inputs.number == 1 and not has_lasting_tags):
        return []
    rules = SizeRules(inputs.pod_sizes, inputs.allow_bye, inputs.max_byes, inputs.options["byes_first"])
    try:
        sizes = rules.plan(len(players))
    except RuleError:
        return []  # Only what staff did by hand lets this field be seated.
    return [
        _dealt(inputs, players, [([], size) for size in sizes], random) for _ in range(inputs.games_ahead)
    ]


def _dealt(
    inputs: Inputs, players: Sequence[int], seats: Sequence[tuple[Table, int]], random: Random
) -> list[Table]:
    """Fill each table to its size at random, giving players seats that are new to them while any last."""
    deck = sorted(players, key=lambda player: inputs.entrants[player].uid)  # So that rank plays no part.
    random.shuffle(deck)
    room = Counter(seat for begun, size in seats for seat in range(len(begun) + 1, size + 1))
    takers: dict[int, list[int]] = {seat: [] for seat in room}
    for player in deck[: room.total()]:
        had = inputs.seats_had[inputs.entrants[player].uid]
        seat = min(+room, key=lambda seat: (had.count(seat), -room[seat]))
        takers[seat].append(player)
        room[seat] -= 1
    for waiting in takers.values():
        random.shuffle(waiting)
    return [
        [*begun, *(takers[seat].pop() for seat in range(len(begun) + 1, size + 1))] for begun, size in seats
    ]


class PairingCatanSerpentine(Pairing):
    """The standings are dealt back and forth, starting at the short tables. Players sit in order of rank."""

    name = SERPENTINE
    label = gettext_noop("Serpentine, by rank")
    pod_sizes = (3, 4)
    rulesets = (Catan.name,)
    by_rank = True
    keeps_order = True

    def seat(self, field: Field, random: Random) -> Seating:
        byes, free = field.take_byes()
        seats: list[tuple[Table, int]] = [([], size) for size in sorted(field.sizes)]
        seats += [(list(group), size) for group, size in field.open_tables]
        deck = iter(free)
        for hand in range(max(field.inputs.pod_sizes)):
            for table, size in reversed(seats) if hand % 2 else seats:
                if len(table) == hand < size:
                    table.append(next(deck))
        tables = [*(table for table, _ in seats), *field.closed_tables]
        return Seating([sorted(table) for table in tables] if field.inputs.number > 1 else tables, byes)
