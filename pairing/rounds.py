"""From inputs and a seed to a round."""

import uuid
from dataclasses import replace
from random import Random

from pairing.divisions import naming_divisions
from pairing.field import Table, field_of
from pairing.gather import gather_inputs
from pairing.groups import parts_of, with_fixtures
from pairing.inputs import Inputs, Uids
from pairing.logics import LOGICS
from pairing.logics.base import Seating
from pairing.phases import begin_phase
from pairing.playoffs.seating import seat_playoff, seeds_of
from pairing.sides import in_side_order
from pairing.tables import number_tables
from rulebook.divisions import with_fields_fixed
from rulebook.snapshot import Pod, Round, Tournament

_NAMESPACE = uuid.UUID("5d0c3f0e-7b1a-4c56-9a8e-2f6b1c9d4e73")


def pair(inputs: Inputs, seed: int) -> Round:
    """The same inputs and seed always give the same round."""
    random = Random(f"{seed}/{inputs.number}")
    inputs = with_fixtures(inputs, seed)
    tables, byes = _seat_groups(inputs, random) if inputs.is_swiss else seat_playoff(inputs, seed)
    # In the first round of a cut the better seed sits first, and chooses.
    if inputs.sides and not inputs.seeds:
        tables = [in_side_order(inputs, table, random) for table in tables]
    uid = str(uuid.uuid5(_NAMESPACE, f"{inputs.event}/{inputs.number}/{seed}"))
    by_hand = inputs.arrangement
    return Round(
        uid=inputs.open_uid or uid,
        number=inputs.number,
        stage=inputs.stage,
        logic=inputs.logic,
        pods=_pods(inputs, tables, uid, random),
        byes=by_hand.byes + tuple(inputs.entrants[player].uid for player in byes),
        game_losses=by_hand.game_losses,
        sitting_out=by_hand.sitting_out + _waiting(inputs, tables, byes),
        dropped=inputs.dropped,
        disabled=inputs.disabled,
        seed=seed,
        extra=inputs.open_extra,
    )


def add_round(tournament: Tournament, seed: int) -> Tournament:
    """The event with its next round paired, or its open round completed."""
    tournament = begin_phase(tournament, seed)
    inputs = gather_inputs(tournament)
    return replace(
        tournament,
        config=with_fields_fixed(tournament),
        rounds=(*tournament.rounds[: inputs.number - 1], pair(inputs, seed)),
        seeds=seeds_of(inputs, seed) or tournament.seeds,
    )


def _waiting(inputs: Inputs, tables: list[Table], byes: list[int]) -> Uids:
    """Those in a bracket whose next opponent is not known yet."""
    if inputs.is_swiss:
        return ()
    by_hand, playing = inputs.arrangement, set(byes).union(*tables)
    placed = {*by_hand.byes, *by_hand.game_losses, *by_hand.sitting_out}
    return tuple(
        e.uid for index, e in enumerate(inputs.entrants) if index not in playing and e.uid not in placed
    )


def _seat_groups(inputs: Inputs, random: Random) -> Seating:
    """Each group is seated as a field of its own, and its tables stay together."""
    if inputs.grouping is None:
        return _seat_swiss(inputs, random)
    seating = Seating([], [])
    for part in parts_of(inputs):
        field = inputs.division_index.get(part.entrants[0].uid)
        with naming_divisions(() if field is None else inputs.grouping.names[field]):
            tables, byes = _seat_swiss(part, random)
        in_whole = [inputs.index_of[entrant.uid] for entrant in part.entrants]
        seating.tables.extend([in_whole[player] for player in table] for table in tables)
        seating.byes.extend(in_whole[player] for player in byes)
    return seating


def _seat_swiss(inputs: Inputs, random: Random) -> Seating:
    field = field_of(inputs, random)
    logic = LOGICS[inputs.logic]
    tables, byes = logic.seat(field, random)
    if logic.keeps_order:
        return Seating(tables, byes)
    tables += field.closed_tables
    entrants = inputs.entrants
    for table in tables:
        if inputs.seat_win_rates or inputs.number == 1:
            random.shuffle(table)
            table.sort(key=lambda player: entrants[player].mean_seat_value)
        else:
            table.sort()

    def precedence(table: Table) -> tuple[int, int, int]:
        """Larger pods, then higher scores, then the better standing."""
        return -len(table), -sum(map(field.scores.__getitem__, table)), min(table) if ranked else 0

    ranked = inputs.number > 1 and not inputs.options["meet_new_people"]
    return Seating(sorted(tables, key=precedence), byes)


def _pods(inputs: Inputs, tables: list[Table], round_uid: str, random: Random) -> tuple[Pod, ...]:
    """Pods keep their order whatever their numbers, so that a pin cannot change how wagers settle."""
    uids = [entrant.uid for entrant in inputs.entrants]
    seated: list[Uids] = [tuple(map(uids.__getitem__, table)) for table in tables]
    pins: list[list[int]] = [[] for _ in tables]
    if any(entrant.pinned_table for entrant in inputs.entrants):
        pins = [sorted({pin for p in table if (pin := inputs.entrants[p].pinned_table)}) for table in tables]
    begun = {pod.players[0]: pod for pod in inputs.open_pods}
    carried = {index: begun[uid] for index, players in enumerate(seated) for uid in players if uid in begun}
    for index, pod in carried.items():
        pins[index].append(pod.table)

    # Pods count on from their round's UID, which is as unique as hashing each and much quicker.
    stem, serial = round_uid[:-8], int(round_uid[-8:], 16) + 1
    runs = [inputs.division_index[players[0]] for players in seated if inputs.division_index]
    numbers = number_tables(pins, inputs.options, random, runs)
    pods = [
        Pod(f"{stem}{(serial + index) & 0xFFFFFFFF:08x}", number, len(players), players)
        for index, (number, players) in enumerate(zip(numbers, seated, strict=True))
    ]
    for index, pod in carried.items():
        players = pod.players if set(pod.players) == set(seated[index]) else seated[index]
        pods[index] = replace(pods[index], uid=pod.uid, extra=pod.extra, players=players)
    return tuple(pods)
