"""Which pages a stretch of an event's history, or a change to a season, concerns."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils import translation

from tournaments.announcements.queries import Banner, current_announcement
from tournaments.core.actions import Action, Audience, Scope, Trait
from tournaments.core.change_feed import Entry, changes_since
from tournaments.core.loading import consistent_read
from tournaments.core.lookups import current_round, event_at
from tournaments.groups.queries.charts import chart_ahead
from tournaments.live.authority import without_authority
from tournaments.live.places import MANY_READERS, Place, places_in
from tournaments.live.readers import SEASON_PREFIX, Reader, Ticket, season_slug
from tournaments.models import GroupSeat, Player, Round, Season, Tournament
from tournaments.rounds.queries.progress import current_seats
from tournaments.schedules.queries import scheduled_phases

# How fast the pages that are told together may come back for their new content.
PAGES_PER_SECOND = 80

_CAN_RESEAT = (Scope.ENTRY, Scope.EVENT)


@dataclass(frozen=True, slots=True)
class News:
    revision: int
    spread: float  # The page fetches its content at a random moment within this many seconds.
    place: Place | None = None  # Only if it is not the one that the page shows.
    banner: Banner | None = None  # Only if the current announcement may have changed.
    banner_only: bool = False  # Nothing else has, so the page need fetch nothing.

    def to_json(self) -> dict[str, Any]:
        told: dict[str, Any] = {"revision": self.revision, "spread": self.spread}
        if self.place:
            told["place"] = {"key": self.place.key, **vars(self.place)}
        if self.banner:
            told |= {"banner": self.banner.to_json(), "bannerOnly": self.banner_only}
        return told


@dataclass(frozen=True, slots=True)
class Update:
    news: dict[Reader, News]
    ended: list[Reader]  # Their authority is gone, or the event that they were following is.


def revisions_of(slugs: Collection[str]) -> dict[str, int]:
    """Return the revisions of the events and seasons that tickets name, in one query for each kind."""
    events = [slug for slug in slugs if not slug.startswith(SEASON_PREFIX)]
    revisions = dict(Tournament.objects.filter(slug__in=events).values_list("slug", "revision"))
    if seasons := [slug.removeprefix(SEASON_PREFIX) for slug in slugs if slug.startswith(SEASON_PREFIX)]:
        found = Season.objects.filter(slug__in=seasons, deleted=False).values_list("slug", "revision")
        revisions |= {season_slug(slug): revision for slug, revision in found}
    return revisions


def catch_up(slug: str, readers: Sequence[Reader], *, check_all: bool = True) -> Update:
    """Move the readers to the present, in a fixed number of queries however many they are.

    Without `check_all`, only those who have news are checked for their authority.
    """
    if slug.startswith(SEASON_PREFIX):
        return _catch_up_with_season(slug, readers)
    with consistent_read():
        tournament = event_at(slug)
        if tournament is None:
            return Update({}, list(readers))
        behind = [reader for reader in readers if reader.position < tournament.revision]
        if not behind:
            return Update({}, list(_ended(tournament, readers)))
        missed = _Missed(tournament, behind)
    moved = {reader: place for reader in behind if (place := missed.new_place(reader))}
    concerned = [reader for reader in behind if reader in moved or missed.concerns(reader)]
    banners = {reader: banner for reader in behind if (banner := missed.new_banner(reader))}
    ahead = [reader for reader in readers if reader.position > tournament.revision]
    ended = _ended(tournament, readers if check_all else [*concerned, *banners, *ahead])
    told = [reader for reader in concerned if reader not in ended]
    crowds = Counter(_crowd(reader.ticket) for reader in told)
    for reader in behind:
        reader.position = tournament.revision
    for reader, place in moved.items():
        reader.place = place.key
    news = {
        reader: News(tournament.revision, crowds[_crowd(reader.ticket)] / PAGES_PER_SECOND, moved.get(reader))
        for reader in told
    }
    alone = News(tournament.revision, 0, banner_only=True)
    news |= {r: replace(news.get(r, alone), banner=banner) for r, banner in banners.items() if r not in ended}
    return Update(news, list(ended))


def _catch_up_with_season(slug: str, readers: Sequence[Reader]) -> Update:
    """Tell every page that is behind. The news is only a revision, so it needs no authority."""
    revision = revisions_of([slug]).get(slug)
    if revision is None:
        return Update({}, list(readers))
    behind = [reader for reader in readers if reader.position < revision]
    for reader in behind:
        reader.position = revision
    restored = [reader for reader in readers if reader.position > revision]  # From an older backup.
    return Update(dict.fromkeys(behind, News(revision, len(behind) / PAGES_PER_SECOND)), restored)


def _crowd(ticket: Ticket) -> tuple[bool, bool, bool]:
    """Return the group that a page is paced with, so that staff and projectors don't wait behind phones."""
    return ticket.account is None, ticket.player is None, ticket.personal


