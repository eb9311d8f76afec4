"""Calling a judge. A table has one call at a time, and one judge takes it."""

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.lookups import current_round, current_round_of
from tournaments.judging.queries.desk import open_calls, staff_names
from tournaments.models import Account, JudgeCall, Player, Pod, TeamMember, Tournament
from tournaments.results.commands.results import record_at_table
from tournaments.results.queries.tables import load_table
from tournaments.rounds.queries.progress import pods_seating


def call_judge(player: Player, tournament: Tournament, member: TeamMember | None = None) -> None:
    with editing(player, tournament, Right.PLAY) as edit:
        edit.member = member
        refuse_if_shut(edit.tournament)
        round_ = current_round_of(edit.tournament, player)
        pod = pods_seating(round_, [player]).first() if round_ else None
        if pod is None:
            raise ConflictError("no_table", gettext_noop("You have no table this round. Go to the staff."))
        if not JudgeCall.objects.filter(pod=pod).exists():
            edit.add([JudgeCall(pod=pod, caller=player, member_uid=(member or player).member_uid)])
            _record(edit, pod, Action.CALL_JUDGE, gettext_noop("Called a judge."))


def cancel_call(player: Player, tournament: Tournament, member: TeamMember | None = None) -> None:
    """Cancel the player's own call.

    Only the caller or their team can, so that nobody sends away a judge whom an opponent wants.
    """
    with editing(player, tournament, Right.PLAY) as edit:
        edit.member = member
        round_ = current_round(edit.tournament)
        if round_ and (call := open_calls(round_).filter(caller=player).first()):
            edit.remove([call])
            _record(edit, call.pod, Action.CANCEL_CALL, gettext_noop("No longer needs a judge."))


def take_call(actor: Account, tournament: Tournament, call_id: int) -> JudgeCall:
    with editing(actor, tournament, Right.JUDGE) as edit:
        call = _find_call(edit, call_id)
        if call.judge_id and call.judge_id != actor.pk:
            raise ConflictError(
                "call_taken",
                gettext_noop("%(name)s has already taken the call at table %(table)s."),
                name=staff_names(edit.tournament).get(call.judge_id) or str(call.judge),
                table=call.pod.table,
            )
        if edit.update(call, judge_id=actor.pk):
            _record(edit, call.pod, Action.TAKE_CALL, gettext_noop("Took the call."))
        return call


def release_call(actor: Account, tournament: Tournament, call_id: int) -> None:
    """Hand a call back for another judge to take, as for an appeal."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        call = _own_call(actor, edit, call_id)
        if edit.update(call, judge_id=None):
            _record(edit, call.pod, Action.RELEASE_CALL, gettext_noop("Handed the call back."))


def close_call(actor: Account, tournament: Tournament, call_id: int) -> None:
    with editing(actor, tournament, Right.JUDGE) as edit:
        call = _own_call(actor, edit, call_id)
        edit.remove([call])
        _record(edit, call.pod, Action.CLOSE_CALL, gettext_noop("Closed the call."))


def _find_call(edit: Edit, call_id: int) -> JudgeCall:
    round_ = current_round(edit.tournament)
    call = open_calls(round_).filter(pk=call_id).first() if round_ else None
    if call is None:
        raise MissingError("no_such_call", gettext_noop("That call is closed. Nobody is waiting."))
    return call


def _own_call(actor: Account, edit: Edit, call_id: int) -> JudgeCall:
    call = _find_call(edit, call_id)
    if call.judge_id not in (None, actor.pk):
        require(actor, edit.tournament, Right.RUN)
    return call


def _record(edit: Edit, pod: Pod, action: Action, template: str) -> None:
    table = load_table(edit.tournament.config, pod)
    record_at_table(edit, table, action, Message(template), affects_play=False)
