"""What correcting a Swiss result would do to the standings, the cut and the round being played."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pairing import course_of, repair
from pairing.logics import LOGICS
from rulebook import snapshot
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from scoring import Standings, compute_standings
from tournaments.core.text import listed
from tournaments.judging.queries.rulings import check_ruling, turned_up
from tournaments.models import Player, Tournament
from tournaments.repair.queries.plans import Case, Correction
from tournaments.repair.queries.repairs import LEAVE
from tournaments.repair.queries.scenes import Proposal, Scene, scene_of
from tournaments.results.queries.games import Games, games_as_json
from tournaments.results.queries.tables import Table, table_at
from tournaments.standings.queries.shifts import (
    Reseed,
    Shift,
    in_cut,
    new_winners,
    newly_passed_over,
    reseeds,
    shifts_between,
)


@dataclass(frozen=True)
class Preview:
    table: Table
    result: str
    shifts: Sequence[Shift]  # Those at the table, then those who cross the cut line, then by rank.
    estimate: bool  # The scoring was hurried; the stored standings will be exact.
    seeds: Sequence[Reseed]
    proposals: Sequence[Proposal]
    turned_up: Sequence[Player] = ()  # No-shows, whose penalty and drop it takes back.
    new_winner: str = ""  # Of a finished event.
    passed_over: Sequence[str] = ()  # The names of those who would have survived a cut between phases.


def preview_correction(
    tournament: Tournament, number: int, table_number: int, games: Games, seed: int = 0
) -> Preview:
    """Return what another result would change, with proposals.

    `seed` is for the one that pairs the current round again.
    """
    table = table_at(tournament, number, table_number)
    _check(table, games)
    scene = scene_of(tournament)
    corrected = scene.with_rounds(lambda r: _corrected(r, table, games) if r.number == number else r)
    event = scene.event
    before, after = (
        compute_standings(version, len(event.swiss_rounds), hurried=True)
        for version in (event, corrected.event)
    )
    seeds = course_of(event, before).seeds if event.playoff_rounds else ()
    present = turned_up(table, games)
    cuts = in_cut(event, before, seeds), in_cut(event, after, seeds, [player.uid for player in present])
    reseeded = reseeds(scene.names, seeds, cuts, event)
    correction = Correction(
        number,
        table_number,
        table.pod.version,
        games_as_json(games),
        seeds_differ=bool(reseeded),
        seeds_to_freeze=() if event.seeds else seeds,
    )
    shifts = _shifts(scene, table, before, after, cuts)
    proposals = [corrected.leaving_seats(Case.CORRECTION, LEAVE, correction=correction)]
    is_paired_on_it = number < scene.round.number and not scene.round.format.knocks_out and not event.finished
    if is_paired_on_it and scene.round.format.has_rounds and _bears_on_pairing(scene.round.logic, shifts):
        proposals += [
            corrected.proposal(Case.CORRECTION, found.way, found.round, found.price, correction=correction)
            for found in _reseatings(corrected.situation, list(table.players), seed)
        ]
    return Preview(
        table,
        table.describe(games),
        shifts,
        before.estimate or after.estimate,
        reseeded,
        proposals,
        present,
        listed([scene.names[uid] for uid in new_winners(event, before, after)]),
        [scene.names[uid] for uid in newly_passed_over(event, corrected.event, number)],
    )


def _check(table: Table, games: Games) -> None:
    if table.round.format.knocks_out:
        raise RuleError(
            "not_swiss", gettext_noop("A playoff result changes no points. Correct it on its table's page.")
        )
    check_ruling(table, games)
    if table.stands_as(games):
        raise RuleError("same_result", gettext_noop("That is the table's result already. Choose another."))


def _corrected(round_: snapshot.Round, table: Table, games: Games) -> snapshot.Round:
    """Return the round as entering the result leaves it.

    Being in the result outranks a bye, and a game won outranks a no-show.
    """
    present = {player.uid for player in turned_up(table, games)}
    games = table.games_after(games)
    result = ruleset_for(table.config).result(list(table.players), games)
    pods = (
        replace(pod, games=tuple(games), result=result, walkover=False, points=())
        if pod.table == table.pod.table
        else pod
        for pod in round_.pods
    )
    return replace(
        round_,
        pods=tuple(pods),
        byes=tuple(uid for uid in round_.byes if uid not in result),
        game_losses=tuple(uid for uid in round_.game_losses if uid not in present),
    )


def _shifts(
    scene: Scene, table: Table, before: Standings, after: Standings, cuts: tuple[list[str], list[str]]
) -> list[Shift]:
    shifts = shifts_between(scene.names, before, after, cuts)
    return sorted(shifts, key=lambda s: (s.uid not in table.players, not s.crosses_cut, s.rank[1]))


def _bears_on_pairing(logic: str, shifts: Sequence[Shift]) -> bool:
    """Return whether a round that this logic paired could have come out otherwise."""
    pairing = LOGICS.get(logic)
    if pairing and pairing.plans_games:
        return False
    return bool(shifts) if pairing and pairing.by_rank else any(shift.changes_points for shift in shifts)


def _reseatings(situation: repair.Situation, uids: Sequence[str], seed: int) -> list[repair.Repair]:
    """Return an exchange and a whole new pairing, each only if it can be done and changes something."""
    found = [repair.exchange(situation, uids)]
    with suppress(RuleError):
        found.append(repair.pair_again(situation, None, seed))
    return [option for option in found if option and option.price.told]
