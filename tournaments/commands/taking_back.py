"""Unpublishing or removing the latest round."""

import pairing
from rulebook.config import SWISS
from rulebook.messages import Message, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing, refuse_if_shut
from tournaments.commands.reservations import set_reservation
from tournaments.commands.rounds import record_about_round
from tournaments.errors import ConflictError
from tournaments.models import Account, Mark, Player, Reservation, Round, Tournament
from tournaments.queries.drafts import inputs_of
from tournaments.queries.faults import tables_heard_from
from tournaments.queries.lookups import current_round, find_round
from tournaments.wording import listed


def unpublish_round(actor: Account, tournament: Tournament, number: int, reason: str = "") -> None:
    """Make the latest round a draft again, with the same tables."""
    with editing(actor, tournament, Right.RUN) as edit:
        round_ = _begin(edit, number)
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
            action="publish", play_revision=edit.tournament.play_revision
        )
        if nothing_since.exists():
            edit.update(round_, paired_at_revision=edit.tournament.play_revision + 1)
        record_about_round(
            edit, "unpublish", gettext_noop("Unpublished round %(number)s."), number, reason=reason
        )


def take_back_round(actor: Account, tournament: Tournament, number: int, reason: str = "") -> None:
    """Remove the latest published round with its results. The history keeps all of it."""
    with editing(actor, tournament, Right.RUN) as edit:
        round_ = _begin(edit, number)
        edit.remove(edit.tournament.rounds.filter(draft=True))
        _reverse_publishing(edit, round_)
        edit.remove([round_])
        record_about_round(
            edit, "take_back", gettext_noop("Took back round %(number)s."), number, reason=reason
        )


def _reserve_again(edit: Edit, by_hand: pairing.Arrangement) -> None:
    kinds = Reservation.Kind
    fixed = [
        (kinds.BYE, by_hand.byes),
        (kinds.GAME_LOSS, by_hand.game_losses),
        (kinds.SITTING_OUT, by_hand.sitting_out),
    ]
    for kind, uids in [*fixed, *((kinds.SEAT, group) for group in by_hand.groups)]:
        set_reservation(
            edit, list(edit.tournament.players.filter(uid__in=uids, status=Player.Status.ACTIVE)), kind
        )


def _begin(edit: Edit, number: int) -> Round:
    refuse_if_shut(edit.tournament)
    round_ = find_round(edit.tournament, number)
    if round_ != current_round(edit.tournament):
        raise ConflictError("not_latest", gettext_noop("Only the latest round can be taken back."))
    edit.take_snapshot(Message(gettext_noop("Before taking back round %(number)s"), {"number": number}))
    return round_


def _reverse_publishing(edit: Edit, round_: Round) -> None:
    """Seeds thaw, joining opens again, and what staff had fixed by hand waits for the next pairing."""
    if round_.number == 1:
        edit.update(edit.tournament, joining_open=True)
    if round_.paired_at_revision is not None:
        _reserve_again(edit, inputs_of(round_).arrangement)
    # A loss that staff gave in it holds for the round, however it is paired.
    losers = round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values_list("player__uid", flat=True)
    _reserve_again(edit, pairing.Arrangement(game_losses=tuple(losers)))
    if not edit.tournament.rounds.filter(number__lt=round_.number).exclude(stage=SWISS).exists():
        for player in edit.tournament.players.exclude(seed=None):
            edit.update(player, seed=None)
