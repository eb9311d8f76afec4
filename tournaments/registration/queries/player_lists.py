"""What adding a list of players would do."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from interchange.player_lists import Duplicate, Entry, PlayerList, find_duplicates, find_lookalikes
from rulebook.messages import Message, gettext_noop
from rulebook.names import identity, labelled
from tournaments.core.text import listed
from tournaments.models import Player, Tournament
from tournaments.registration.queries.waitlist import statuses_for_newcomers

_DECK = ("commander", "archetype", "decklist", "details")


def _roster(tournament: Tournament | None) -> list[tuple[str, str]]:
    return list(tournament.players.values_list("name", "label")) if tournament else []


def duplicates_among(entries: Sequence[Entry], tournament: Tournament | None) -> dict[int, Duplicate]:
    awaited = awaiting_members(entries, tournament)
    return {
        at: other for at, other in find_duplicates(entries, _roster(tournament)).items() if at not in awaited
    }


def awaiting_members(entries: Sequence[Entry], tournament: Tournament | None) -> dict[int, Player]:
    """Return, by position, the teams that are in the event with only a name and get their members here."""
    if tournament is None or not any(entry.members for entry in entries):
        return {}
    bare = {identity(team.display_name): team for team in tournament.players.filter(members=None)}
    listed_teams = ((at, entry) for at, entry in enumerate(entries, 1) if entry.members)
    return {at: team for at, entry in listed_teams if (team := bare.pop(identity(entry.name), None))}


@dataclass(frozen=True, slots=True)
class NewDeck:
    """What a list says of a player's deck that the event does not."""

    uid: str
    changes: dict[str, Any]
    replaces: dict[str, Any]


def new_decks(entries: Sequence[Entry], tournament: Tournament | None) -> dict[int, NewDeck]:
    """Return, by position, the new decks of players who are in the event under a name that only one has."""
    if tournament is None or not any(getattr(entry, name) for entry in entries for name in _DECK):
        return {}
    by_name: dict[str, list[Player]] = {}
    for player in tournament.players.only("tournament", "uid", "name", "label", *_DECK):
        for key in {identity(player.name), identity(labelled(player.name, player.label))}:
            by_name.setdefault(key, []).append(player)
    decks = {}
    for position, entry in enumerate(entries, 1):
        players = by_name.get(identity(labelled(entry.name, entry.label)), [])
        if len(players) == 1 and (changes := _deck_changes(entry, players[0])):
            replaces = {name: value for name in changes if (value := getattr(players[0], name))}
            decks[position] = NewDeck(players[0].uid, changes, replaces)
    return decks


def _deck_changes(entry: Entry, player: Player) -> dict[str, Any]:
    """Return the deck's fields that the list changes. A blank erases nothing."""
    changes: dict[str, Any] = {
        "commander": entry.commander != player.commander and entry.commander,
        "archetype": entry.archetype != player.archetype and entry.archetype,
        "decklist": entry.decklist != player.decklist and entry.decklist,
        "details": {name: text for name, text in entry.details.items() if player.details.get(name) != text},
    }
    return {name: value for name, value in changes.items() if value}


@dataclass(frozen=True, slots=True)
class Line:
    position: int
    entry: Entry
    duplicate: Duplicate | None
    lookalike: Duplicate | None = None
    new_deck: NewDeck | None = None


@dataclass(frozen=True)
class Preview:
    found: PlayerList
    tournament: Tournament | None = None  # None for an event that the list is to start.

    @cached_property
    def lines(self) -> list[Line]:
        entries, roster = self.found.entries, _roster(self.tournament)
        duplicates, lookalikes = duplicates_among(entries, self.tournament), find_lookalikes(entries, roster)
        decks = new_decks(entries, self.tournament)
        return [
            Line(at, entry, duplicates.get(at), lookalikes.get(at), decks.get(at))
            for at, entry in enumerate(entries, 1)
        ]

    @cached_property
    def duplicates(self) -> list[Line]:
        return [line for line in self.lines if line.duplicate]

    @cached_property
    def new(self) -> list[Line]:
        return [line for line in self.lines if not line.duplicate]

    @cached_property
    def with_new_deck(self) -> list[Line]:
        return [line for line in self.lines if line.new_deck]

    @property
    def lookalike_notes(self) -> list[Message]:
        pairs = [f"{line.entry.name} / {line.lookalike.name}" for line in self.lines if line.lookalike]
        template = gettext_noop(
            "These names differ only by accents or other marks, and count as different people: %(names)s."
        )
        return [Message(template, {"names": listed(pairs, 5)})] if pairs else []

    def updated(self, keep: Container[int], update: Container[int]) -> list[Line]:
        """Return the lines whose deck would replace a player's. A line in `keep` is somebody else."""
        return [line for line in self.with_new_deck if line.position in update and line.position not in keep]

    @cached_property
    def waitlisted(self) -> int:
        """How many of the new players would wait."""
        if self.tournament is None:
            return 0
        count = len(self.new) - len(awaiting_members(self.found.entries, self.tournament))
        statuses = statuses_for_newcomers(self.tournament, count, by_staff=True)
        return statuses.count(Player.Status.WAITLISTED)

    @cached_property
    def digest(self) -> str:
        """A digest of all that the organizer should see before confirming."""
        return sha256(ascii(self.lines).encode()).hexdigest()
