"""Game records at a table: what one would report, and who may see those that are stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from interchange.mtgr.matches import RecordedMatch, games_to_win, read_matches
from interchange.mtgr.report import first_player, match_for_table
from interchange.mtgr.rounds import round_parts
from interchange.mtgr.syntax import decoded
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold, identity
from rulebook.rulesets import RULESETS, ruleset_for
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.core.visibility import Viewer
from tournaments.models import GameRecord, Player, Pod
from tournaments.results.queries.games import Games, same_games
from tournaments.results.queries.tables import Table, load_tables
from tournaments.results.queries.tables import table_at as table_at

MAX_RECORD_BYTES = 2 * 2**20


def takes_records(table: Table) -> bool:
    ruleset = RULESETS.get(table.config.ruleset)
    return bool(ruleset and ruleset.takes_records) and len(table.seats) == 2 and not table.round.unfilled


def record_text(data: bytes) -> str:
    return decoded(data, MAX_RECORD_BYTES)


@dataclass(frozen=True)
class Reading:
    """A recorded match, with one way of saying who is who."""

    table: Table
    match: RecordedMatch
    uids: Mapping[str, str]  # By the names in the record.

    @property
    def player1(self) -> str:
        return self.uids[self.match.players[0]]

    @property
    def people(self) -> list[tuple[str, Player]]:
        return [(name, self.table.players[self.uids[name]]) for name in self.match.players]

    @cached_property
    def games(self) -> Games:
        """The match's games, or none while it is unfinished."""
        seated = {name: uid for uid in self.table.players for name in self.uids if self.uids[name] == uid}
        return self.match.games(seated, games_to_win(self.table.match.params))

    @property
    def summary(self) -> str:
        return self.table.describe(self.games)

    @property
    def differs(self) -> bool:
        """Whether these games differ from a result that the table has."""
        return bool(self.games and self.table.result) and not same_games(self.table.games, self.games)


@dataclass(frozen=True)
class Preview:
    table: Table
    match: RecordedMatch
    text: str  # What would be stored.
    likely: str | None  # Who Player1 seems to be.
    is_sure: bool

    @cached_property
    def readings(self) -> list[Reading]:
        first, second = self.table.players
        return [
            Reading(self.table, self.match, dict(zip(self.match.players, order, strict=True)))
            for order in ((first, second), (second, first))
        ]

    @property
    def certain(self) -> Reading | None:
        return self.reading(None) if self.is_sure else None

    def reading(self, player1: str | None) -> Reading:
        chosen = player1 or (self.likely if self.is_sure else None)
        for reading in self.readings:
            if reading.player1 == chosen:
                return reading
        raise RuleError(
            "who_is_who",
            gettext_noop(
                "The record names “%(first)s” and “%(second)s”. Say who at this table is “%(first)s”."
            ),
            first=self.match.players[0],
            second=self.match.players[1],
        )

    @cached_property
    def warnings(self) -> list[Message]:
        return [Message(template, params) for template, params in self._warnings()]

    def _warnings(self) -> Iterator[tuple[str, dict[str, object]]]:
        match, table = self.match, self.table
        if round_parts(match.round)[:1] not in ((), (table.round.number,)):
            yield (
                gettext_noop("The record is of round %(theirs)s, and this is round %(ours)s."),
                {"theirs": match.round, "ours": table.round.number},
            )
        seen = {identity(name) for player in table.players.values() for name in _names_of(player)}
        for name in match.players:
            alike = table.round.seats.filter(player__search_name=fold(name))
            if (
                identity(name)
                in set(map(identity, alike.values_list("player__display_name", flat=True))) - seen
            ):
                yield (
                    gettext_noop("“%(name)s” is playing at another table. Is it the right file?"),
                    {"name": name},
                )
        needed = games_to_win(table.match.params)
        if match.open_game:
            yield (
                gettext_noop("Game %(number)s is unfinished or missing, so only the other games count.")
                if self.readings[0].games
                else gettext_noop("Game %(number)s is unfinished or missing, so the record gives no result."),
                {"number": match.open_game},
            )
        elif max(match.wins) < needed:
            yield (
                gettext_noop("Nobody reached the games to win (%(needed)s). Check that no game is left out."),
                {"needed": needed},
            )


def _names_of(player: Player) -> tuple[str, str]:
    return player.name, player.display_name


def preview(table: Table, text: str) -> Preview:
    """Parse a record for a table, and refuse one that cannot be its report. Nothing is stored."""
    if not takes_records(table):
        raise RuleError(
            "no_records", gettext_noop("This table takes no game records. Report its result instead.")
        )
    seated = {uid: _names_of(player) for uid, player in table.players.items()}
    match, kept = match_for_table(text, seated, table.round.number)
    found = Preview(table, match, kept, *first_player(match, seated))
    if games := found.readings[0].games:
        ruleset_for(table.config).check_report(table.match, games)
    return found


def require_seat(table: Table, player: Player | None) -> Player:
    if player is None or player.uid not in table.players:
        raise ForbiddenError("not_your_table", gettext_noop("Only its players and staff can report a table."))
    return player


@dataclass(frozen=True)
class Kept:
    row: GameRecord
    table: Table

    @property
    def author(self) -> Player | None:
        return self.table.players.get(self.row.author)

    @cached_property
    def reading(self) -> Reading | None:
        """The parsed match, or None for a record that came in a log and cannot be read."""
        try:
            match = read_matches(self.row.text)[0]
        except RuleError:
            return None
        is_named = set(match.players) == self.row.players.keys() and takes_records(self.table)
        return Reading(self.table, match, self.row.players) if is_named else None


def _is_visible(viewer: Viewer, table: Table, row: GameRecord) -> bool:
    """Return whether the viewer may see a record.

    It shows both decks and the result, but tells its author nothing new.
    """
    if set(row.players.values()) != table.players.keys():
        return False  # Others sat here when it was handed in.
    if viewer.player and viewer.player.uid == row.author:
        return True
    players = table.players.values()
    return all(map(viewer.sees_decklist, players)) and (
        viewer.player in players or viewer.sees_results(table.round)
    )


def kept_at(viewer: Viewer, table: Table) -> list[Kept]:
    rows = table.pod.records.defer("text").order_by("pk")
    return [Kept(row, table) for row in rows if _is_visible(viewer, table, row)]


def kept_of(viewer: Viewer, player: Player) -> list[Kept]:
    """Return the stored records that the viewer may see, at all of the player's tables."""
    rows = list(
        GameRecord.objects.filter(pod__seats__player=player)
        .defer("text")
        .order_by("pod__round__number", "pk")
    )
    if not rows:
        return []
    pods = Pod.objects.filter(pk__in=[row.pod_id for row in rows], round__draft=False).select_related("round")
    tables = {t.pod.pk: t for t in load_tables(viewer.tournament.config, pods.defer("round__inputs"))}
    kept = (Kept(row, tables[row.pod_id]) for row in rows if row.pod_id in tables)
    return [each for each in kept if _is_visible(viewer, each.table, each.row)]


def find_kept(viewer: Viewer, table: Table, record_id: int) -> Kept:
    for kept in kept_at(viewer, table):
        if kept.row.pk == record_id:
            return kept
    raise MissingError("no_such_record", gettext_noop("This table has no such record that you may see."))
