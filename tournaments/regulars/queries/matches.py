"""People who may be one person, since they have one name. Only staff can say that they are."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from rulebook.names import fold, identity
from tournaments.models import Participant, Person, PersonCredential, Player, Season, Store, TeamMember
from tournaments.models.person import MAIN_ID
from tournaments.regulars.queries.attendance import Attended, Past, attendance_of, past_of

GROUPS_PER_PAGE = 200
PEOPLE_PER_PAGE = 2500  # A page ends with the group that passes this. Each is a field of its form.
MOST_IN_GROUP = 500  # The rest are offered once these are confirmed.
_NAMES_AT_ONCE = 50


@dataclass
class Candidate:
    person: Person
    events: list[Attended]
    has_phone: bool
    spellings: set[str]  # The `identity` of each of their names that brings them into the group.
    told_apart: bool
    met_namesake: bool = False
    suggested: bool = False

    def has_met(self, other: "Candidate") -> bool:
        return not set(self.events).isdisjoint(other.events)


@dataclass(frozen=True)
class Group:
    candidates: list[Candidate]  # Those with the most events first.

    @property
    def name(self) -> str:
        return self.candidates[0].person.name

    @property
    def is_plain(self) -> bool:
        """Whether nothing in it calls for a closer look."""
        return all(each.suggested for each in self.candidates)

    @property
    def dates(self) -> list[datetime.date]:
        return sorted(event.date for each in self.candidates for event in each.events)


@dataclass(frozen=True)
class Matches:
    groups: list[Group]
    next_start: int | None  # None on the last page.


def matches_in(store: Store, season: Season | None = None, start: int = 0) -> Matches:
    """Return a page of groups, from the name at position `start`, with the plain ones last.

    A season keeps those with its people.
    """
    groups: list[Group] = []
    people, next_start = 0, None
    for position, group in _groups_from(store, _shared_names(store, season), start):
        if len(groups) == GROUPS_PER_PAGE or people >= PEOPLE_PER_PAGE:
            next_start = position
            break
        groups.append(group)
        people += len(group.candidates)
    return Matches(sorted(groups, key=lambda group: group.is_plain), next_start)


def _shared_names(store: Store, season: Season | None) -> QuerySet[Person, str]:
    """Return the folded names of several people, at least one of whom has not been told apart."""
    people = store.people.filter(erased=False)
    if season:
        entries = Player.objects.filter(tournament__season=season, tournament__deleted_at=None)
        members = TeamMember.objects.filter(player__in=entries)
        entered = store.people.filter(
            Q(uid__in=entries.values("person_uid")) | Q(uid__in=members.values("person_uid"))
        )
        people = people.filter(search_name__in=entered.values("search_name"))
    counted = people.values("search_name").annotate(
        people=Count(MAIN_ID, distinct=True), settled=Count(MAIN_ID, distinct=True, filter=Q(told_apart=True))
    )
    shared = counted.filter(people__gt=1).filter(people__gt=F("settled"))
    return shared.order_by("search_name").values_list("search_name", flat=True)


def _groups_from(store: Store, names: QuerySet[Person, str], start: int) -> Iterator[tuple[int, Group]]:
    while some := list(names[start : start + _NAMES_AT_ONCE]):
        found = _candidates(store, some)
        for position, name in enumerate(some, start):
            if group := _group_of(found[name]):
                yield position, group
        if len(some) < _NAMES_AT_ONCE:
            return
        start += _NAMES_AT_ONCE


def _rows(store: Store, names: Sequence[str]) -> list[Person]:
    """Return the people with these names, each with whether the person whom they count as `has_phone`."""
    phones = [
        PersonCredential.objects.filter(**{link: OuterRef("main_id")})
        for link in ("person", "person__merged_into")
    ]
    rows = store.people.filter(search_name__in=names, erased=False).alias(main_id=MAIN_ID)
    return list(rows.annotate(has_phone=Exists(phones[0]) | Exists(phones[1])).select_related("merged_into"))


def _candidates(store: Store, names: Sequence[str]) -> defaultdict[str, list[Candidate]]:
    """Return those who go by each of these folded names, themselves or through a merge."""
    rows = _rows(store, names)
    attendance = attendance_of(list({row.main for row in rows}))
    known: dict[tuple[str, Person], Candidate] = {}
    for row in rows:
        new = Candidate(row.main, attendance[row.main.pk], vars(row)["has_phone"], set(), False)
        candidate = known.setdefault((row.search_name, row.main), new)
        candidate.spellings.add(identity(row.name))
        candidate.told_apart |= row.told_apart
    found = defaultdict(list)
    for (name, _), candidate in sorted(known.items(), key=lambda item: _precedence(item[1])):
        found[name].append(candidate)
    return found


def _precedence(candidate: Candidate) -> tuple[int, int]:
    return -len(candidate.events), candidate.person.pk


def _group_of(candidates: Sequence[Candidate]) -> Group | None:
    """Return the candidates as a group with its suggestions, unless no two of them can be one person."""
    open_pairs = (pair for pair in combinations(candidates, 2) if not all(c.told_apart for c in pair))
    if all(first.has_met(second) for first, second in open_pairs):
        return None
    entries = Counter(event.pk for each in candidates for event in each.events)
    candidates = candidates[:MOST_IN_GROUP]
    for each in candidates:
        each.met_namesake = any(entries[event.pk] > 1 for event in each.events)
    # Once two namesakes have met, the name no longer says which of them any other entry is.
    if not any(each.met_namesake for each in candidates):
        # A phone would gain the others' history, which takes a tick of staff's own.
        _suggest([each for each in candidates if not (each.told_apart or each.has_phone)])
    return Group(list(candidates))


def _suggest(candidates: Sequence[Candidate]) -> None:
    spellings = Counter(spelling for each in candidates for spelling in sorted(each.spellings))
    for spelling, count in spellings.most_common(1):
        for each in candidates:
            each.suggested = count > 1 and spelling in each.spellings


def is_counting(store: Store, season: Season | None) -> bool:
    """Return whether some finished event's people have yet to get their rows."""
    events = store.tournaments.filter(finished=True, simulated=False, final_results=None)
    return (events.filter(season=season) if season else events).exists()


@dataclass(frozen=True)
class Identity(Past):
    """Who an entry is, and who else it may be."""

    candidates: list[Candidate]

    @property
    def other_events(self) -> int:
        return len(self.event_ids)


def identity_of(player: Participant) -> Identity:
    """Return who an entry is, with the namesakes whom they have never met, those with most events first."""
    past, name = past_of(player), fold(player.name)
    namesakes = _candidates(player.tournament.store, [name])[name]
    events = {player.entry.tournament_id, *past.event_ids}
    told_apart = any(each.told_apart for each in namesakes if each.person == past.person)
    candidates = [
        each
        for each in namesakes
        if events.isdisjoint(event.pk for event in each.events) and not (told_apart and each.told_apart)
    ]
    return Identity(past.person, past.event_ids, candidates)
