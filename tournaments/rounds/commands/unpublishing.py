"""Unpublishing or removing the latest round."""

from rulebook.messages import Message, gettext_noop
from tournaments.achievements.commands.tidying import remove_claims_after
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_reason
from tournaments.core.lookups import current_round, find_round
from tournaments.core.text import listed
from tournaments.groups.queries.charts import chart_of
from tournaments.history.queries.consistency import tables_heard_from
from tournaments.judging.queries.penalties import forfeits
from tournaments.models import Account, Player, Reservation, Round, Tournament
from tournaments.phases.commands.cuts import take_back_cut
from tournaments.rounds.commands.reservations import set_reservation
from tournaments.rounds.commands.rounds import record_about_round
from tournaments.rounds.queries.manual_changes import fixed_by_hand
from tournaments.rounds.queries.progress import refuse_in_open_play


def unpublish_round(actor: Account, tournament: Tournament, number: int, reason: str = "") -> None:
    """Make the latest round a draft again, with the same tables."""
    check_reason(reason)
    with editing(actor, tournament, Right.RUN) as edit:
        round_ = _prepare_taking_back(edit, number)
        if round_.paired_at_revision is None:
            raise ConflictError(
                "no_inputs", gettext_noop("This round came from a file. It can only be removed.")
            )
        if tables := tables_heard_from(round_):
            raise ConflictError(
                "round_under_way",
                gettext_noop(
                    "These tables have a result or a report: %(tables)s. Clear them, or remove the round."
                ),
                tables=listed(tables),
            )
        edit.remove(edit.tournament.rounds.filter(draft=True))
        edit.update(round_, draft=True, clock_ends_at=None, clock_left=None)
        _reverse_publishing(edit, round_)
        nothing_since = edit.tournament.changes.filter(
            action=Action.PUBLISH, play_revision=edit.tournament.play_revision
        )
        if nothing_since.exists():
            edit.update(round_, paired_at_revision=edit.tournament.play_revision + 1)
        record_about_round(
            edit, Action.UNPUBLISH, gettext_noop("Unpublished round %(number)s."), number, reason=reason
        )


def take_back_round(actor: Account, tournament: Tournament, number: int, reason: str = "") -> None:
    """Remove the latest published round with its results. The history keeps all of it."""
    check_reason(reason)
    with editing(actor, tournament, Right.RUN) as edit:
        round_ = _prepare_taking_back(edit, number)
        edit.remove(edit.tournament.rounds.filter(draft=True))
        _reverse_publishing(edit, round_)
        edit.remove([round_])
        record_about_round(
            edit, Action.TAKE_BACK, gettext_noop("Took back round %(number)s."), number, reason=reason
        )


def reserve_again(edit: Edit, round_: Round) -> None:
    """Turn what staff fixed by hand in a withdrawn round back into reservations, for its next pairing."""
    by_hand, kinds = fixed_by_hand(round_), Reservation.Kind
    active = edit.tournament.players.filter(status=Player.Status.ACTIVE)
    # A match loss for the round after stays on the record, from which that round is paired.
    later_losers = forfeits(active, round_.number + 1).values("player")
    edit.remove(Reservation.objects.filter(player__in=later_losers, kind=kinds.GAME_LOSS))
    others = active.exclude(reservation__kind=kinds.GAME_LOSS)  # Nothing else replaces a loss.
    unawarded = others if round_.format.knocks_out else others.filter(awarded_byes__lt=round_.number)
    for kind, players in (
        (kinds.GAME_LOSS, others.filter(uid__in=by_hand.game_losses)),
        (kinds.BYE, unawarded.filter(uid__in=by_hand.byes)),
        (kinds.SITTING_OUT, others.filter(uid__in=by_hand.sitting_out)),
        *((kinds.SEAT, others.filter(uid__in=group)) for group in by_hand.groups),
    ):
        set_reservation(edit, list(players), kind)


def _prepare_taking_back(edit: Edit, number: int) -> Round:
    refuse_if_shut(edit.tournament)
    round_ = find_round(edit.tournament, number)
    refuse_in_open_play(round_)
    if round_ != current_round(edit.tournament):
        raise ConflictError("not_latest", gettext_noop("Only the latest round can be taken back."))
    edit.take_snapshot(Message(gettext_noop("Before taking back round %(number)s"), {"number": number}))
    return round_


def _reverse_publishing(edit: Edit, round_: Round) -> None:
    """Undo what publishing led to: seeds, closed joining, used reservations and the round's claims.

    A cut or groups that came of its standings go too.
    """
    # A season's playoff is by invitation, and groups that are drawn stay as they are.
    if round_.number == 1 and edit.tournament.playoff_of_id is None and not chart_of(edit.tournament, 1):
        edit.update(edit.tournament, joining_open=True)
    take_back_cut(edit, round_.number, played=round_.number)
    reserve_again(edit, round_)
    remove_claims_after(edit, round_.number - 1)
    if not edit.tournament.rounds.published().playoff().filter(number__lt=round_.number).exists():
        for player in edit.tournament.players.exclude(seed=None):
            edit.update(player, seed=None)
