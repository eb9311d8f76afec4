"""Random settings and random interference from staff: a valid round or a refusal, never a crash."""

from dataclasses import replace
from random import Random

import pytest

from pairing import Arrangement, bracket, gather_inputs, pair, review, seeds_of
from pairing.simulation import play_round
from rulebook.config import RoundSettings
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from tests.pairing.support import everyone_in, made_up


def random_event(random):
    duel = random.random() < 0.4
    switches = ("byes_first", "meet_new_people", "last_round_by_standing", "shuffle_tables")
    logics = (None, None, "PairingRandom", "PairingSnake", "PairingDefault")
    event = made_up(
        random.choice(["mtg", "netrunner", "netrunner-single"])
        if duel
        else random.choice(["commander", "hareruya"]),
        random.choice([4, 5, 7, 10, 13, 19, 55]),
        0,
        n_rounds=3,
        top_cut=random.choice([2, 8, 16] if duel else [4, 7, 13, 40]),
        pod_sizes=(2,) if duel else random.choice([(4, 3), (3, 4), (4,), (5, 4, 3), (6, 4)]),
        pairing_rounds=tuple(RoundSettings(random.choice(logics)) for _ in range(3)),
        options={"keep_apart": "swiss", **{name: random.random() < 0.3 for name in switches}},
    )
    players = (
        replace(
            player,
            tags=tuple(tag for tag in "xy" if random.random() < 0.1),
            awarded_byes=int(random.random() < 0.05),
            pinned_table=random.choice([1, 2, *[None] * 20]),
        )
        for player in event.players
    )
    return replace(event, players=tuple(players))


def random_arrangement(event, random):
    uids = [player.uid for player in random.sample(event.players, len(event.players))]

    def some(most):
        return tuple(uids.pop() for _ in range(random.randint(0, most)) if uids and random.random() < 0.5)

    return Arrangement(some(1), some(1), some(1), (some(2), some(event.config.pod_sizes[0])))


@pytest.mark.parametrize("seed", range(60))
def test_everyone_in_the_running_has_exactly_one_place(seed):
    random = Random(seed)
    event = random_event(random)
    for _ in range(14):
        try:
            inputs = gather_inputs(event, random_arrangement(event, random))
            round_ = pair(inputs, seed)
        except RuleError:
            continue
        assert everyone_in(round_) == sorted(inputs.index_of)
        assert len({pod.table for pod in round_.pods}) == len(round_.pods)
        assert all(
            len({round_.pod_of[uid].uid for uid in g}) == 1 for g in inputs.arrangement.groups if g[1:]
        )
        assert not {"unplaced", "off_size"} & {found.kind for found in review(inputs, round_).compromises}
        event = replace(event, rounds=(*event.rounds, round_), seeds=seeds_of(inputs, seed) or event.seeds)
        assert bracket(event)
        leaver = random.choice(event.players)
        players = (replace(p, status=Status.DROPPED) if p is leaver else p for p in event.players)
        event = replace(play_round(event, random), players=tuple(players))
    assert event.rounds, "Every pairing was refused."