def _ended(tournament: Tournament, readers: Sequence[Reader]) -> set[Reader]:
    """Return the readers whose stream must end."""
    return without_authority(readers) | {
        reader
        for reader in readers
        if reader.position > tournament.revision  # An older copy of the event was restored.
        # A staff page's forms lie outside the part that is rendered again, so it has to load afresh.
        or (reader.ticket.account and reader.ticket.read_only != tournament.is_read_only)
    }


def _places(round_: Round | None, readers: Collection[Reader]) -> dict[str, dict[int, Place]]:
    """Return the place of each reader's player, by language and then by player id."""
    speakers = defaultdict(set)
    for ticket in (reader.ticket for reader in readers if reader.follows_place):
        if ticket.player:
            speakers[ticket.language].add(ticket.player)
    places = {}
    for language, players in speakers.items():
        with translation.override(language):
            places[language] = places_in(round_, players)
    return places


def _banners(tournament: Tournament, readers: Collection[Reader]) -> dict[str, Banner]:
    """Return the current announcement in each reader's language."""
    current, banners = current_announcement(tournament), {}
    for language in {reader.ticket.language for reader in readers}:
        with translation.override(language):
            banners[language] = Banner.of(tournament, current)
    return banners


def _tables_of(round_: Round, players: Collection[int]) -> Iterable[list[int]]:
    """Return the ids of everyone at each table where one of these players sits."""
    seats = current_seats(round_)
    if len(players) < MANY_READERS:
        seats = seats.filter(pod__in=seats.filter(player__in=players).values("pod"))
    tables = defaultdict(list)
    for pod, player in seats.values_list("pod", "player"):
        tables[pod].append(player)
    return tables.values()


def _groups_of(tournament: Tournament, phase: int) -> Iterable[list[int]]:
    """Return the ids of everyone in each of the phase's groups."""
    groups = defaultdict(list)
    seats = GroupSeat.objects.filter(player__tournament=tournament, phase=phase)
    for group, player in seats.values_list("group", "player"):
        groups[group].append(player)
    return groups.values()


def _is_public_knowledge(entry: Entry, published: int) -> bool:
    """Return whether anyone but staff may hear of it. Only staff know of a draft."""
    is_published = (entry.round_number or 0) <= published or Trait.WITHDRAWS_ROUND in entry.action.traits
    return is_published and entry.action.audience is not Audience.STAFF


def _latest(entries: Iterable[Entry]) -> int:
    return max((entry.revision for entry in entries), default=0)


def _count_after(revisions: Sequence[int], seen: int) -> int:
    return len(revisions) - bisect_right(revisions, seen)


