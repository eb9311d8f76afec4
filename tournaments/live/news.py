"""Which pages a stretch of an event's history concerns."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from tournaments.live.places import MANY_READERS, Place, places_in
from tournaments.live.readers import Position, Reader, Ticket
from tournaments.models import Change, Credential, Player, Round, Tournament
from tournaments.queries.lookups import current_round, event_at
from tournaments.snapshots import consistent_read

# How fast the pages that are told together may come back for their new content.
PAGES_PER_SECOND = 80

# Any other action reaches the players it names, or everyone if it names none, and the public pages.
_STAFF_ONLY = {
    *("pair", "discard", "reserve", "change_join_code", "import_warning", "assign_judge", "failure"),
    *("invite_staff", "join_staff", "renew_staff_link", "change_role", "remove_staff", "in_play"),
}
_PRIVATE = {  # For staff and the players named.
    *("stray_report", "dismiss_report", "issue_link", "end_links"),
    *("call_judge", "take_call", "release_call", "cancel_call", "close_call"),
}
_NOT_PERSONAL = {"remove_player", "set_joining"}  # These name nobody, yet change no player's own page.
_WITHDRAWALS = {"take_back", "unpublish", "undo"}  # Their round may no longer be published, but it was.
_STAFF_LEAVING = {"remove_staff", "renew_staff_link"}  # The calls that they had taken wait again.
_KEEP_SEATS = {"report", "report_result", "dispute", "enter_result", "draw_offer", "set_clock"}


@dataclass(frozen=True, slots=True)
class News:
    revision: int
    spread: float  # The page fetches its content at a random moment within this many seconds.
    place: Place | None = None  # Only if it is not the one that the page shows.

    def to_json(self) -> dict[str, Any]:
        told: dict[str, Any] = {"revision": self.revision, "spread": self.spread}
        if self.place:
            told["place"] = {"key": self.place.key, **vars(self.place)}
        return told


@dataclass(frozen=True, slots=True)
class Update:
    news: dict[Reader, News]
    ended: list[Reader]  # Their authority is gone, or the event that they were following is.


def catch_up(slug: str, readers: Sequence[Reader], *, check_all: bool = True) -> Update:
    """Move the readers to the present, in a fixed number of queries however many they are.

    Without `check_all`, only those who have news are checked for their authority.
    """
    with consistent_read():
        tournament = event_at(slug)
        if tournament is None:
            return Update({}, list(readers))
        behind = [reader for reader in readers if reader.position.revision < tournament.revision]
        if not behind:
            return Update({}, list(_ended(tournament, readers)))
        missed = _Missed(tournament, behind)
    moved = {reader: place for reader in behind if (place := missed.new_place(reader))}
    concerned = [reader for reader in behind if reader in moved or missed.concerns(reader)]
    ended = _ended(tournament, readers if check_all else concerned)
    told = [reader for reader in concerned if reader not in ended]
    crowds = Counter(_crowd(reader.ticket) for reader in told)
    for reader in behind:
        reader.position = missed.position
    for reader, place in moved.items():
        reader.place = place.key
    news = {
        reader: News(tournament.revision, crowds[_crowd(reader.ticket)] / PAGES_PER_SECOND, moved.get(reader))
        for reader in told
    }
    return Update(news, list(ended))


def _crowd(ticket: Ticket) -> tuple[bool, bool, bool]:
    """Paced apart, so that neither staff nor a projector waits behind a room of phones."""
    return ticket.account is None, ticket.player is None, ticket.personal


def _ended(tournament: Tournament, readers: Sequence[Reader]) -> set[Reader]:
    tickets = [reader.ticket for reader in readers]
    accounts = {None, tournament.owner_id}
    if any(ticket.account not in accounts for ticket in tickets):
        accounts.update(tournament.staff.values_list("account", flat=True))
    held = Credential.objects.filter(tournament=tournament)
    if len(tickets) < MANY_READERS:
        held = held.filter(pk__in=[ticket.credential for ticket in tickets if ticket.credential])
    credentials = {(None, None), *held.values_list("pk", "player")}
    return {
        reader
        for reader in readers
        if reader.ticket.account not in accounts
        or (reader.ticket.credential, reader.ticket.player) not in credentials
        or reader.position.revision > tournament.revision  # An older copy of the event was restored.
        # A staff page's forms lie outside the part that is redrawn, so it has to load afresh.
        or (reader.ticket.account and reader.ticket.read_only != tournament.is_read_only)
    }


def _places(round_: Round | None, readers: Collection[Reader]) -> dict[str, dict[int, Place]]:
    """By language, then by player."""
    speakers = defaultdict(set)
    for ticket in (reader.ticket for reader in readers):
        if ticket.personal and ticket.player:
            speakers[ticket.language].add(ticket.player)
    places = {}
    for language, players in speakers.items():
        with translation.override(language):
            places[language] = places_in(round_, players)
    return places


def _tables_of(round_: Round, players: Collection[int]) -> Iterable[list[int]]:
    """Return the ids of everyone at each table where one of these players sits."""
    seats = round_.seats.all()
    if len(players) < MANY_READERS:
        seats = seats.filter(pod__in=seats.filter(player__in=players).values("pod"))
    tables = defaultdict(list)
    for pod, player in seats.values_list("pod", "player"):
        tables[pod].append(player)
    return tables.values()


class _Missed:
    """The history since the reader who is furthest behind."""

    def __init__(self, tournament: Tournament, readers: Collection[Reader]) -> None:
        start = min(reader.position.change for reader in readers)
        changes = tournament.changes.filter(pk__gt=start)
        rows = list(changes.order_by("pk").values_list("pk", "action", "round_number"))
        self.ids = [pk for pk, _, _ in rows]
        self.position = Position(tournament.revision, self.ids[-1] if rows else start)

        round_ = current_round(tournament) if rows else None
        # A round that was imported half seated shares its number with the draft that replaces it.
        published = round_.number - round_.unfilled if round_ else 0
        shown = {
            pk: action
            for pk, action, number in rows
            if action not in _STAFF_ONLY and ((number or 0) <= published or action in _WITHDRAWALS)
        }
        named = defaultdict(list)
        links = Change.players.through.objects.filter(change__in=changes)
        for pk, player in links.values_list("change", "player") if shown else ():
            named[pk].append(player)

        self.shows_winners = tournament.finished  # Then every player's own page is a public one too.
        # The latest change for each audience.
        self.for_public = max((pk for pk in shown if shown[pk] not in _PRIVATE), default=0)
        unnamed = (pk for pk in shown if pk not in named)
        self.for_everyone = max((pk for pk in unnamed if shown[pk] not in _NOT_PERSONAL), default=0)
        self.for_player = {player: pk for pk in shown for player in named.get(pk, ())}

        # Moving one player changes the opponents of others, whom the history does not name.
        self.places = _places(round_, readers) if set(shown.values()) - _KEEP_SEATS else {}
        if any(reader.ticket.personal for reader in readers):
            self._add_bystanders(tournament, round_, shown, {pk: action for pk, action, _ in rows})

    def _add_bystanders(
        self, tournament: Tournament, round_: Round | None, shown: dict[int, str], actions: dict[int, str]
    ) -> None:
        """Add the players whose own page shows something of a change that does not name them."""
        wider = [pk for pk in shown if pk > self.for_everyone and shown[pk] not in _KEEP_SEATS | _PRIVATE]
        if wider:
            # A namesake's arrival changes what a player is called.
            for pk, steps in tournament.changes.filter(pk__in=wider).values_list("pk", "rows"):
                self._add((step["pk"] for step in steps if step["model"] == "player"), pk)
            # A place in line depends on everyone else's.
            waitlisted = tournament.players.filter(status=Player.Status.WAITLISTED)
            self._add(waitlisted.values_list("pk", flat=True), max(wider))
            # Players see their opponents' decks and penalties.
            for seated in _tables_of(round_, self.for_player) if round_ else ():
                self._add(seated, max(self.for_player.get(player, 0) for player in seated))
        if round_ and (left := max((pk for pk in actions if actions[pk] in _STAFF_LEAVING), default=0)):
            waiting = round_.seats.filter(pod__call__isnull=False, pod__call__judge=None)
            self._add(waiting.values_list("player", flat=True), left)

    def _add(self, players: Iterable[int], change: int) -> None:
        for player in players:
            self.for_player[player] = max(change, self.for_player.get(player, 0))

    def new_place(self, reader: Reader) -> Place | None:
        ticket = reader.ticket
        place = self.places.get(ticket.language, {}).get(ticket.player or 0) if ticket.personal else None
        return place if place and place.key != reader.place else None

    def concerns(self, reader: Reader) -> bool:
        ticket, seen = reader.ticket, reader.position
        if ticket.account:
            return True
        own = max(self.for_everyone, self.for_player.get(ticket.player or 0, 0))
        if ticket.personal and (own > seen.change or not self.shows_winners):
            return own > seen.change
        # Each change takes one revision. Any more are standings or odds that were stored.
        changes = len(self.ids) - bisect_right(self.ids, seen.change)
        return self.for_public > seen.change or self.position.revision - seen.revision > changes
