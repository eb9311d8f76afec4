"""The hand-out list: what each entry has won, beside what it was handed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import scoring
from scoring.prizes.awards import Award, award_prizes
from scoring.prizes.finishers import Order, finishers
from scoring.prizes.table import ZERO, Unit
from tournaments.core.credentials import digest
from tournaments.core.event_cache import memoized
from tournaments.core.snapshot_cache import cached_snapshot
from tournaments.core.visibility import Viewer
from tournaments.models import Handout, Player, Tournament
from tournaments.prizes.amounts import Prize
from tournaments.prizes.queries.fees import entry_count
from tournaments.prizes.queries.tables import places_in_words, prize_in, table_of
from tournaments.standings.queries import computed

Awards = Mapping[str, Award]  # By the entry's UID, the best first.


def exact_orders(tournament: Tournament) -> Mapping[str, Order]:
    """Return each division's finishers by the results as they are. It may compute standings."""
    loaded = cached_snapshot(tournament)
    event = loaded.event
    if not event.rounds or event.config.scoring_logic not in scoring.SCORINGS:
        return {}
    return finishers(event, computed.exact_standings(loaded, tournament, len(event.rounds)))


def exact_awards(tournament: Tournament) -> Awards:
    """Return the awards by the results as they are. For commands and files: it may compute standings."""
    orders = exact_orders(tournament) if tournament.prize_table else {}
    return _awarded(tournament, orders) if orders else {}


def stored_awards(tournament: Tournament) -> Awards | None:
    """Return the awards by the stored standings, or None while those are stale. It never waits."""
    if not tournament.prize_table:
        return {}
    stored = computed.standings(tournament)
    if stored.stale:
        return None
    if (standings := stored.value) is None:
        return {}
    if (event := computed.snapshot_at(tournament, stored.revision)) is None:
        return None
    inputs = (stored.revision, tournament.revision, tournament.active_at)
    return memoized(tournament, "awards", inputs, lambda: _awarded(tournament, finishers(event, standings)))


def _awarded(tournament: Tournament, orders: Mapping[str, Order]) -> Awards:
    if (table := table_of(tournament)) is None:
        return {}
    pool = table.pool(entry_count(tournament), tournament.fee)
    return {award.finisher.uid: award for award in award_prizes(table, pool, orders)}


def _contents(prizes: Sequence[Prize]) -> dict[tuple[Unit, str] | str, Decimal]:
    """Return how much the prizes hold of each unit, and how many of each note."""
    found: dict[tuple[Unit, str] | str, Decimal] = defaultdict(Decimal)
    for prize in prizes:
        found[prize.unit, prize.item] += prize.amount
        found[prize.note] += bool(prize.note)
    return {kind: amount for kind, amount in found.items() if amount}


def _beyond(prizes: Sequence[Prize], others: Sequence[Prize]) -> list[Prize]:
    """Return what `prizes` hold and `others` do not."""
    less = _contents(others)
    return [
        Prize(note=kind) if isinstance(kind, str) else Prize(more, *kind)
        for kind, amount in _contents(prizes).items()
        if (more := amount - less.get(kind, 0)) > 0
    ]


def _key(prizes: Sequence[Prize]) -> str:
    return digest(repr([(f"{each.amount:.2f}", each.unit.value, each.item, each.note) for each in prizes]))[
        :12
    ]


@dataclass(frozen=True)
class Winner:
    """An entry that has won a prize, or was handed one."""

    player: Player
    award: Award | None
    due: Sequence[Prize]  # One, or none.
    given: Sequence[Prize]

    @cached_property
    def owed(self) -> list[Prize]:
        return _beyond(self.due, self.given)

    @cached_property
    def excess(self) -> list[Prize]:
        return _beyond(self.given, self.due)

    @property
    def is_settled(self) -> bool:
        return not (self.owed or self.excess)

    @property
    def seen(self) -> str:
        """What a button sends back to say what it showed as due, and after the dot as given."""
        return f"{_key(self.due)}.{_key(self.given)}"

    @property
    def place(self) -> str:
        return places_in_words(self.award.places) if self.award else ""

    @property
    def record(self) -> str:
        finisher = self.award and self.award.finisher
        return f"{finisher.wins}-{finisher.losses}-{finisher.draws}" if finisher else ""

    @property
    def division(self) -> str:
        return self.award.division if self.award else ""


def _winner(tournament: Tournament, player: Player, awards: Awards, rows: Sequence[Handout]) -> Winner:
    award, table = awards.get(player.uid), table_of(tournament)
    due = [prize_in(table, award.amount, award.note)] if award and table else []
    return Winner(player, award, due, [Prize(row.amount, Unit(row.unit), row.item, row.note) for row in rows])


def winner_for(tournament: Tournament, player: Player, awards: Awards) -> Winner:
    return _winner(tournament, player, awards, list(Handout.objects.given().filter(player=player)))


def own_prize(viewer: Viewer, player: Player) -> Winner | None:
    """Return what a player is told of their prize: none before the finish, or with standings hidden."""
    tournament = viewer.tournament
    if not (tournament.prize_table and tournament.finished and viewer.sees_standings):
        return None
    awards = stored_awards(tournament) or {}
    return winner_for(tournament, player, awards) if player.uid in awards else None


@dataclass(frozen=True)
class HandoutList:
    winners: list[Winner]  # The best first, and then those who were handed something and are due nothing.
    awarded: Prize | None  # In all. None without a table.
    pool: Prize | None

    @property
    def left_over(self) -> Decimal | None:
        """Negative where the prizes come to more than the pool."""
        return self.pool.amount - self.awarded.amount if self.pool and self.awarded else None

    @property
    def owed_count(self) -> int:
        return sum(bool(winner.owed) for winner in self.winners)

    @property
    def excess_count(self) -> int:
        return sum(bool(winner.excess) for winner in self.winners)


def handout_list(tournament: Tournament, awards: Awards) -> HandoutList:
    handed = defaultdict(list)
    for row in Handout.objects.given().filter(player__tournament=tournament).select_related("player"):
        handed[row.player.uid].append(row)
    uids = list(dict.fromkeys([*awards, *handed]))
    players = {player.uid: player for player in tournament.players.filter(uid__in=uids)}
    winners = [_winner(tournament, players[uid], awards, handed[uid]) for uid in uids if uid in players]
    if (table := table_of(tournament)) is None:
        return HandoutList(winners, None, None)
    awarded = prize_in(table, sum((award.amount for award in awards.values()), ZERO))
    pool = prize_in(table, table.pool(entry_count(tournament), tournament.fee))
    return HandoutList(winners, awarded, pool if table.has_pool else None)
