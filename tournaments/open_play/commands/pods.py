"""Starting, changing and dissolving a pod by hand."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from pairing import fairness
from pairing.open_play import Floor
from rulebook.formats.open_play import ANY_BRACKET
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range, check_reason
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import find_chosen, find_players
from tournaments.core.text import listed
from tournaments.models import Account, Claim, Player, Pod, QueueEntry, Tournament
from tournaments.open_play.commands.entries import entries_for, take_out
from tournaments.open_play.commands.evening import (
    fit_length,
    make_room,
    require_open_phase,
    require_open_queue,
)
from tournaments.open_play.commands.storing import record_pod, remove_empty_rounds, store_pod
from tournaments.open_play.queries.pods import find_running_table, may_decline
from tournaments.results.queries.tables import Table

_BY_STAFF = Message(gettext_noop("Staff chose these players."))


def start_pod(actor: Account, tournament: Tournament, uids: Sequence[str], bracket: int | None = None) -> Pod:
    """Seat these players now, whatever the queue says. Afterwards they queue like everyone else.

    With no `bracket`, the pod has the one that its players chose, if they agree.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        phase = require_open_queue(edit.tournament)
        check_range("bracket", bracket, 0, phase.params["brackets"])
        players = find_chosen(edit.tournament, uids)
        event = load_snapshot(tournament.pk).event
        floor, histories = Floor(event, phase), fairness(event)
        _check_seatable(edit.tournament, floor, players)
        chosen = {entry.bracket for entry in _queue_again(edit, players)} - {ANY_BRACKET}
        if bracket is None:
            bracket = chosen.pop() if len(chosen) == 1 else ANY_BRACKET
        players.sort(key=lambda player: histories[player.uid].mean_seat_value)
        pod = store_pod(edit, floor, players, bracket, _BY_STAFF)
        record_pod(edit, Action.START_POD, gettext_noop("Started a pod: %(names)s."), pod, players)
    return pod


def change_pod(actor: Account, tournament: Tournament, pod_uid: str, uids: Sequence[str]) -> Pod:
    """Give a table these players instead. Those who stay keep their order, and the rest leave the queue."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        phase, table = require_open_phase(edit.tournament), _movable_table(edit, pod_uid)
        chosen, seated = find_chosen(edit.tournament, uids), list(table.players.values())
        staying = [player for player in seated if player in chosen]
        arriving = [player for player in chosen if player not in seated]
        if staying == seated and not arriving:
            return table.pod
        if losing := [player for player in staying if player.uid in table.penalized]:
            template = gettext_noop("%(name)s has a match loss there. Take that back, or take them out too.")
            raise RuleError("penalized", template, name=str(losing[0]))
        old, claims = table.pod, list(_claims_at(table).filter(player__in=staying))
        _remove(edit, table, keeping=claims)
        take_out(edit, [player for player in seated if player not in staying])
        floor = Floor(load_snapshot(tournament.pk).event, make_room(edit, phase))
        _check_seatable(edit.tournament, floor, [*staying, *arriving])
        _queue_again(edit, arriving)
        pod = store_pod(edit, floor, [*staying, *arriving], old.bracket, _BY_STAFF, old.table)
        for claim in claims:
            edit.update(claim, round_number=pod.round.number)
        fit_length(edit)
        template = gettext_noop("Changed the pod to: %(names)s.")
        record_pod(edit, Action.CHANGE_POD, template, pod, [*staying, *arriving], told=seated)
    return pod


def dissolve_pod(
    actor: Account, tournament: Tournament, pod_uid: str, leaving: Sequence[str] = (), reason: str = ""
) -> None:
    """Call a game off. Its players have their places in the queue back, but for those who are `leaving`."""
    check_reason(reason)
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        table = _movable_table(edit, pod_uid)
        gone = [player for player in find_players(edit.tournament, leaving) if player.uid in table.players]
        _dissolve(edit, table, gone, gettext_noop("Dissolved the pod of %(names)s."), reason)


def decline_pod(player: Player, tournament: Tournament, pod_uid: str) -> None:
    """Turn down a pod that has only just started, and leave the queue. The others keep their places."""
    with editing(player, tournament, Right.PLAY) as edit:
        refuse_if_shut(edit.tournament)
        table = find_running_table(edit.tournament, pod_uid)
        if player.uid not in table.players or not may_decline(table):
            raise ConflictError("pod_begun", gettext_noop("That game has begun. Report it, or ask staff."))
        _dissolve(edit, table, [player], gettext_noop("Turned down the pod of %(names)s."))


def _dissolve(edit: Edit, table: Table, leaving: Sequence[Player], template: str, reason: str = "") -> None:
    players = list(table.players.values())
    _remove(edit, table)
    take_out(edit, leaving)
    if not leaving:
        for entry in QueueEntry.objects.filter(player__in=players):
            edit.update(entry, parted=table.pod.uid)
    fit_length(edit)
    record_pod(edit, Action.DISSOLVE_POD, template, table.pod, players, reason=reason)


def _movable_table(edit: Edit, pod_uid: str) -> Table:
    table = find_running_table(edit.tournament, pod_uid)
    if table.reports or table.pod.disputed:
        raise ConflictError(
            "table_locked",
            gettext_noop("Table %(table)s has a report. Settle it or clear it first."),
            table=table.pod.table,
        )
    return table


def _claims_at(table: Table) -> QuerySet[Claim]:
    return Claim.objects.filter(player__in=table.players.values(), round_number=table.round.number)


def _remove(edit: Edit, table: Table, keeping: Sequence[Claim] = ()) -> None:
    edit.remove(claim for claim in _claims_at(table) if claim not in keeping)
    edit.remove([Pod.objects.get(pk=table.pod.pk)])
    remove_empty_rounds(edit)


def _queue_again(edit: Edit, players: Sequence[Player]) -> list[QueueEntry]:
    entries = entries_for(edit, players)
    for entry in entries:
        if edit.tournament.queue_open and not entry.queued:
            edit.update(entry, queued=True, since=timezone.now())
    return entries


def _check_seatable(tournament: Tournament, floor: Floor, players: Sequence[Player]) -> None:
    sizes = {*ruleset_for(tournament.config).pod_sizes, *tournament.config.pod_sizes}
    if not min(sizes) <= len(players) <= max(sizes):
        template = gettext_noop("A pod seats %(fewest)s to %(most)s players, and you chose %(count)s.")
        raise RuleError("pod_size", template, fewest=min(sizes), most=max(sizes), count=len(players))
    if busy := [player for player in players if player.uid in floor.playing]:
        template = gettext_noop("Already at a table: %(names)s. Change that pod first, or choose others.")
        raise ConflictError("already_playing", template, names=listed(busy))
