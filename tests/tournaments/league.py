"""A store with a season, whose nights are tiny events. A letter is the same person every night."""

import datetime
from dataclasses import replace
from uuid import uuid4

from scoring.seasons import SeasonRow, season_rules, shown
from tests.events import event, play
from tests.tournaments.room import Room
from tournaments.events.commands.events import finish_event
from tournaments.models import Store
from tournaments.seasons import computing

FIRST_NIGHT = datetime.date(2025, 1, 3)


def person_uid(name):
    return f"{ord(name):08x}-1111-4000-8000-000000000000"


class League:
    def __init__(self, owner, **rules):
        self.owner = owner
        self.store = Store.objects.founded_by(owner)
        self.season = self.store.seasons.create(name="Spring", rules=season_rules(rules))

    def night(self, *rounds, preset="mtg", week=None, known=True, finished=True):
        """`night("AB 2-0, CD 2-1", "AC 2-0, BD 1-1")`: a round to each argument. Not `known`, all are new."""
        rounds = [tables.split(", ") for tables in rounds]
        names = sorted({name for tables in rounds for table in tables for name in table.split()[0]})
        week = self.store.tournaments.count() if week is None else week
        date = FIRST_NIGHT + datetime.timedelta(weeks=week)
        night = event(preset, names, n_rounds=len(rounds), top_cut=0)
        for tables in rounds:
            night = play(night, *tables)
        room = Room.of(self.owner, replace(night, uid=str(uuid4()), name=f"Week {week + 1}", date=str(date)))
        self.store.tournaments.filter(pk=room.pk).update(season=self.season)
        for name in names if known else ():
            room.tournament.players.filter(name=name).update(person_uid=person_uid(name))
        if finished:
            room.do(finish_event)
            self.count()
        return room

    def count(self):
        """Run the task, which waits for a commit that most tests never make."""
        computing.refresh(self.store.pk)

    def person(self, name):
        return self.store.people.get(uid=person_uid(name))

    @property
    def table(self):
        """Each row as "rank name total"."""
        rows = self.season.rows.select_related("person").order_by("position")
        read = [(row.person.name, SeasonRow.from_json(row.data)) for row in rows]
        return [f"{row.rank} {name} {shown(row.total)}" for name, row in read]
