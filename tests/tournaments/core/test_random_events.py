"""A stateful property test: events of every shape, played with random commands, repairs and undos.

`RANDOM_EVENT_SEEDS=20` plays each shape with so many seeds.
"""

import os
from random import Random

import pytest
from django.utils import timezone

from rulebook.phases import has_open_play, phase_at, phases_of
from tests.tournaments.core.random_events import moves
from tests.tournaments.core.random_events.format_moves import own_moves
from tests.tournaments.core.random_events.invariants import COSTLY_INVARIANTS, INVARIANTS
from tests.tournaments.core.random_events.playing import Clock, Goals, RandomEvent
from tests.tournaments.core.random_events.shapes import SHAPES

SEEDS = int(os.environ.get("RANDOM_EVENT_SEEDS", "1"))
MOST_EVENTS = 5  # Of one shape and seed, to reach all that is wanted.
MOST_TURNS = 40
TURNS_WITH_SETBACKS = 12  # After these, a long event gets to its end.
CHANCES_BEFORE_ROUND_1 = 5
ATTEMPTS = 5  # To find a random move that is not refused.


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", SHAPES)
def test_random_events_stay_sound_and_every_step_can_be_undone(name, seed, owner, monkeypatch):
    shape, random, clock = SHAPES[name], Random(f"{name}/{seed}"), Clock()
    monkeypatch.setattr("os.urandom", random.randbytes)  # New UIDs break ties.
    monkeypatch.setattr("random._urandom", random.randbytes)  # The source of `secrets`, and so of seeds.
    monkeypatch.setattr(timezone, "now", clock.now)
    own = own_moves(shape.config)
    reseating = () if has_open_play(shape.config) else moves.RESEATING  # It changes pods instead.
    goals = Goals(
        [*own, *reseating, *moves.GOING_BACK], {phase.format.name for phase in phases_of(shape.config)}
    )

    for _ in range(MOST_EVENTS):
        if goals.are_open:
            room = RandomEvent.begin(owner, shape, random, clock, goals)
            try:
                play(room, [*own, *moves.RESEATING, *moves.GOING_BACK, *moves.OTHERS])
            except BaseException as error:
                error.add_note("\n".join(["After these moves:", *room.trail]))
                raise

    assert not goals.are_open, goals


def play(room, deck):
    """Take turns of random moves and the console's next step, until the event ends or is stuck."""
    goals, random = room.goals, room.random
    for turn in range(MOST_TURNS):
        if turn == TURNS_WITH_SETBACKS:
            deck = [move for move in deck if move not in moves.SETBACKS]
        # Many moves are possible only now and then, so those that have yet to work get more chances.
        for move in random.sample(goals.moves, len(goals.moves)) * (1 if turn else CHANCES_BEFORE_ROUND_1):
            if move in goals.moves and room.toss(0.6) and room.attempt(move):
                check(room, INVARIANTS)
        if any(map(room.attempt, random.choices(deck, k=ATTEMPTS))):
            check(room, INVARIANTS)
        check(room, [random.choice(COSTLY_INVARIANTS)])
        has_gone_on = room.attempt(moves.follow_the_console)
        check(room, INVARIANTS)
        event = room.state.event
        goals.formats -= {phase_at(event.config, r.number, r.stage).format.name for r in event.rounds}
        if event.finished or not has_gone_on or not goals.are_open:
            break
    check(room, COSTLY_INVARIANTS)


def check(room, invariants):
    for invariant in invariants:
        invariant(room, room.state.event)
