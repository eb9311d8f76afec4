"""Where a cut on a fixed bracket stands, read from who met and who won.

A game that the bracket did not plan takes the place of the planned one that best explains the whole cut, and
its players trade places with those who were expected. Only then do table numbers count, since some programs
give a game's number there and others have their own.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from rulebook.brackets import Bracket, Fixture, Origin, Source
from rulebook.schedule import bracket_for
from rulebook.snapshot import Pod, Round, Tournament

MOST_READINGS = 16  # Of a cut that departs from its bracket, kept side by side.
MOST_GAMES_TRIED = 8
LARGEST_COMMON = 16  # Up to this size, other programs' brackets are known to be ours.


class Played(NamedTuple):
    players: tuple[str, ...]
    winner: str | None  # None while it is being played, or if nobody played it.
    number: int  # Of its round.
    pod: Pod | None = None


class Exit(NamedTuple):
    number: int  # Of the round.
    depth: int  # In the bracket.


@dataclass
class Cut:
    bracket: Bracket
    seeds: tuple[str, ...]
    places: dict[Source, str | None]  # Those that are known. None is a place that nobody will take.
    played: dict[int, Played] = field(default_factory=dict)  # By game number.
    exits: dict[str, Exit] = field(default_factory=dict)
    misfits: int = 0  # Players seated where the bracket did not expect them.
    odd_rounds: frozenset[int] = frozenset()  # In which that happened.

    @property
    def due(self) -> list[Fixture]:
        """The games that have not begun and whose players are known."""
        return [
            fixture
            for fixture in self.bracket.games
            if fixture.number not in self.played and all(source in self.places for source in fixture.sources)
        ]

    def expected(self, fixture: Fixture) -> tuple[str, ...]:
        """As far as they are known, the better seed first."""
        return tuple(sorted(filter(None, map(self.places.get, fixture.sources)), key=self.seeds.index))

    @property
    def survivors(self) -> tuple[str, ...]:
        placed = set(self.places.values())
        return tuple(uid for uid in self.seeds if uid in placed and uid not in self.exits)

    def claim_to_win(self, uid: str) -> tuple[int, int, bool]:
        """Orders those still in a cut that is ended early, lowest first: by losses, then by the next game."""
        losses = sum(uid in game.players and game.winner not in (None, uid) for game in self.played.values())
        for fixture in self.bracket.fixtures:
            game = self.played.get(fixture.number)
            for source in fixture.sources:
                if self.places.get(source) == uid and not (game and game.winner):
                    # Only in the second final has the one who comes from a win beaten the other.
                    better = Origin.WINNER if fixture == self.bracket.second_final else Origin.LOSER
                    return losses, -fixture.depth, source.origin is not better
        return losses, 0, False

    def copy(self) -> "Cut":
        return replace(self, places=dict(self.places), played=dict(self.played), exits=dict(self.exits))

    def seat(self, fixture: Fixture, players: Sequence[str], number: int) -> None:
        """Put these players in the game's places. Whoever was there takes the place that they leave."""
        strangers = [uid for uid in players if uid not in self.expected(fixture)]
        vacated = [source for source in fixture.sources if self.places[source] not in players]
        waiting = [s for f in self.bracket.games if f.number not in self.played for s in f.sources]
        for uid, source in zip(strangers, vacated, strict=False):
            displaced = self.places[source]
            if home := next((place for place in waiting if self.places.get(place) == uid), None):
                self.places[home] = displaced
            elif displaced:
                self.exits[displaced] = Exit(number, fixture.depth)
            self.places[source] = uid
            self.exits.pop(uid, None)
            self.misfits += 1
            self.odd_rounds |= {number}
        if strangers and (third := self.bracket.third_place) and fixture.depth == third.depth:
            self._count_as_semifinal_losers(third)

    def _count_as_semifinal_losers(self, third: Fixture) -> None:
        """After places were traded between the final and the match for third place."""
        for source in self.bracket.fixtures[-1].sources:
            if self.bracket.fixtures[-1].number not in self.played:
                self.exits.pop(self.places.get(source) or "", None)
        for source in third.sources:
            if uid := self.places.get(source):
                self.exits[uid] = Exit(self.played[source.number].number, third.depth - 1)

    @property
    def for_third(self) -> Played | None:
        """The match for third place, once its round has begun."""
        return self.played.get(self.bracket.third_place.number) if self.bracket.third_place else None

    def decide(
        self, fixture: Fixture, winner: str | None, number: int, pod: Pod | None, gone: Collection[str] = ()
    ) -> None:
        players = self.expected(fixture)
        self.played[fixture.number] = Played(pod.players if pod else players, winner, number, pod)
        if (pod and not winner) or fixture == self.bracket.third_place:
            return
        loser = next((uid for uid in players if uid != winner), None)
        is_out = self.bracket.knocks_out(fixture)
        if self.bracket.second_final and fixture == self.bracket.fixtures[-2]:
            is_out = loser is None or loser in gone or winner == self.places[fixture.sources[0]]
        self.places[Source(Origin.WINNER, fixture.number)] = winner
        if not is_out or self._leads_to_third(fixture):
            self.places[Source(Origin.LOSER, fixture.number)] = loser
        if is_out and loser:
            self.exits[loser] = Exit(number, fixture.depth)

    def knock_out_both(self, fixture: Fixture, number: int, pod: Pod | None) -> None:
        players = self.expected(fixture)
        self.played[fixture.number] = Played(pod.players if pod else players, None, number, pod)
        if fixture == self.bracket.third_place:
            return
        self.places[Source(Origin.WINNER, fixture.number)] = None
        if self._leads_to_third(fixture):
            self.places[Source(Origin.LOSER, fixture.number)] = None
        self.exits |= dict.fromkeys(players, Exit(number, fixture.depth))

    def _leads_to_third(self, fixture: Fixture) -> bool:
        third = self.bracket.third_place
        return third is not None and Source(Origin.LOSER, fixture.number) in third.sources

    def is_decisive(self, fixture: Fixture) -> bool:
        """Whether a loss there can be the end."""
        return self.bracket.knocks_out(fixture) or fixture in self.bracket.fixtures[-2:]

    def walk_over(
        self, fixture: Fixture, absent: Collection[str], gone: Collection[str], number: int
    ) -> None:
        """Someone who has left still loses their way out, so that they keep the place they had earned."""
        winner = min(self.expected(fixture), key=absent.__contains__, default=None)
        self.decide(fixture, winner, number, None, gone)

    def skip_deserted(self, gone: Collection[str], number: int) -> None:
        """No round is held for games that have nobody to play or to be given a bye."""
        while (due := self.due) and not any(self.turnout(fixture, gone) for fixture in due):
            for fixture in due:
                if fixture == self.bracket.third_place:
                    self.settle_third(fixture, gone, number)
                else:
                    self.walk_over(fixture, gone, gone, number)

    def turnout(self, fixture: Fixture, gone: Collection[str]) -> tuple[str, ...]:
        """Who is there to play. Third place gives no bye, which beside the final would look like a win."""
        present = tuple(uid for uid in self.expected(fixture) if uid not in gone)
        return () if fixture == self.bracket.third_place and len(present) < 2 else present

    def settle_third(self, third: Fixture, absent: Collection[str], number: int) -> None:
        """With no match, it goes to the one who was there for it. If both were, or neither, seeds decide."""
        present = [uid for uid in self.expected(third) if uid not in absent]
        self.decide(third, present[0] if len(present) == 1 else None, number, None)


