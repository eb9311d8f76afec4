import json
from dataclasses import replace

import pytest

from pairing import Inputs, bracket, differences, gather_inputs, pair, review, simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS, with_suggested_length


def config_for(preset, players):
    return with_suggested_length(PRESETS[preset].config, players)


@pytest.mark.parametrize("preset", ["commander", "hareruya", "mtg"])
@pytest.mark.parametrize("players", [5, 9, 14, 37, 70])
def test_every_round_of_a_simulated_event_places_everyone_once_and_can_be_paired_again(preset, players):
    event = simulate_event(config_for(preset, players), players, seed=players)

    assert event.finished
    assert event.simulated
    assert sum(entry.advanced for slot in bracket(event)[-1].slots for entry in slot.entries) == 1
    for round_ in event.rounds:
        placed = [uid for pod in round_.pods for uid in pod.players] + [*round_.byes, *round_.disabled]
        assert sorted(placed) == sorted(event.players_by_uid)
        inputs = gather_inputs(replace(event, rounds=event.rounds[: round_.number - 1]))
        stored = Inputs.from_json(json.loads(json.dumps(inputs.to_json(), sort_keys=True)))
        assert stored == inputs
        assert differences(pair(stored, round_.seed), round_) == ()
        assert "unplaced" not in [compromise.kind for compromise in review(stored, round_).compromises]


def test_a_simulation_can_stop_early():
    event = simulate_event(config_for("commander", 12), 12, seed=1, rounds=2)

    assert len(event.rounds) == 2
    assert not event.finished
    assert not event.rounds[-1].pending_pods


def test_the_seed_decides_the_whole_event_and_no_uid_is_used_twice():
    config = config_for("mtg", 20)
    event = simulate_event(config, 20, seed=1)

    assert event == simulate_event(config, 20, seed=1) != simulate_event(config, 20, seed=2)
    uids = [part.uid for round_ in event.rounds for part in (round_, *round_.pods)]
    assert len(set(uids)) == len(uids)
    assert len({player.name for player in event.players}) == 20


def test_a_simulation_past_the_limits_is_refused():
    with pytest.raises(RuleError, match="10000 players"):
        simulate_event(config_for("mtg", 20), 10_001, seed=1)
