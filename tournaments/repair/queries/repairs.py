"""Proposals to put the round being played right, best first. `repair.commands.repairs` applies one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from interchange.player_lists import read_division
from pairing import repair
from rulebook import snapshot
from rulebook.divisions import plan_of
from rulebook.messages import RuleError, gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import find_players, find_tables
from tournaments.core.text import listed
from tournaments.models import Mark, Player, Tournament
from tournaments.repair.queries.plans import Case
from tournaments.repair.queries.scenes import Proposal, Scene, marked, scene_of
from tournaments.rounds.queries.manual_changes import fixed_by_hand

MOST_AT_ONCE = 30

# The ways that need no search, beside those of `pairing.repair.Way`.
NEXT_ROUND = "next_round"
WITH_LOSSES = "with_losses"
PLAY_ON = "play_on"
LEAVE = "leave"


def propose_arrival(
    tournament: Tournament,
    uids: Sequence[str] = (),
    names: Sequence[str] = (),
    *,
    missed_as_losses: bool = False,
    division: str = "",
) -> list[Proposal]:
    """Propose places for players who are late, sitting out or dropped by mistake.

    New players are given by `names`, and are all in `division`.
    """
    players = _chosen(tournament, uids, len(names))
    newcomers = tuple((f"new-{number}", name) for number, name in enumerate(names, 1))
    subjects = (*(player.uid for player in players), *dict(newcomers))
    division = division and read_division(division, tournament.division_names)
    scene = _with_arrivals(
        _open_scene(tournament, names), players, dict(newcomers), missed_as_losses, division
    )
    round_ = scene.published
    _refuse_if_penalized(round_, players)
    details: dict[str, Any] = {"subjects": subjects, "newcomers": newcomers, "division": division}
    seatless = [uid for uid in subjects if uid not in round_.pod_of and uid not in round_.byes]
    if not seatless and all(player.is_active for player in players):
        raise RuleError("has_place", gettext_noop("Already in this round: %(names)s."), names=listed(players))
    if not seatless:
        return [scene.leaving_seats(Case.ARRIVAL, LEAVE, subjects=subjects)]

    def proposal(way: str, after: snapshot.Round, price: repair.Price) -> Proposal:
        losses = missed_as_losses or way == WITH_LOSSES
        return scene.proposal(Case.ARRIVAL, way, after, price, missed_as_losses=losses, **details)

    seated = [proposal(r.way, r.round, r.price) for r in repair.seat_arrivals(scene.situation, seatless)]
    waiting = [
        proposal(NEXT_ROUND, marked(round_, seatless), repair.Price()),
        proposal(
            WITH_LOSSES,
            marked(marked(round_, seatless), _due_in(scene.event, round_, seatless), Mark.Kind.GAME_LOSS),
            repair.Price(),
        ),
    ]
    if not _due_in(scene.event, round_, seatless):
        return waiting[:1]
    # A free win for being late comes last, unless an odd 1v1 field needs a bye and the round is yet to begin.
    # Someone who was dropped by mistake is not late, for as long as any table is free.
    were_dropped = not names and not any(player.is_active for player in players)
    in_time = len(scene.situation.locked) < len(round_.pods) if were_dropped else not scene.situation.locked
    needs_bye = scene.event.config.pod_sizes == (2,) and in_time
    welcome = [p for p in seated if not p.price.extra_byes or (needs_bye and p is seated[0])]
    return [*welcome, *waiting, *(p for p in seated if p not in welcome)]


def propose_no_show(tournament: Tournament, uids: Sequence[str]) -> list[Proposal]:
    """Propose a loss and a drop for no-shows. Their tables play on, or those left are seated anew."""
    subjects = tuple(player.uid for player in _chosen(tournament, uids))
    scene = _open_scene(tournament)
    if seatless := [scene.names[uid] for uid in subjects if uid not in scene.published.pod_of]:
        raise RuleError(
            "no_seat", gettext_noop("At no table in this round: %(names)s."), names=listed(seatless)
        )
    is_ruled = scene.published.forfeits.issuperset(subjects)
    options = [] if is_ruled else [scene.leaving_seats(Case.NO_SHOW, PLAY_ON, subjects=subjects)]
    tables = {scene.published.pod_of[uid].table for uid in subjects}
    if options and (scene.round.format.knocks_out or tables & scene.locked):
        return options
    # A walkover was never played, so its winner is free to meet someone else.
    pods = tuple(
        replace(pod, games=(), result=()) if pod.walkover and pod.table in tables else pod
        for pod in scene.published.pods
    )
    scene = scene.with_rounds(lambda r: replace(r, pods=pods) if r is scene.published else r)
    reseated = _departures(scene, Case.NO_SHOW, subjects, Mark.Kind.GAME_LOSS)
    return options + [
        proposal for proposal in reseated if proposal.price.moved and proposal.way != repair.Way.BYE
    ]


def propose_sitting_out(tournament: Tournament, uids: Sequence[str]) -> list[Proposal]:
    """Propose how players can give up their place in this round, and stay in the event."""
    players = _chosen(tournament, uids)
    scene = _open_scene(tournament)
    placed = scene.published.outcomes.keys() - scene.published.forfeits
    if absent := [player for player in players if player.uid not in placed]:
        raise RuleError(
            "no_place", gettext_noop("No table or bye to give up: %(names)s."), names=listed(absent)
        )
    return _departures(scene, Case.SIT_OUT, tuple(player.uid for player in players), Mark.Kind.SITTING_OUT)


def propose_pairing_again(
    tournament: Tournament, tables: Collection[int] | None, seed: int
) -> list[Proposal]:
    """Propose new pairings for these tables, unless nothing would change.

    None is every table that can move and was not fixed by hand, and the byes.
    """
    scene = _open_scene(tournament)
    if tables is None:
        fixed = {scene.published.pod_of[group[0]].table for group in fixed_by_hand(scene.round).groups}
        scene = replace(scene, locked=scene.locked | fixed)
    again = repair.pair_again(scene.situation, tables and find_tables(scene.round, tables), seed)
    return [scene.proposal(Case.PAIR_AGAIN, again.way, again.round, again.price)] if again.price.told else []


def _departures(scene: Scene, case: Case, subjects: tuple[str, ...], kind: Mark.Kind) -> list[Proposal]:
    return [
        scene.proposal(case, r.way, marked(r.round, subjects, kind), r.price, subjects=subjects)
        for r in repair.seat_the_rest(scene.situation, subjects)
    ]


def _open_scene(tournament: Tournament, new_names: Sequence[str] = ()) -> Scene:
    scene = scene_of(tournament, new_names)
    if scene.event.finished:
        raise ConflictError("finished", gettext_noop("The event is finished. Staff can reopen it."))
    return scene


def _chosen(tournament: Tournament, uids: Sequence[str], newcomers: int = 0) -> list[Player]:
    if not uids and not newcomers:
        raise RuleError("nobody_chosen", gettext_noop("Choose at least one player first."))
    if len(uids) + newcomers > MOST_AT_ONCE:
        raise RuleError(
            "too_many_chosen",
            gettext_noop("A repair takes up to %(limit)s players. Make several, or take back the round."),
            limit=MOST_AT_ONCE,
        )
    return find_players(tournament, uids)


def _refuse_if_penalized(round_: snapshot.Round, players: Sequence[Player]) -> None:
    for player in players:
        lost_at_table = player.uid in round_.pod_of and player.uid in round_.forfeits
        if lost_at_table or player.status == Player.Status.DISQUALIFIED:
            raise ConflictError(
                "penalized",
                gettext_noop(
                    "%(name)s is disqualified, or has a loss at their table. Take that back on their page."
                ),
                name=str(player),
            )


def _due_in(event: snapshot.Tournament, round_: snapshot.Round, uids: Sequence[str]) -> list[str]:
    """Return those of them whose division plays this round."""
    plan = plan_of(event)
    return [
        uid for uid in uids if not plan or round_.number <= plan.rounds_of(event.players_by_uid[uid].division)
    ]


def _with_arrivals(
    scene: Scene,
    players: Sequence[Player],
    newcomers: Mapping[str, str],
    missed_as_losses: bool,
    division: str,
) -> Scene:
    """Return the scene with the arrivals in the event, since that is what they are seated on."""
    roster = dict(scene.event.players_by_uid)
    for player in players:
        entry = snapshot.Player(
            player.uid,
            player.name,
            tags=tuple(player.tags),
            pinned_table=player.pinned_table,
            division=player.division,
        )
        roster[player.uid] = replace(roster.get(player.uid, entry), status=snapshot.Status.ACTIVE)
    roster |= {uid: snapshot.Player(uid, name, division=division) for uid, name in newcomers.items()}
    entered = replace(scene.event, players=tuple(roster.values()))
    arrivals = [*(player.uid for player in players), *newcomers]

    def with_losses(round_: snapshot.Round) -> snapshot.Round:
        if not missed_as_losses or round_ is scene.published:
            return round_
        missing = [uid for uid in arrivals if uid not in round_.outcomes]
        return marked(round_, _due_in(entered, round_, missing), Mark.Kind.GAME_LOSS)

    event = replace(entered, rounds=scene.with_rounds(with_losses).event.rounds)
    return replace(scene, event=event, names={**scene.names, **newcomers})
