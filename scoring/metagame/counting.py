"""From an event's snapshot to its counts. Only games that were played out are evidence."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from rulebook.divisions import by_division
from rulebook.names import identity
from rulebook.rulesets import RULESETS
from rulebook.seat_matches import by_seat
from rulebook.snapshot import PenaltyKind, Player, Pod, Round, Status, Tournament
from scoring.metagame.counts import UNKNOWN, Counts, DeckCounts, SeatCounts
from scoring.metagame.names import Decks, sides_of

_FORFEITS = (PenaltyKind.LOSS, PenaltyKind.NO_SHOW, PenaltyKind.DISQUALIFICATION)


class _Deck(NamedTuple):
    side: int
    key: str


class _Contest(NamedTuple):
    """A match, a pod's game, a seat's match in trios, or one game where there are sides."""

    rivals: Sequence[Sequence[tuple[str, int]]]  # Each is its people's UIDs, with the side that they played.
    winner: int | None  # An index into those.


def count_event(event: Tournament, decks: Decks) -> Counts:
    """`decks` says what everyone played."""
    sides = {side: DeckCounts() for side in sides_of(event.config)}
    _count_decks(list(sides.values()), event, decks)
    return Counts(sides, _count_seats(event))


def _count_decks(sides: Sequence[DeckCounts], event: Tournament, decks: Decks) -> None:
    took_part = {uid for round_ in event.rounds for uid in round_.outcomes if uid not in round_.forfeits}
    could_make_cut, made_cut = _cut(event)
    played: dict[tuple[str, int], _Deck] = {}
    for player in event.players:
        if player.uid not in took_part and (player.status is not Status.ACTIVE or event.finished):
            continue
        for uid in _people(player):
            for side, counts in enumerate(sides):
                name = decks[uid][side] if uid in decks else UNKNOWN
                key = identity(name)
                played[uid, side] = _Deck(side, key)
                counts.entries[key] += 1
                counts.spellings[key, name] += 1
                if player.uid in could_make_cut:
                    counts.could_make_cut[key] += 1
                    counts.made_cut[key] += player.uid in made_cut
    for contest in _contests(event):
        rivals = [sorted(played[person] for person in people) for people in contest.rivals]
        is_mirror = all(rival == rivals[0] for rival in rivals)
        if not is_mirror:
            _count_results(sides, rivals, contest.winner)
            _count_matchups(sides, rivals, contest.winner)


def _count_seats(event: Tournament) -> SeatCounts:
    """Wins by seat in pods of three or more. The playoff is left out, since its seats go by standing."""
    counts = SeatCounts()
    for round_ in event.swiss_rounds:
        for pod in filter(_was_played, round_.pods):
            if len(pod.players) > 2 and pod.decided and round_.forfeits.isdisjoint(pod.players):
                winner = _winner(pod.players, pod.result)
                counts.wins[len(pod.players), 0 if winner is None else winner + 1] += 1
    return counts


def _people(player: Player) -> list[str]:
    return [member.uid for member in player.members] or [player.uid]


def _cut(event: Tournament) -> tuple[set[str], set[str]]:
    """The players whose division has begun a cut, and those of them who are in it."""
    could: set[str] = set()
    made: set[str] = set()
    for view in by_division(event).values():
        if view.swiss_rounds and view.playoff_rounds:
            could.update(player.uid for player in view.own_players)
            made.update(view.seeds, *(round_.outcomes for round_ in view.playoff_rounds))
    return could, made


def _was_played(pod: Pod) -> bool:
    return not (pod.walkover or pod.intentional_draw)


def _winner(players: Sequence[str], named: Sequence[str]) -> int | None:
    return players.index(named[0]) if len(named) == 1 else None


def _contests(event: Tournament) -> Iterator[_Contest]:
    ruleset, entries = RULESETS.get(event.config.ruleset), event.players_by_uid
    for round_ in event.rounds:
        for pod in filter(_was_played, round_.pods):
            players = [uid for uid in pod.players if uid not in round_.forfeits]
            named = [uid for uid in pod.result if uid in players]
            if len(players) < 2:
                continue
            if ruleset and ruleset.side_details:
                yield from _sided_games(pod, ruleset.seats_are_sides(event.config, round_.stage), round_)
            elif ruleset and ruleset.seat_ruleset and any(entries[uid].members for uid in players):
                yield from _seat_matches(pod, [entries[uid] for uid in players], round_)
            elif named or pod.double_loss:
                rivals = [[(person, 0) for person in _people(entries[uid])] for uid in players]
                yield _Contest(rivals, _winner(players, named))


def _sided_games(pod: Pod, seats_are_sides: bool, round_: Round) -> Iterator[_Contest]:
    """The games whose sides are known. In the cut a seat does not tell, since the higher seed may choose."""
    ended_alike = len(pod.games) == 2 and pod.games[0].winners == pod.games[1].winners
    by_seats = ended_alike or (seats_are_sides and round_.is_swiss)
    is_stated = all(game.first_side for game in pod.games)
    for game, seated in zip(pod.games, pod.players, strict=False):
        if first := seated if by_seats and not is_stated else game.first_side:
            players = [first, *(uid for uid in pod.players if uid != first)]
            yield _Contest(
                [[(uid, side)] for side, uid in enumerate(players)], _winner(players, game.winners)
            )


def _seat_matches(pod: Pod, teams: Sequence[Player], round_: Round) -> Iterator[_Contest]:
    """Seat against seat. A result for the team alone says nothing about any deck."""
    absent = {
        penalty.member_uid
        for team in teams
        for penalty in team.penalties
        if penalty.kind in _FORFEITS and penalty.round_number == round_.number
    }
    for game in pod.games if by_seat(pod.games) else ():
        people = [member.uid for team in teams for member in team.members if member.seat == game.team_seat]
        if len(people) == 2 and absent.isdisjoint(people):
            yield _Contest([[(uid, 0)] for uid in people], _winner(pod.players, game.winners))


def _count_results(
    sides: Sequence[DeckCounts], rivals: Sequence[Collection[_Deck]], winner: int | None
) -> None:
    for index, rival in enumerate(rivals):
        for side, key in rival:
            if winner is None:
                sides[side].draws[key] += 1
            else:
                sides[side].decided[key, len(rivals)] += 1
                sides[side].wins[key] += index == winner


def _count_matchups(
    sides: Sequence[DeckCounts], rivals: Sequence[Collection[_Deck]], winner: int | None
) -> None:
    """Count a table once for two decks that faced each other in equal numbers, and so had equal chances."""
    seats = Counter(deck for rival in rivals for deck in rival if deck.key != UNKNOWN)
    if len(seats) < 2:
        return
    partners = {pair for rival in rivals for pair in permutations(rival, 2)}
    for deck, other in permutations(seats, 2):
        if seats[deck] != seats[other] or (deck, other) in partners:
            continue
        if winner is None:
            sides[deck.side].draws_against[deck.key, other.key] += 1
        elif deck in rivals[winner]:
            sides[deck.side].wins_against[deck.key, other.key] += 1
            sides[other.side].losses_against[other.key, deck.key] += 1
