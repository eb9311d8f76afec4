from contextlib import suppress
from random import Random

import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid
from tournaments.core import snapshot_cache
from tournaments.core.loading import load_snapshot
from tournaments.history.commands.undo import undo
from tournaments.registration.commands import players
from tournaments.results.commands import results


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_that_catches_up_equals_one_read_afresh(store, seed):
    random = Random(seed)
    played = play(event("mtg", "ABCDEFG"), "AB 21", "CD 20", "EF 02", byes="G")
    room = store(play(played, "AC", "FG", "BD", byes="E"))
    steps = [
        lambda table: room.enter(table, random.choice(["21", "02", "id"]), random.choice([1, 2])),
        lambda table: room.report(
            random.choice(["AC", "FG", "BD"][table - 1]), random.choice(["21", "12"]), table
        ),
        lambda table: room.do(results.clear_result, 2, table),
        lambda table: room.do(results.give_game_loss, 2, uid(random.choice("ABCDEFG"))),
        lambda table: room.do(players.edit_player, uid("A"), label=str(table)),
        lambda table: room.do(undo, room.tournament.changes.last().pk),
    ]
    for _ in range(25):
        for step in random.choices(steps, [4, 4, 3, 1, 1, 1], k=2):
            with suppress(RuleError):
                step(random.randint(1, 3))
        assert snapshot_cache.current_snapshot(room.pk) == load_snapshot(room.pk)


def test_after_a_result_only_its_table_is_read(duels, monkeypatch):
    before = snapshot_cache.current_snapshot(duels.pk).event.rounds[0]
    duels.enter(1, "21")
    monkeypatch.setattr(snapshot_cache, "load_snapshot", lambda pk: pytest.fail("It was all read again."))
    first, second = snapshot_cache.current_snapshot(duels.pk).event.rounds[0].pods
    assert first.result == (uid("A"),)
    assert second is before.pods[1]
