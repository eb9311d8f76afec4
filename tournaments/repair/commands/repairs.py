"""Applying a proposed repair: all of it or none, as one entry in the history."""

from collections.abc import Mapping, Sequence
from uuid import uuid4

from django.db.models import Max, QuerySet

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_reason
from tournaments.core.loading import load_round
from tournaments.core.lookups import current_round, find_players, find_pod, find_round
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import plan_in
from tournaments.groups.commands.tidying import group_arrivals
from tournaments.judging.commands import penalties
from tournaments.judging.commands.penalty_record import strike_forfeits, with_struck
from tournaments.judging.queries.rulings import check_ruling
from tournaments.models import Account, Change, Mark, Player, Pod, Round, Seat, Tournament
from tournaments.registration.commands.players import enter
from tournaments.repair.queries.plans import Case, Correction, Places, Plan, basis_of
from tournaments.results.commands.results import overrule
from tournaments.results.commands.writing import write_result
from tournaments.results.queries.games import games_from_json
from tournaments.results.queries.tables import load_table, load_tables
from tournaments.rounds.queries.locks import locked_tables

ACTION = Action.REPAIR

Players = Mapping[str, Player]  # By the UID that the plan knows them by.

_MESSAGES = {
    Case.ARRIVAL: gettext_noop("Brought %(names)s into the event."),
    Case.NO_SHOW: gettext_noop("No-show, with a loss and a drop: %(names)s."),
    Case.SIT_OUT: gettext_noop("Had %(names)s sit out."),
    Case.PAIR_AGAIN: gettext_noop("Paired tables again."),
}


def apply_repair(actor: Account, tournament: Tournament, plan: Plan, reason: str = "") -> None:
    """Apply a proposal's plan.

    It is refused if anything that the plan touches or depends on has changed since.
    """
    check_reason(reason)
    with editing(actor, tournament, Right.RUN) as edit:
        if plan.case is not Case.CORRECTION or plan.moves:
            refuse_if_shut(edit.tournament)
        round_ = _unchanged_round(edit.tournament, plan)
        if plan.case is Case.NO_SHOW and not plan.moves:
            penalties.record_no_show(actor, edit.tournament, round_.number, plan.subjects)
            return
        if plan.case is Case.PAIR_AGAIN or (plan.correction and plan.tables):
            occasion = gettext_noop("Before pairing tables of round %(number)s again")
            edit.take_snapshot(Message(occasion, {"number": round_.number}))
        players = _players(edit, plan)
        subjects = [players[uid] for uid in plan.subjects]
        if plan.correction:
            message, subjects = _correct(edit, plan.correction)
        else:
            message = Message(_MESSAGES[plan.case], {"names": listed(subjects)})
        if plan.case is Case.ARRIVAL:
            _admit(edit, round_, subjects, plan.missed_as_losses)
        elif plan.case is Case.NO_SHOW:
            penalties.note_no_shows(actor, edit, round_, subjects)
        if plan.moves:
            _reseat(edit, round_, plan, players)
            spared = [
                players[m.uid] for m in plan.moves if m.mark_before == Mark.Kind.GAME_LOSS != m.mark_after
            ]
            message = with_struck(message, strike_forfeits(edit, round_.number, spared))
        if plan.case is Case.ARRIVAL:
            group_arrivals(edit, round_)
        is_grave = plan.correction and plan.correction.seeds_differ
        edit.record(
            ACTION,
            _with_seating(message, plan, players),
            players={*subjects, *(players[move.uid] for move in plan.moves)},
            round_number=plan.correction.number if plan.correction else round_.number,
            table=plan.correction.table if plan.correction else None,
            reason=reason,
            severity=Change.Severity.WARNING if is_grave else Change.Severity.INFO,
        )


def _changed_error(detail: str, **values: object) -> ConflictError:
    return ConflictError(
        "event_changed",
        gettext_noop("Nothing was applied: %(detail)s Look at the new proposal."),
        detail=Message(detail, values),
    )


def _unchanged_round(tournament: Tournament, plan: Plan) -> Round:
    round_ = current_round(tournament)
    if round_ is None or round_.uid != plan.round_uid:
        raise _changed_error(gettext_noop("the event is in another round now."))
    if basis_of(round_, dict(plan.newcomers).values()) != plan.basis:
        raise _changed_error(gettext_noop("an earlier round or the list of players has changed."))
    places, locked = Places(load_round(round_)), locked_tables(round_)
    for table, before, _ in plan.tables:
        if table in locked or places.tables.get(table, ()) != before:
            raise _changed_error(gettext_noop("table %(table)s has begun, finished or changed."), table=table)
    statuses = dict(tournament.players.values_list("uid", "status"))
    for move in plan.moves:
        found = (statuses.get(move.uid, ""), *places.of(move.uid))
        if found != (move.status, move.table_before, move.mark_before):
            raise _changed_error(gettext_noop("the place or status of one of its players has changed."))
    return round_


