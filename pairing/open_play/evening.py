"""An evening of open play, played by chance."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from pairing.open_play.floor import Floor
from pairing.open_play.matchmaker import plan_pods
from pairing.open_play.queue import Offer, Queue, Seeker, queue_of
from pairing.sizes import size_rules
from rulebook.config import OPEN_PLAY_LOGIC, SWISS
from rulebook.formats.open_play import ANY_BRACKET
from rulebook.phases import Phase
from rulebook.rulesets import ruleset_for
from rulebook.seats import seat_values
from rulebook.snapshot import Pod, Round, Tournament

GAME_MINUTES = (40, 100)
MINUTE = 60


@dataclass(frozen=True, slots=True)
class Sitting:
    """One game of a made-up evening."""

    players: tuple[str, ...]
    round_number: int
    table: int
    start: float
    end: float


def sittings(queue: Queue, floor: Floor, minutes: Callable[[], int], seed: int) -> Iterator[Sitting]:
    """The games in order of their start, for as long as the floor has room. Everyone queues again."""
    seekers = {seeker.uid: seeker for seeker in queue.seekers}
    running: list[Sitting] = []
    now: float | None = 0
    while now is not None:
        for ended in [sitting for sitting in running if sitting.end <= now]:
            running.remove(ended)
            floor.end(ended.players, ended.table)
            seekers |= {uid: replace(seekers[uid], since=now, playing=False) for uid in ended.players}
        staying = tuple(seeker for seeker in seekers.values() if floor.has_room_for(seeker.uid))
        plan = plan_pods(replace(queue, seekers=staying, free_tables=floor.free_tables), now, seed)
        for pod in plan.pods:
            if place := floor.start(pod.players):
                running.append(Sitting(pod.players, *place, now, now + minutes() * MINUTE))
                values = seat_values(len(pod.players), queue.seat_win_rates)
                for uid, value in zip(pod.players, values, strict=True):
                    seekers[uid] = _seated(seekers[uid], pod.players, value)
                yield running[-1]
        now = min(filter(None, (plan.next_change, *(sitting.end for sitting in running))), default=None)


def _seated(seeker: Seeker, players: tuple[str, ...], seat_value: float) -> Seeker:
    met = Counter(seeker.met) + Counter(uid for uid in players if uid != seeker.uid)
    return replace(
        seeker, playing=True, met=met, seat_total=seeker.seat_total + seat_value, games=seeker.games + 1
    )


def play_evening(event: Tournament, phase: Phase, random: Random) -> Tournament:
    """The event with this phase played by chance, until its rounds are full."""
    size_rules(event.config).check_enough(len(event.active_players))
    # Neighbouring brackets, so that whoever is left over can always make a pod.
    brackets = (ANY_BRACKET, 2, 3)
    seekers = [
        Seeker(p.uid, 0, random.choice(brackets), accepts=frozenset(Offer)) for p in event.active_players
    ]
    floor = Floor(event, phase)
    queue = queue_of(event, phase, seekers, floor.free_tables)
    pods: dict[int, list[Pod]] = {}
    for sitting in sittings(queue, floor, lambda: random.randint(*GAME_MINUTES), random.getrandbits(32)):
        pods.setdefault(sitting.round_number, []).append(_played(event, sitting, random))
    rounds = (
        Round(new_uid(random), number, logic=OPEN_PLAY_LOGIC, pods=tuple(own)) for number, own in pods.items()
    )
    return replace(event, rounds=(*event.rounds, *rounds))


def _played(event: Tournament, sitting: Sitting, random: Random) -> Pod:
    ruleset, players = ruleset_for(event.config), sitting.players
    match = ruleset.match(event.config, sitting.round_number, SWISS, players)
    games = ruleset.simulate_games(event.config, match, random)
    return Pod(new_uid(random), sitting.table, len(players), players, games, ruleset.result(players, games))


def new_uid(random: Random) -> str:
    return str(uuid.UUID(int=random.getrandbits(128), version=4))
