"""An open night with one-letter players, whose clock the test moves."""

from datetime import timedelta

from django.utils import timezone

from tests.events import event, uids
from tests.tournaments.room import Room
from tournaments import tasks
from tournaments.core.lookups import current_round
from tournaments.open_play.commands import evening, queueing
from tournaments.open_play.queries.night import open_phase, read_night
from tournaments.open_play.queries.pods import running_pods
from tournaments.results.queries.tables import load_table


class Night(Room):
    @classmethod
    def opened(cls, owner, names, monkeypatch, *, start=None, **config):
        night = cls.of(owner, start or event("commander-open", names, **config))
        night.ahead, real = timedelta(), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: real() + night.ahead)
        night.do(evening.open_queue)
        return night

    def wait(self, minutes):
        """Let time pass, and run the periodic task."""
        self.ahead += timedelta(minutes=minutes)
        tasks.end_holds()

    def queue(self, names, bracket=None, **options):
        self.do(queueing.queue_players, uids(names), bracket, **options)

    @property
    def running(self):
        """Each table's players, in alphabetical order."""
        pods = running_pods(current_round(self.tournament))
        return {pod.table: "".join(sorted(seat.player.name for seat in pod.seats.all())) for pod in pods}

    @property
    def waits(self):
        tournament = self.tournament
        night = read_night(tournament, open_phase(tournament))
        return {
            night.event.players_by_uid[u].name: wait for u, wait in night.plan(timezone.now()).waits.items()
        }

    @property
    def waiting(self):
        return "".join(sorted(self.waits))

    def table(self, number=1, round_number=None):
        """The table's latest pod."""
        if round_number:
            return super().table(number, round_number)
        pods = current_round(self.tournament).pods_alongside.filter(table=number)
        return load_table(self.tournament.config, pods.latest("round__number"))

    def win(self, name):
        """Enter the result of this player's table, which they win."""
        (number,) = (number for number, names in self.running.items() if name in names)
        seats = [player.name for player in self.table(number).players.values()]
        return self.enter(number, str(seats.index(name) + 1))

    def last(self, action):
        return self.tournament.changes.filter(action=action).latest("pk")
