"""Everyone whom an event has ever held, and which of those entries are one person."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from rulebook.messages import gettext_noop
from rulebook.names import fold, identity, labelled
from tournaments.core import dumps
from tournaments.core.actions import Action
from tournaments.core.errors import MissingError
from tournaments.models import Change, Player, Tournament
from tournaments.privacy.mentions import NameFinder, name_parts
from tournaments.privacy.scrubbing import ENTRY_MODELS, Person, Values
from tournaments.teams.queries.lineups import members_in

# Where the history gives one player's name. After a hand-over, only this tells their earlier names.
_NAME_PARAMS = {Action.ADD_PLAYERS: "names", Action.EDIT_PLAYER: "name", Action.MERGE: "duplicate"}
_OWNED = (*ENTRY_MODELS, "penalty", "gamerecord")
_STANDS = Q(undone_by=None) | Q(undone_by__undone_by__isnull=False)
_ENTRIES_AT_ONCE = 200


def copies_of(event: Tournament) -> QuerySet[Tournament]:
    """Return the owner's other copies of the event, found by creation time, since a move can change a UID."""
    twins = Tournament.with_deleted.filter(owner=event.owner_id, created_at=event.created_at)
    shared = Player.objects.filter(tournament__in=twins, uid__in=event.players.values("uid"))
    related = Q(name=event.name) | Q(pk__in=shared.values("tournament"))
    return twins.filter(related).exclude(pk=event.pk).order_by("pk")


def retired_copies(event: Tournament) -> QuerySet[Tournament]:
    """Return the frozen and deleted copies, such as the one that was replaced when the event moved back."""
    return copies_of(event).exclude(frozen=False, deleted_at=None)


def history_of(event: Tournament, *columns: str) -> Iterator[dict[str, Any]]:
    """Yield the history's entries in batches, since an open cursor on SQLite would hold up every writer."""
    entries, last = event.changes.order_by("pk").values("id", *columns), 0
    while batch := list(entries.filter(pk__gt=last)[:_ENTRIES_AT_ONCE]):
        yield from batch
        last = batch[-1]["id"]


def entries_about(event: Tournament, uids: Collection[str]) -> QuerySet[Change]:
    """Return the history's entries that name one of these players and nobody else."""
    theirs = Change.objects.filter(pk__in=event.changes.filter(players__uid__in=uids).values("pk"))
    return theirs.annotate(named=Count("players")).filter(named=1)


@dataclass
class Entry:
    uid: str
    name: str = ""
    label: str = ""
    display_name: str = ""
    names: set[str] = field(default_factory=set)  # Every spelling that it has had.
    is_present: bool = False
    person_uid: str = ""  # Blank for an entry that was removed before there were stores.
    person_uids: set[str] = field(default_factory=set)  # All that it has had.
    teams: list[str] = field(default_factory=list)  # Of a member: the UID of each that they were in, in turn.

    def __str__(self) -> str:
        return (self.is_present and self.display_name) or labelled(self.name, self.label)

    def learn(self, values: Values) -> None:
        keys = ("name", "label", "display_name", "person_uid")
        vars(self).update({key: values[key] for key in keys if key in values})
        self.person_uids |= {self.person_uid} - {""}
        self.names |= {self.name, self.display_name} - {""}