def cut_of(tournament: Tournament, swiss_order: Iterable[str]) -> Cut | None:
    """None unless the event's cut follows a fixed bracket. Before it begins, as it would be made now."""
    seeds = _seeds(tournament, swiss_order)
    bracket = bracket_for(tournament.config, len(seeds))
    if bracket is None:
        return None
    cut = _read(tournament, bracket, seeds, by_number=False)
    if not cut.misfits:
        return cut
    if bracket.size > LARGEST_COMMON and all(round_.seed is None for round_ in tournament.playoff_rounds):
        return None  # Another program paired it, on a tree of its own.
    return min(_read(tournament, bracket, seeds, by_number=True), cut, key=lambda each: len(each.odd_rounds))


def _read(tournament: Tournament, bracket: Bracket, seeds: tuple[str, ...], *, by_number: bool) -> Cut:
    opening = (source for source in bracket.sources if source.origin is Origin.SEED)
    places = {source: (*seeds[source.number - 1 :], None)[0] for source in opening}
    readings = [Cut(bracket, seeds, places)]
    rounds = tournament.playoff_rounds
    left = tournament.players_by_uid.keys() - {player.uid for player in tournament.active_players}
    for index, round_ in enumerate(rounds):
        gone = left.union(round_.dropped).difference(*(later.outcomes for later in rounds[index:]))
        readings = _after(readings, round_, gone, round_ is rounds[-1], by_number)
    if rounds:
        readings[0].skip_deserted(left, rounds[-1].number)
    return readings[0]