def _players(edit: Edit, plan: Plan) -> Players:
    newcomers = dict(plan.newcomers)
    entered = enter(edit, list(newcomers.values()), division=plan.division) if newcomers else ()
    known = {*plan.subjects, *(move.uid for move in plan.moves)} - newcomers.keys()
    found = {player.uid: player for player in find_players(edit.tournament, list(known))}
    return found | dict(zip(newcomers, entered, strict=True))


def _correct(edit: Edit, correction: Correction) -> tuple[Message, list[Player]]:
    pod = find_pod(find_round(edit.tournament, correction.number), correction.table)
    if pod.version != correction.version:
        raise _changed_error(gettext_noop("someone else has changed that result."))
    table = load_table(edit.tournament.config, pod)
    games = games_from_json(correction.games)
    check_ruling(table, games)
    message = overrule(edit, table, games)
    for seed, player in enumerate(find_players(edit.tournament, correction.seeds_to_freeze), 1):
        edit.update(player, seed=seed)
    if correction.seeds_differ:
        template = gettext_noop("%(change)s The seeds would now differ, and were kept as they are.")
        message = Message(template, {"change": message})
    return message, list(table.players.values())


def _admit(edit: Edit, round_: Round, players: Sequence[Player], as_losses: bool) -> None:
    """Make late players active, and mark each round that they missed. Such a round is never worth points."""
    out = (Mark.Kind.DROPPED, Mark.Kind.DISABLED)
    edit.remove(round_.marks.filter(player__in=players, kind__in=out))
    earlier = edit.tournament.rounds.published().scoring().filter(number__lt=round_.number)
    for player in players:
        edit.update(player, status=Player.Status.ACTIVE.value, cut_after=None)
        unseated = earlier.exclude(seats__player=player)
        if as_losses:
            plan = plan_in(edit.tournament)
            lost = unseated.filter(number__lte=plan.rounds_of(player.division)) if plan else unseated
            edit.remove(player.marks.filter(round__in=lost, kind__in=(*out, Mark.Kind.SITTING_OUT)))
            _mark_missed(edit, player, lost, Mark.Kind.GAME_LOSS)
        _mark_missed(edit, player, unseated, Mark.Kind.SITTING_OUT)


def _mark_missed(edit: Edit, player: Player, rounds: QuerySet[Round], kind: Mark.Kind) -> None:
    edit.add(
        [Mark(round=missed, player=player, kind=kind) for missed in rounds.exclude(marks__player=player)]
    )


def _reseat(edit: Edit, round_: Round, plan: Plan, players: Players) -> None:
    after = {change.table: change.after for change in plan.tables}
    for walkover in load_tables(edit.tournament.config, round_.pods.filter(table__in=after, walkover=True)):
        write_result(edit, walkover, (), source="")
    pods = {pod.table: pod for pod in round_.pods.filter(table__in=after)}
    edit.remove(round_.seats.filter(pod__in=pods.values()))
    edit.remove(pod for table, pod in pods.items() if not after[table])
    for table, pod in pods.items():
        if after[table]:
            edit.update(pod, cap=len(after[table]), version=edit.fresh_version)
    last = round_.pods.aggregate(last=Max("position", default=-1))["last"]
    opened = [
        Pod(
            round=round_,
            uid=str(uuid4()),
            position=position,
            table=table,
            cap=len(after[table]),
            version=edit.fresh_version,
        )
        for position, table in enumerate(sorted(after.keys() - pods.keys()), last + 1)
    ]
    pods |= {pod.table: pod for pod in edit.add(opened)}
    edit.add(
        [
            Seat(pod=pods[table], round=round_, player=players[uid], number=number)
            for table, uids in after.items()
            for number, uid in enumerate(uids, 1)
        ]
    )
    marks = {players[move.uid]: move.mark_after for move in plan.moves if move.mark_before != move.mark_after}
    edit.remove(round_.marks.filter(player__in=marks, kind__in=Mark.PLACES))
    edit.add([Mark(round=round_, player=player, kind=kind) for player, kind in marks.items() if kind])
    edit.update(round_, edited=True)


def _with_seating(message: Message, plan: Plan, players: Players) -> Message:
    """Add the earlier seating to a history message.

    `replaced` holds all of it, however many tables that is.
    """
    if not plan.tables:
        return message
    replaced = [
        f"{table}: {' · '.join(str(players[uid]) for uid in before)}"
        for table, before, _ in plan.tables
        if before
    ]
    template = gettext_noop("%(change)s Tables changed: %(tables)s.")
    if replaced:
        template = gettext_noop("%(change)s Tables changed: %(tables)s. They were: %(were)s.")
    values = {
        "change": message,
        "tables": listed([change.table for change in plan.tables]),
        "were": listed([f"[{line}]" for line in replaced]),
        "replaced": "\n".join(replaced),
        "round": plan.round_uid,
    }
    return Message(template, values)
