"""How playoff rounds reorder the Swiss standings.

A player's status plays no part: after the cut nobody is replaced and nobody beaten returns.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum

from rulebook.snapshot import Outcome, PenaltyKind, Pod, Round, Status, Tournament
from scoring.elimination import Cut, Exit, cut_of
from scoring.table_places import TablePlaces, ranks_by_place


class Finish(IntEnum):
    """How a playoff round went for a player, best first."""

    BYE = 0
    WON = 1
    BEST_PLACED = 2  # Of those left level at their table.
    STILL_IN = 3  # On a fixed bracket, where a loss need not be the end and some players wait.
    DREW = 4
    PLAYED = 5  # Lost, or still playing.
    NO_SHOW = 6
    THIRD = 7  # Took third place, in its match or for want of an opponent.
    FOURTH = 8
    ABSENT = 9

    @property
    def advances(self) -> bool:
        return self <= Finish.STILL_IN


def _no_shows(tournament: Tournament, round_: Round) -> set[str]:
    """Those who forfeited the round, unless the record shows that it was a penalty for something else."""
    found = set()
    for uid in round_.forfeits:
        penalties = tournament.players_by_uid[uid].penalties
        kinds = {penalty.kind for penalty in penalties if penalty.round_number == round_.number}
        if PenaltyKind.NO_SHOW in kinds or kinds <= {PenaltyKind.WARNING}:
            found.add(uid)
    return found


def _pod_finishes(round_: Round, pod: Pod, place: Mapping[str, int]) -> dict[str, Finish]:
    contenders = [uid for uid in pod.players if uid not in round_.forfeits]
    walkover = len(contenders) == 1 < len(pod.players)
    if not contenders or not (pod.result or walkover):
        return {}
    # If match losses void the whole result, the rest of the table are level.
    level = [uid for uid in contenders if uid in pod.result] or contenders
    if len(level) == 1:
        return {level[0]: Finish.WON}
    return dict.fromkeys(level, Finish.DREW) | {min(level, key=place.__getitem__): Finish.BEST_PLACED}


def _finishes(round_: Round, order: Sequence[str], no_shows: set[str], first: bool) -> dict[str, Finish]:
    # As in EDH_matchmaker: only in the first round do drawers pass losers, and there a loser does not
    # pass a higher player who left before the cut.
    finishes = dict.fromkeys(order, Finish.PLAYED if first and not no_shows else Finish.ABSENT)
    for uid, outcome in round_.outcomes.items():
        finishes[uid] = Finish.BYE if outcome is Outcome.BYE else Finish.PLAYED
    place = {uid: index for index, uid in enumerate(order)}
    for pod in round_.pods:
        finishes |= {uid: f for uid, f in _pod_finishes(round_, pod, place).items() if first or f.advances}
    return finishes | dict.fromkeys(no_shows, Finish.NO_SHOW)


def _no_show_exits(tournament: Tournament, cut: Cut) -> dict[str, Exit]:
    """A no-show who never came back went out at that game, wherever the bracket sent them next."""
    exits: dict[str, Exit] = {}
    for round_ in tournament.playoff_rounds:
        exits = {uid: exit_ for uid, exit_ in exits.items() if uid not in round_.outcomes}
        no_shows = _no_shows(tournament, round_)
        for fixture in cut.bracket.fixtures:
            if (game := cut.played.get(fixture.number)) and game.number == round_.number:
                exits |= dict.fromkeys(no_shows.intersection(game.players), Exit(game.number, fixture.depth))
    return {
        uid: exit_
        for uid, exit_ in exits.items()
        if cut.exits.get(uid) == exit_ or tournament.players_by_uid[uid].status is not Status.ACTIVE
    }


def _third_place_finishes(cut: Cut, number: int) -> dict[str, Finish]:
    game = cut.for_third
    if game is None or game.winner is None or game.number > number:
        return {}
    return {uid: Finish.THIRD if uid == game.winner else Finish.FOURTH for uid in game.players}


def _bracket_finishes(
    cut: Cut, order: Sequence[str], no_shows: Mapping[str, Exit], number: int, is_end: bool
) -> dict[str, Finish]:
    """Those still in, then by how far the others got. Level players stay in the order of their seeds."""
    exits = {uid: exit_ for uid, exit_ in {**cut.exits, **no_shows}.items() if exit_.number <= number}
    still_in = [uid for uid in order if uid in cut.places.values() and uid not in exits]
    if is_end and cut.bracket.is_double:
        still_in.sort(key=cut.claim_to_win)
    finishes = dict.fromkeys(still_in, Finish.STILL_IN)
    out = (uid for uid in order if uid in exits)
    for_third = _third_place_finishes(cut, number)
    for uid in sorted(
        out, key=lambda uid: (-exits[uid].depth, for_third.get(uid, Finish.ABSENT), uid in no_shows)
    ):
        how = Finish.NO_SHOW if uid in no_shows else Finish.PLAYED
        finishes[uid] = how if exits[uid].number == number else for_third.get(uid, Finish.ABSENT)
    return finishes | {uid: Finish.ABSENT for uid in order if uid not in finishes}


def replay(tournament: Tournament, swiss_order: Iterable[str], as_of: int) -> Iterator[dict[str, Finish]]:
    """Everyone's finish in each playoff round up to `as_of`, listed in the order after that round."""
    players = dict.fromkeys(player.uid for player in tournament.own_players)
    order = [uid for uid in dict.fromkeys([*tournament.seeds, *swiss_order, *players]) if uid in players]
    rounds = tournament.rounds[len(tournament.swiss_rounds) : as_of]
    if rounds and (cut := cut_of(tournament, order)):
        no_shows = _no_show_exits(tournament, cut)
        for round_ in rounds:
            is_end = tournament.finished and round_ is tournament.rounds[-1]
            yield _bracket_finishes(cut, order, no_shows, round_.number, is_end)
        return
    for index, round_ in enumerate(rounds):
        first = index == 0 and not ranks_by_place(tournament)
        finishes = _finishes(round_, order, _no_shows(tournament, round_), first)
        if tables := TablePlaces.of(tournament, round_):
            order = tables.ordered(order)
        order.sort(key=finishes.__getitem__)
        yield {uid: finishes[uid] for uid in order}
