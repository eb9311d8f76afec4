"""Who could be ticked into an event, and how each of them would be entered."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from rulebook.names import fold, identity, labelled
from tournaments.models import Participant, Person, Player, TeamMember, Tournament
from tournaments.regulars.queries.lookups import people_behind
from tournaments.teams.queries.lineups import in_seat, people_in, with_members


@dataclass(frozen=True, slots=True)
class Regular:
    uid: str  # Of the person whom they count as.
    name: str
    label: str  # Of their latest entry.
    last_played: datetime.date | None = None
    came_last_time: bool = False
    entry: Player | None = None  # In this event: their own, or their team.
    namesake: Player | None = None  # Without one: an entry with their name, which may be theirs.

    def __str__(self) -> str:
        return labelled(self.name, self.label)

    @property
    def can_be_ticked(self) -> bool:
        return self.entry is None or self.entry.status == Player.Status.REGISTERED


def _entries(store_id: int) -> QuerySet[Player]:
    return Player.objects.filter(person_uid=OuterRef("uid"), tournament__store=store_id)


def _as_regulars(store_id: int, people: QuerySet[Person]) -> list[Regular]:
    label = Subquery(_entries(store_id).order_by("-pk").values("label")[:1])
    rows = people.annotate(label=label).values_list("uid", "name", "label", "record__last_played")
    return [Regular(uid, name, label or "", date) for uid, name, label, date in rows]


def as_regular(person: Person) -> Regular:
    return _as_regulars(person.store_id, Person.objects.filter(pk=person.main.pk))[0]


def _participants(tournament: Tournament, entries: QuerySet[Player]) -> list[Participant]:
    return [who for entry in with_members(tournament, entries) for who in in_seat(tournament, entry)]


def entries_by_person(tournament: Tournament) -> dict[str, Participant]:
    """Return the event's players and teams' members by the UID of the person whom each counts as."""
    players = _participants(tournament, tournament.players.defer("decklist"))
    merged = Person.objects.filter(people_in(tournament), store=tournament.store_id)
    mains = dict(merged.exclude(merged_into=None).values_list("uid", "merged_into__uid"))
    return {mains.get(player.person_uid, player.person_uid): player for player in players}


@dataclass(frozen=True)
class Regulars:
    """The store's people, to be paginated: those of the event that this repeats, then the latest visitors."""

    tournament: Tournament
    search: str = ""

    @cached_property
    def last_time(self) -> list[Regular]:
        """The players of the event that this one repeats, whether or not it was finished."""
        store_id, previous_id = self.tournament.store_id, self.tournament.previous_id
        if self.tournament.simulated or previous_id is None:
            return []
        previous = Tournament.objects.filter(pk=previous_id, store=store_id, simulated=False)
        came = Player.objects.filter(tournament__in=previous).exclude(status__in=Player.WAITING)
        players = _participants(self.tournament, came.order_by("pk").only("person_uid", "name", "label"))
        people, found = people_behind(store_id, players), {}
        for player in players:
            person = people.get(player.person_uid) or Person(uid=player.person_uid, name=player.name)
            if not person.erased:
                found[person.uid] = Regular(person.uid, person.name, player.label, came_last_time=True)
        return self._with_entries(sorted(found.values(), key=lambda regular: fold(str(regular))))

    @cached_property
    def _entered(self) -> dict[str, Participant]:
        return entries_by_person(self.tournament)

    def _with_entries(self, regulars: Sequence[Regular]) -> list[Regular]:
        named = {identity(labelled(each.name, each.label)): each for each in self._entered.values()}

        def as_entered(regular: Regular) -> Regular:
            if entry := self._entered.get(regular.uid):
                return replace(regular, entry=entry.entry)
            namesake = named.get(identity(str(regular))) or named.get(identity(regular.name))
            return replace(regular, namesake=namesake.entry if namesake else None)

        return list(map(as_entered, regulars))

    @property
    def _people(self) -> QuerySet[Person]:
        """The stored people, less those whose only entry was removed."""
        store_id = self.tournament.store_id
        in_teams = TeamMember.objects.filter(person_uid=OuterRef("uid"), player__tournament__store=store_id)
        has_entered = (
            Exists(_entries(store_id))
            | Exists(in_teams)
            | Exists(Person.objects.filter(merged_into=OuterRef("pk")))
        )
        people = Person.objects.filter(store=store_id, merged_into=None, erased=False)
        return (
            people.none()
            if self.tournament.simulated
            else people.filter(Q(record__isnull=False) | Q(added_by_staff=True) | has_entered)
        )

    @cached_property
    def _first(self) -> list[Regular]:
        wanted = fold(self.search)
        return [regular for regular in self.last_time if wanted in fold(str(regular))]

    @cached_property
    def _others(self) -> QuerySet[Person]:
        others = self._people.exclude(uid__in=[regular.uid for regular in self.last_time])
        latest_first = F("record__last_played").desc(nulls_last=True)
        return others.filter(search_name__contains=fold(self.search)).order_by(
            latest_first, "search_name", "pk"
        )

    def __len__(self) -> int:
        return len(self._first) + self._others.count()

    def __getitem__(self, part: slice) -> list[Regular]:
        start, stop = (max(0, end - len(self._first)) for end in (part.start, part.stop))
        shown = list(self._others.values_list("pk", flat=True)[start:stop])
        others = _as_regulars(self.tournament.store_id, self._others.filter(pk__in=shown))
        return self._first[part] + self._with_entries(others)

    @property
    def anyone_missing(self) -> bool:
        """Whether any of them has no entry in the event."""
        if any(regular.entry is None for regular in self.last_time):
            return True
        here = people_in(self.tournament)
        merged_here = Person.objects.filter(here, merged_into=OuterRef("pk"))
        return self._people.exclude(here).exclude(Exists(merged_here)).exists()

    def with_uids(self, uids: Collection[str]) -> dict[str, Regular]:
        """Return those that are known, by the UID asked for. A merged one gives whom they count as."""
        store_id, wanted = self.tournament.store_id, list(filter(str.isprintable, uids))
        rows = Person.objects.filter(store=store_id, uid__in=wanted).values_list("uid", "merged_into__uid")
        mains = {uid: uid for uid in wanted} | {uid: main for uid, main in rows if main}
        stored = _as_regulars(store_id, self._people.filter(uid__in=set(mains.values())))
        known = {regular.uid: regular for regular in (*self._with_entries(stored), *self.last_time)}
        return {uid: known[main] for uid, main in mains.items() if main in known}