class _Missed:
    """For each audience, the revision of its latest change since the reader who is furthest behind."""

    def __init__(self, tournament: Tournament, readers: Collection[Reader]) -> None:
        entries = changes_since(tournament.pk, min(reader.position for reader in readers))
        if entries is None:  # Anything may have changed.
            entries = [Entry(tournament.revision, tournament.active_at, Action.UNKNOWN, None, None, ())]
        self.revision, self.revisions = tournament.revision, [entry.revision for entry in entries]
        round_ = current_round(tournament) if entries else None
        # A round that was imported half seated shares its number with the draft that replaces it.
        published = round_.number - round_.unfilled if round_ else 0
        shown = [entry for entry in entries if _is_public_knowledge(entry, published)]

        self.shows_winners = tournament.finished  # Then every player's own page is a public one too.
        self.shows_queue = tournament.queue_open  # Any change can move it, and so can time.
        self.for_public = _latest(e for e in shown if e.action.audience is not Audience.NAMED)
        self.for_everyone = _latest(e for e in shown if e.action.audience is Audience.ROOM and not e.players)
        self.for_player = {player: entry.revision for entry in shown for player in entry.players}

        announcing = [e for e in entries if Trait.CHANGES_BANNER in e.action.traits]
        self.for_banner = _latest(announcing) if tournament.announced_until else 0
        self.banners = _banners(tournament, readers) if self.for_banner else {}
        self.banner_revisions = [e.revision for e in announcing if e.action.scope is Scope.NOTHING]

        # Moving one player changes the opponents of others, whom the history does not name.
        reseating = [entry.revision for entry in shown if entry.action.scope in _CAN_RESEAT]
        self.places = _places(round_, readers) if reseating else {}
        if any(reader.ticket.personal for reader in readers):
            if wider := [revision for revision in reseating if revision > self.for_everyone]:
                self._add_bystanders(tournament, round_, wider)
            if round_ and (judge_left := _latest(e for e in entries if e.action.scope is Scope.CALLS)):
                waiting = current_seats(round_).filter(pod__call__isnull=False, pod__call__judge=None)
                self._add(waiting.values_list("player", flat=True), judge_left)

    def _add_bystanders(self, tournament: Tournament, round_: Round | None, revisions: list[int]) -> None:
        """Add the players whose own page shows something of a change that does not name them."""
        # A namesake's arrival changes what a player is called.
        chart = chart_ahead(tournament)
        for revision, steps in tournament.changes.filter(revision__in=revisions).values_list(
            "revision", "rows"
        ):
            self._add((step["pk"] for step in steps if step["model"] == "player"), revision)
            if any(step["model"] == "groupseat" for step in steps):
                self.for_everyone = max(self.for_everyone, revision)
        # Until their group's first round, players see who else is in it.
        for seated in _groups_of(tournament, chart.phase.number) if chart else ():
            self._add(seated, max(self.for_player.get(player, 0) for player in seated))
        if scheduled_phases(tournament):  # Anyone's coming or going can change everyone's next matches.
            self.for_everyone = max(self.for_everyone, *revisions)
        if round_ and not round_.format.has_rounds:  # A last game shows players who have moved on since.
            self.for_everyone = max(self.for_everyone, *revisions)
        # A place in line depends on everyone else's.
        waitlisted = tournament.players.filter(status=Player.Status.WAITLISTED)
        self._add(waitlisted.values_list("pk", flat=True), max(revisions))
        # Players see their opponents' decks and penalties.
        for seated in _tables_of(round_, self.for_player) if round_ else ():
            self._add(seated, max(self.for_player.get(player, 0) for player in seated))

    def _add(self, players: Iterable[int], revision: int) -> None:
        for player in players:
            self.for_player[player] = max(revision, self.for_player.get(player, 0))

    def new_place(self, reader: Reader) -> Place | None:
        ticket = reader.ticket
        place = self.places.get(ticket.language, {}).get(ticket.player or 0)
        return place if place and reader.follows_place and place.key != reader.place else None

    def new_banner(self, reader: Reader) -> Banner | None:
        return self.banners[reader.ticket.language] if self.for_banner > reader.position else None

    def concerns(self, reader: Reader) -> bool:
        ticket, seen = reader.ticket, reader.position
        if ticket.account:
            return True
        if self.shows_queue:
            return self.revision - seen > _count_after(self.banner_revisions, seen)
        own = max(self.for_everyone, self.for_player.get(ticket.player or 0, 0))
        if ticket.personal and (own > seen or not self.shows_winners):
            return own > seen
        # Each change takes one revision. Any more are standings or odds that were stored.
        return self.for_public > seen or self.revision - seen > _count_after(self.revisions, seen)