class Entries:
    """The event's players, and those that only its history, its snapshots or a retired copy still hold."""

    def __init__(self, event: Tournament, copies: Sequence[Tournament]) -> None:
        self._events = (*copies, event)  # The event last, so that its spelling of a name is the latest.
        self._rows = [row for each in self._events for row in _owned_rows(each)]
        self._by_uid: dict[str, Entry] = {}
        entered = [((model, pk), values) for model, pk, values in self._rows if model in ENTRY_MODELS]
        uids = {row: values["uid"] for row, values in reversed(entered) if "uid" in values}
        for row, values in entered:
            if row in uids:
                entry = self._by_uid.setdefault(uids[row], Entry(uids[row]))
                entry.learn(values)
                entry.teams += [team] if (team := uids.get(("player", values.get("player_id", 0)))) else []
        for present in (event.players.all(), members_in(event)):
            for uid in present.values_list("uid", flat=True):
                self._by_uid.setdefault(uid, Entry(uid)).is_present = True
        # A team that has had members is nobody, though its name may hold theirs.
        teams = {uid for entry in self._by_uid.values() for uid in entry.teams}
        self._teams = {uid: self._by_uid.pop(uid) for uid in teams}
        self._merged_into = {
            uid: keeper
            for each in self._events
            for uid, keeper in _merges(each)
            if uid in self._by_uid and not self._by_uid[uid].is_present
        }

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._by_uid.values())

    def find(self, uid: str) -> Entry:
        if entry := self._by_uid.get(uid) or self._teams.get(uid):
            return entry
        raise MissingError("no_such_player", gettext_noop("That player is not in this event."))

    def members_of(self, uid: str) -> list[Entry]:
        """Return those whose last team this was, replaced ones too. Any other entry has none."""
        return [entry for entry in self._by_uid.values() if entry.teams[-1:] == [uid]]

    def former(self) -> list[Entry]:
        """Return the entries that were removed, withdrawn or rolled back. Merged ones do not count."""
        gone = (e for e in self._by_uid.values() if not e.is_present and e.uid not in self._merged_into)
        return sorted(gone, key=lambda entry: fold(entry.name))

    def same_person(self, uid: str) -> list[Entry]:
        """Return this entry, the former ones under its name, and those merged into any of them.

        A team stands for all its members.
        """
        entry = self.find(uid)
        if uid in self._teams:
            everyone = (each for member in self.members_of(uid) for each in self.same_person(member.uid))
            return [entry, *{each.uid: each for each in everyone}.values()]
        own = [entry, *self._merged([uid])]
        taken = {identity(e.name) for e in self._by_uid.values() if e.is_present}
        earlier = {identity(name) for each in own for name in each.names} - taken
        names = earlier | {identity(each.name) for each in own}
        twins = [
            other
            for other in self.former()
            if other is not entry
            and not names.isdisjoint(map(identity, other.names))
            and len({identity(entry.label), identity(other.label)} - {""}) < 2  # Two labels are two people.
        ]
        return [*own, *twins, *self._merged([twin.uid for twin in twins])]

    def similar_to(self, uid: str) -> list[Entry]:
        """Return entries with this name but for its accents, and former ones with a part of it."""
        theirs = self.same_person(uid)
        names = {fold(name) for entry in theirs for name in entry.names}
        parts = {part for name in names for part in name_parts(name)}
        alike = [e for e in self._by_uid.values() if e.is_present and names & set(map(fold, e.names))]
        alike += [e for e in self.former() if (parts | names) & {fold(e.name), *name_parts(fold(e.name))}]
        return [entry for entry in alike if entry not in theirs]

    def person(self, uid: str, ticked: Collection[str] = ()) -> Person:
        return self.person_of(self.same_person(uid), alias_for(uid), ticked)

    def person_of(
        self,
        theirs: Collection[Entry],
        alias: str,
        ticked: Collection[str] = (),
        *,
        known_as: Collection[str] = (),
        mistaken: Collection[Entry] = (),
    ) -> Person:
        """Return the person with these entries. `mistaken` ones were theirs once, and are another's."""
        uids = {entry.uid for entry in theirs}
        teams = {uid: self._teams[uid].names for entry in (*theirs, *mistaken) for uid in entry.teams}
        others = [entry for entry in self._by_uid.values() if entry.uid not in uids]
        other_teams = [team for uid, team in self._teams.items() if uid not in {*uids, *teams}]
        lost = {entry.uid: _lost_names(entry, known_as) for entry in mistaken}
        finder = NameFinder(
            alias=alias,
            names={*known_as, *(name for entry in theirs for name in entry.names)}
            | {name for each in self._events for name in _names_in_history(each, uids)},
            other_names={name for entry in others for name in entry.names - lost.get(entry.uid, set())}
            | {name for team in other_teams for name in team.names},
            names_in_use={entry.display_name for entry in others if entry.is_present} - {""},
            ticked=ticked,
        )
        for team, names in teams.items():
            # Within a team no two have one name, so a namesake in another is never meant.
            teammates = {name for e in others if team in e.teams for name in e.names - lost.get(e.uid, set())}
            rename = NameFinder(alias, finder.names, teammates).in_team_name
            finder.teams |= {name: rename(name) for name in names if rename(name) != name}
        alike = (e for e in others if (e.names - lost.get(e.uid, set())) & set(finder.names))
        namesakes = {uid for entry in alike for uid in (entry.uid, *entry.teams)}
        person = Person(uids, finder, namesakes, mistaken=lost, teams=teams)
        for row in self._rows * 2:  # A penalty can come before the player whose it is.
            person.notice(*row)
        return person

    def _merged(self, keepers: Collection[str]) -> list[Entry]:
        return [self._by_uid[uid] for uid, keeper in self._merged_into.items() if keeper in keepers]


def alias_for(uid: str) -> str:
    return _("Anonymous %(tag)s") % {"tag": uid[:4]}


def _lost_names(entry: Entry, names: Collection[str]) -> set[str]:
    """Return the entry's earlier names that hold one of these, unless it still goes by that one."""
    dropped = set(map(fold, names)) - {fold(entry.name)}
    earlier = entry.names - {entry.name, entry.display_name}
    return {name for name in earlier if any(fold(name).startswith(each) for each in dropped)}


def former_entries(event: Tournament) -> list[Entry]:
    return Entries(event, list(retired_copies(event))).former()


def _owned_rows(event: Tournament) -> Iterator[tuple[str, int, Values]]:
    """Yield the rows that can belong to a person: those in the history, oldest first, then the current."""
    for entry in history_of(event, "rows"):
        for step in entry["rows"]:
            if step["model"] in _OWNED:
                yield from ((step["model"], step["pk"], step[side] or {}) for side in ("before", "after"))
    for name in _OWNED:
        yield from ((name, values["id"], values) for values in dumps.rows_of(event, name).values())


def _merges(event: Tournament) -> Iterator[tuple[str, str]]:
    """Map the UID of each entry that was merged away to that of the entry which holds it now."""
    merges = event.changes.filter(_STANDS, action=Action.MERGE, players__isnull=False)
    for keeper, steps in merges.values_list("players__uid", "rows"):
        removed = (step["before"] for step in steps if step["model"] == "player" and step["after"] is None)
        yield from ((values["uid"], keeper) for values in removed)


def _names_in_history(event: Tournament, uids: Collection[str]) -> Iterator[str]:
    """Find names in the history's entries that hold no rows: a phone's, and those from before a hand-over."""
    for change in entries_about(event, uids).filter(action__in=[*_NAME_PARAMS, Action.JOIN], row_count=0):
        if "member" in change.message["params"]:
            continue  # It names one member, and is filed under their team.
        given = change.message["params"].get(_NAME_PARAMS.get(Action.of(change.action)), "")
        if name := change.actor if change.action == Action.JOIN else given:
            yield name
    for message in event.changes.filter(action=Action.CHANGE_TEAM, row_count=0).values_list(
        "message", flat=True
    ):
        if message["params"].get("member") in uids:
            yield message["params"]["name"]
