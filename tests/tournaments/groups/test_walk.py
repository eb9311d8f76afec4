"""Every kind of command, in an event whose pods are seated."""

from itertools import islice

from django.test import Client

from tests.tournaments.history.test_undoing import latest, rows
from tests.tournaments.live.test_open_pages import WatchedPage, check_pages_were_told
from tests.tournaments.scene import undone
from tests.tournaments.walks import Walk
from tournaments.core.event_cache import bypassed
from tournaments.groups.commands import seating, timers
from tournaments.groups.queries.charts import charts
from tournaments.history.commands.undo import undo
from tournaments.rounds.commands import rounds

MOVES = 50  # Into round 1.
WHILE_SEATED = ["swap_seats", "move_seats", "draw_again", "start_building", "clear_seats", "drop", "pair"]


class DraftWalk(Walk):
    def moves(self):
        """Seat the pods and change them, and then walk on as usual."""
        for name in self.random.sample(WHILE_SEATED, len(WHILE_SEATED)):
            yield from map(self._tolerant, ("seat", name))
        yield from map(self._tolerant, ("seat", "move_seats"))
        yield from super().moves()

    def seat(self):
        self.room.do(seating.seat_groups)

    def swap_seats(self):
        self.room.do(seating.move_in_groups, [self.player().uid for _ in range(2)], seating.SWAP)

    def move_seats(self):
        uids = [self.player(status="active").uid for _ in range(3)]
        self.room.do(seating.move_in_groups, uids, seating.NEW_GROUP)

    def draw_again(self):
        self.room.do(seating.draw_again)

    def start_building(self):
        self.room.do(timers.set_timer, "build", running=True)

    def clear_seats(self):
        self.room.do(seating.clear_groups)


def test_each_change_can_be_undone_and_reaches_the_pages_that_it_alters(owner, monkeypatch):
    walk = DraftWalk(owner, "draft", 0, monkeypatch)
    monkeypatch.setattr(seating, "new_seed", rounds.new_seed)
    room, actions = walk.room, set()
    pages = {name: WatchedPage(room.phone(name), room.public_url("me")) for name in "ABY"}
    pages["groups"] = WatchedPage(Client(), room.public_url("groups"))
    for move in islice(walk.moves(), MOVES):
        walk.judge()
        before, last = rows(room), latest(room)
        move()
        made = list(room.tournament.changes.filter(pk__gt=last, row_count__gt=0).order_by("-pk"))
        actions |= {change.action for change in made}
        with undone():
            for change in made:
                room.do(undo, change.pk)
            assert rows(room) == before, move.__name__
        remembered = [chart.groups for chart in charts(room.tournament)]
        with bypassed():
            assert remembered == [chart.groups for chart in charts(room.tournament)], move.__name__
        check_pages_were_told(room, pages, move)
    assert actions >= {"begin_phase", "arrange_groups", "set_timer", "publish"}
