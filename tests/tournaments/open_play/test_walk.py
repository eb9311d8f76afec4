"""Every kind of command on an open night, where any of them may start a pod."""

from collections import Counter

from django.test import Client

from tests.tournaments.core.test_actions import MAY_CHANGE
from tests.tournaments.history.test_undoing import latest, rows
from tests.tournaments.live.test_open_pages import WatchedPage, check_pages_were_told
from tests.tournaments.remembered import assert_memory_is_current
from tests.tournaments.scene import undone
from tests.tournaments.walks import IN_PLAY, Walk
from tournaments.achievements.commands import claiming
from tournaments.core.actions import Action
from tournaments.history.commands.undo import undo
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.open_play.queries.pods import running_pods
from tournaments.repair.commands import merging
from tournaments.results.queries.tables import load_table

OWN_MOVES = [
    *("join_queue", "leave_queue", "answer_offer", "queue_with_a_friend", "leave_party"),
    *("start_pod", "change_pod", "dissolve_pod", "decline_pod"),
]


class NightWalk(Walk):
    def __init__(self, owner, seed, monkeypatch):
        super().__init__(owner, "commander-open", seed, monkeypatch)
        self.room.set({"options.player_cap": 12, "phases.1.params.hold_minutes": 0})
        self.chosen = None

    def moves(self):
        """Keep pods starting between the other moves. Then close the queue and play the cut."""
        names = ["open_queue", "queue_everyone"]
        others = [*IN_PLAY, *OWN_MOVES]
        for number, name in enumerate(self.random.sample(others, len(others)), 1):
            names += [name] if number % 6 else [name, "open_queue", "queue_everyone", "enter"]
        names += ["close_queue", *["enter"] * 4, "merge", "pair", "publish", "enter", "finish", "correct"]
        for name in names:
            self.chosen = None
            yield self._tolerant(name)

    @property
    def round(self):
        """That of the pod which this move is about: usually one that is playing."""
        return self.table().round

    def table(self, **filters):
        if self.chosen is None:
            latest = super().round
            among = latest.pods_alongside if self.random.random() < 0.3 else latest.outstanding_pods
            self.chosen = self.one_of(among.filter(**filters).order_by("pk"))
        return load_table(self.room.tournament.config, self.chosen)

    def running_pod(self):
        return self.one_of(running_pods(super().round))

    def enter(self):
        self.chosen = self.one_of(super().round.outstanding_pods)
        self.correct()

    def correct(self):
        table = self.table()
        self.room.enter(
            table.pod.table, self.one_of(table.choices).shorthand, round_number=table.round.number
        )

    def dispute_a_claim(self):
        claim = self.claim()
        objector = self.one_of(each for each in self.table().players.values() if each != claim.author)
        claiming.answer_claim(objector, self.room.tournament, claim.pk, agrees=False)

    def merge(self):
        self.room.do(merging.merge_players, self.player().uid, self.player().uid)

    def free_players(self, count):
        playing = running_pods(super().round).values("seats__player")
        free = list(
            self.room.tournament.players.filter(status="active").exclude(pk__in=playing).order_by("pk")
        )
        return [player.uid for player in self.random.sample(free, min(count, len(free)))]

    def open_queue(self):
        self.room.do(evening.open_queue)

    def close_queue(self):
        self.room.do(evening.close_queue)

    def queue_everyone(self):
        """But for three, whom staff can then seat by hand."""
        active = self.room.tournament.players.filter(status="active").order_by("pk")
        self.room.do(queueing.queue_players, [player.uid for player in active][:-3])

    def join_queue(self):
        queueing.join_queue(self.player(), self.room.tournament, self.random.choice([0, 2, 3]))

    def leave_queue(self):
        queueing.leave_queue(self.player(queue_entry__queued=True), self.room.tournament)

    def answer_offer(self):
        player = self.player(uid__in=self.free_players(12), queue_entry__queued=True)
        queueing.answer_offer(player, self.room.tournament, "short_pod")

    def queue_with_a_friend(self):
        code = queueing.start_party(self.player(status="active"), self.room.tournament)
        queueing.join_party(self.player(status="active"), self.room.tournament, code)

    def leave_party(self):
        queueing.leave_party(self.player(queue_entry__party__gt=0), self.room.tournament)

    def start_pod(self):
        self.room.do(pods.start_pod, self.free_players(3))

    def change_pod(self):
        pod = self.running_pod()
        staying = [seat.player.uid for seat in pod.seats.order_by("number")[1:]]
        self.room.do(pods.change_pod, pod.uid, staying + self.free_players(1))

    def dissolve_pod(self):
        self.room.do(pods.dissolve_pod, self.running_pod().uid)

    def decline_pod(self):
        pod = self.running_pod()
        pods.decline_pod(self.player(seats__pod=pod), self.room.tournament, pod.uid)


def assert_nobody_is_in_two_places(room):
    pending = [pod for round_ in room.event.rounds for pod in round_.pending_pods]
    places = Counter(each for pod in pending for each in (pod.table, *pod.players))
    assert set(places.values()) <= {1}


def test_each_change_keeps_to_its_scope_can_be_undone_and_reaches_the_pages(owner, monkeypatch):
    walk = NightWalk(owner, 0, monkeypatch)
    room, actions = walk.room, set()
    pages = {"phone": WatchedPage(room.phone("A"), room.public_url("me"))}
    pages["pairings"] = WatchedPage(Client(), room.public_url("pairings"))
    for move in walk.moves():
        walk.judge()
        before, last = rows(room), latest(room)
        move()
        made = list(room.tournament.changes.filter(pk__gt=last, row_count__gt=0).order_by("-pk"))
        if latest(room) == last:
            continue
        actions |= {change.action for change in made}
        assert_nobody_is_in_two_places(room)
        assert_memory_is_current(room.tournament)
        with undone():
            for change in made:
                if allowed := MAY_CHANGE.get(Action(change.action).scope):
                    assert {step["model"] for step in change.rows} <= allowed, move.__name__
                room.do(undo, change.pk)
            assert rows(room) == before, move.__name__
        check_pages_were_told(room, pages, move)
    assert actions >= {"open_queue", "queue", "start_pod", "change_pod", "dissolve_pod", "close_queue"}
