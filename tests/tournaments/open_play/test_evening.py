"""The made-up evening that the benchmark measures is the one that a server would run."""

from datetime import timedelta
from itertools import islice

from django.utils import timezone

from pairing.open_play import Floor, Seeker, queue_of
from pairing.open_play.evening import sittings
from tournaments import tasks
from tournaments.models import Pod
from tournaments.open_play.queries.night import open_phase, read_night

NAMES = "ABCDEFGHIJKLMN"
LENGTHS = (41, 47, 83, 97, 53, 61, 71, 43, 59)  # Minutes. No two games end together.


def test_a_server_starts_the_same_pods_at_the_same_times(opened, monkeypatch):
    night = opened(NAMES)
    read = read_night(night.tournament, open_phase(night.tournament))
    floor, lengths = Floor(read.event, read.phase), iter(LENGTHS)
    queue = queue_of(
        read.event, read.phase, (Seeker(p.uid, 0) for p in read.event.players), floor.free_tables
    )
    games = list(islice(sittings(queue, floor, lambda: next(lengths), read.seed), len(LENGTHS)))
    start = now = timezone.now().replace(microsecond=0)
    monkeypatch.setattr(timezone, "now", lambda: now)

    night.queue(NAMES)
    for second in range(60, int(games[-1].start) + 1, 60):
        now = start + timedelta(seconds=second)
        for game in (game for game in games if game.end == second):
            night.enter(game.table, "1")
        tasks.end_holds()

    started = [
        (
            tuple(s.player.uid for s in pod.seats.order_by("number")),
            pod.table,
            (pod.started_at - start).seconds,
        )
        for pod in Pod.objects.order_by("pk")[: len(games)]
    ]
    assert started == [(game.players, game.table, game.start) for game in games]
    assert {game.start for game in games} - {0, *(game.end for game in games)}, "No hold ran out."