def _seeds(tournament: Tournament, swiss_order: Iterable[str]) -> tuple[str, ...]:
    rounds = tournament.playoff_rounds
    seen = dict.fromkeys(uid for round_ in rounds for uid in round_.outcomes)
    order = dict.fromkeys([*tournament.seeds, *swiss_order, *seen])
    chosen = {*tournament.seeds, *seen}
    if not tournament.seeds:
        # A file need not name its seeds, and the best of them may not have played yet.
        active = {player.uid for player in tournament.active_players}.difference(seen)
        if rounds:
            below = takewhile(lambda uid: uid not in seen, reversed(order))
            active -= {*rounds[0].dropped, *rounds[0].disabled, *below}
        chosen.update(
            [uid for uid in order if uid in active][: max(0, tournament.config.top_cut - len(seen))]
        )
    return tuple(uid for uid in order if uid in chosen)


def _after(readings: list[Cut], round_: Round, gone: set[str], is_last: bool, by_number: bool) -> list[Cut]:
    for cut in readings:
        cut.skip_deserted(gone, round_.number)
    branches = [(cut, cut.due) for cut in readings]
    for pod in sorted((pod for pod in round_.pods if len(pod.players) == 2), key=lambda pod: pod.table):
        winners = _winners(round_, pod, readings[0].seeds, is_last)
        branches = [
            branch
            for cut, due in branches
            for branch in _with_game(cut, due, round_, pod, winners, by_number)
        ]
        branches = sorted(branches, key=lambda branch: branch[0].misfits)[:MOST_READINGS]
    for cut, due in branches:
        for fixture in due:
            players = cut.expected(fixture)
            absent = gone | round_.forfeits
            if any(uid in round_.byes for uid in players):
                absent |= set(players).difference(round_.byes)
            if fixture == cut.bracket.third_place:
                # As it stood in that round, so that going home afterwards costs nobody the place.
                cut.settle_third(
                    fixture, (absent - gone).union(round_.dropped, round_.forfeits), round_.number
                )
            elif len(players) == 2 and round_.forfeits.issuperset(players) and cut.is_decisive(fixture):
                cut.knock_out_both(fixture, round_.number, None)
            elif len(set(players) - absent) < 2:
                cut.walk_over(fixture, absent, gone, round_.number)
    return [cut for cut, _ in branches]


def _winners(round_: Round, pod: Pod, seeds: Sequence[str], is_last: bool) -> Sequence[str | None]:
    """Who may have won. A tie goes to the better seed; for a result never entered, later rounds tell."""
    standing = [uid for uid in pod.players if uid not in round_.forfeits]
    if len(standing) == 2 and not pod.result:
        return [None] if is_last else sorted(standing, key=seeds.index)
    level = [uid for uid in standing if uid in pod.result] or standing or pod.players
    return [min(level, key=seeds.index)]


def _likely(cut: Cut, due: list[Fixture], pod: Pod) -> list[Fixture]:
    """The games that an unplanned one may stand for. In a large round, only those of its own players."""
    if len(due) <= MOST_GAMES_TRIED:
        return due
    return [fixture for fixture in due if not set(pod.players).isdisjoint(cut.expected(fixture))] or due[:1]


def _with_game(
    cut: Cut, due: list[Fixture], round_: Round, pod: Pod, winners: Sequence[str | None], by_number: bool
) -> Iterator[tuple[Cut, list[Fixture]]]:
    """Each way to fit a game into the bracket, with the games that are still due in its round."""
    if not due:
        cut.misfits += len(pod.players)
        cut.odd_rounds |= {round_.number}
        yield cut, due
    planned = [fixture for fixture in due if set(cut.expected(fixture)) == set(pod.players)]
    numbered = [fixture for fixture in due if by_number and fixture.number == pod.table]
    for fixture in numbered or planned or _likely(cut, due, pod):
        seated, rest = cut.copy(), [other for other in due if other != fixture]
        seated.seat(fixture, pod.players, round_.number)
        if round_.forfeits.issuperset(pod.players) and cut.is_decisive(fixture):
            # The first reading, so it stands unless a later round shows that one of the two went on.
            reading = seated.copy()
            reading.knock_out_both(fixture, round_.number, pod)
            yield reading, rest
        for winner in winners:
            reading = seated.copy()
            reading.decide(fixture, winner, round_.number, pod)
            yield reading, rest
