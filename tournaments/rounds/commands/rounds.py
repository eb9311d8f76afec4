"""Pairing a round as a draft, and publishing it."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from django.db import transaction

import pairing
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import draft_round, find_round
from tournaments.core.storing import store_rounds
from tournaments.core.text import listed
from tournaments.divisions.commands.replanning import fix_fields
from tournaments.divisions.queries.plans import plan_in
from tournaments.judging.commands.penalty_record import release_earlier_no_shows
from tournaments.live.signals import round_published
from tournaments.models import Account, Reservation, Round, Tournament
from tournaments.open_play.queries.night import is_open_play_next
from tournaments.phases.commands.beginning import begin_phase, needs_beginning
from tournaments.rounds.commands.reservations import reservations_in, set_reservation
from tournaments.rounds.commands.stale_rounds import refuse_if_replaced
from tournaments.rounds.queries.drafts import may_publish_outdated
from tournaments.rounds.queries.progress import no_rounds, outstanding_pods, seating_problems
from tournaments.rounds.queries.stale_drafts import is_outdated, next_inputs
from tournaments.rounds.queries.stored_inputs import inputs_of
from tournaments.rounds.queries.verification import awarded_a_bye, is_arranged

# How often pairing starts over because the event changed meanwhile, before it holds the lock throughout.
_UNLOCKED_ATTEMPTS = 2


def new_seed() -> int:
    return secrets.randbits(32)


def refuse_if_outstanding(round_: Round) -> None:
    pods = list(outstanding_pods(round_).values_list("table", "disputed"))
    if disputed := [table for table, is_disputed in pods if is_disputed]:
        raise ConflictError(
            "results_disputed",
            gettext_noop(
                "Settle the disputed tables first: %(disputed)s. Tables with no result: %(tables)s."
            ),
            disputed=listed(disputed),
            tables=listed([table for table, _ in pods]),
        )
    if pods:
        raise ConflictError(
            "results_missing",
            gettext_noop("Enter every result first. Tables with no result: %(tables)s."),
            tables=listed([table for table, _ in pods]),
        )


def pair_round(
    actor: Account, tournament: Tournament, *, reroll: bool = False, shown: str | None = None
) -> tuple[Round, bool]:
    """Pair the next round as a private draft. Return it, and whether it is new: asking twice gives one draft.

    `shown` is the round or draft that the actor's page showed, as `refuse_if_replaced` takes it.
    """
    require(actor, tournament, Right.RUN)
    for _ in range(_UNLOCKED_ATTEMPTS):
        if outcome := _try_pairing(actor, tournament, reroll, shown):
            return outcome
    with editing(actor, tournament, Right.RUN):
        outcome = _try_pairing(actor, tournament, reroll, shown)
    assert outcome is not None, "Nothing changes under the lock."
    return outcome


def _try_pairing(
    actor: Account, tournament: Tournament, reroll: bool, shown: str | None
) -> tuple[Round, bool] | None:
    """Pair outside the lock, so that the room can go on. Return None if the event changed in the meantime."""
    refuse_if_replaced(tournament, shown)
    _refuse_if_not_ready(Tournament.objects.get(pk=tournament.pk))
    loaded = load_snapshot(tournament.pk)
    if needs_beginning(loaded.event) and begin_phase(actor, tournament, new_seed()):
        loaded = load_snapshot(tournament.pk)
    inputs = next_inputs(loaded, tournament)
    edited = is_arranged(inputs.arrangement, awarded_a_bye(tournament, inputs))
    paired = replace(pairing.pair(inputs, new_seed()), edited=edited)
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.tournament.play_revision != loaded.play_revision:
            return None
        refuse_if_replaced(edit.tournament, shown)
        _refuse_if_not_ready(edit.tournament)
        if draft := draft_round(edit.tournament):
            if not reroll and not is_outdated(draft, edit.tournament, inputs):
                return draft, False
            edit.remove([draft])
        (draft,) = store_rounds(
            edit,
            [paired],
            draft=True,
            inputs=inputs.to_json(),
            paired_at_revision=loaded.play_revision,
        )
        record_about_round(
            edit,
            Action.PAIR,
            gettext_noop("Made draft pairings for round %(number)s."),
            draft.number,
            affects_play=False,
        )
        edit.prepare_snapshot()
    return draft, True


def _refuse_if_not_ready(tournament: Tournament) -> None:
    refuse_if_shut(tournament)
    if tournament.has_open_play and is_open_play_next(tournament):
        raise no_rounds()
    for round_ in tournament.rounds.published().filter(unfilled=False).reverse()[:1]:
        refuse_if_outstanding(round_)


def pair_around(actor: Account, tournament: Tournament, number: int, uids: Sequence[str]) -> Round:
    """Pair the draft again, keeping together those of these players who share a table in it."""
    with editing(actor, tournament, Right.RUN) as edit:
        seats = (
            _find_draft(edit.tournament, number).seats.filter(player__uid__in=uids).select_related("player")
        )
        kept = list(seats.order_by("pod", "number"))
        for _, together in groupby(kept, key=attrgetter("pod_id")):
            set_reservation(edit, [seat.player for seat in together], Reservation.Kind.SEAT)
        if players := [seat.player for seat in kept]:
            message = Message(gettext_noop("Kept %(names)s as they were seated."), {"names": listed(players)})
            edit.record(Action.RESERVE, message, players=players, round_number=number)
        return pair_round(actor, edit.tournament, reroll=True)[0]


def discard_draft(actor: Account, tournament: Tournament, number: int) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        edit.remove([_find_draft(edit.tournament, number)])
        record_about_round(
            edit,
            Action.DISCARD,
            gettext_noop("Discarded the draft pairings of round %(number)s."),
            number,
            affects_play=False,
        )


def _find_draft(tournament: Tournament, number: int) -> Round:
    draft = draft_round(tournament)
    if draft is None or draft.number != number:
        raise ConflictError(
            "no_draft", gettext_noop("Round %(number)s has no draft pairings."), number=number
        )
    return draft


def publish_round(
    actor: Account, tournament: Tournament, number: int, *, uid: str | None = None, as_it_stands: bool = False
) -> None:
    """Publish the draft. With `uid`, only the draft that the actor looked at is published.

    `as_it_stands` accepts one that was paired before the latest change of results or players.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        round_ = find_round(edit.tournament, number, drafts=True)
        if uid not in (None, round_.uid):
            raise ConflictError(
                "other_draft", gettext_noop("Someone paired this round again. Look at the new pairings.")
            )
        if not round_.draft:
            return
        _refuse_if_not_ready(edit.tournament)
        edit.take_snapshot(Message(gettext_noop("Before publishing round %(number)s"), {"number": number}))
        if is_outdated(round_, edit.tournament):
            _accept_outdated(edit, round_, as_it_stands)
        if round_.is_swiss:
            plan_in(edit.tournament).check_round(number)
        if problems := seating_problems(round_):
            raise RuleError("badly_seated", problems[0].template, **problems[0].params)
        edit.remove(edit.tournament.rounds.filter(number=number, unfilled=True))
        edit.remove(reservations_in(edit.tournament))
        release_earlier_no_shows(edit, round_)
        # Counted from the history, which neither undoing nor restoring can shorten.
        pairings = edit.tournament.changes.filter(action=Action.PAIR, round_number=number).count()
        fix_fields(edit, afresh=number == 1)
        edit.update(round_, draft=False, rerolls=max(0, pairings - 1))
        if number == 1:
            edit.update(edit.tournament, joining_open=False)
        if round_.format.knocks_out:
            _freeze_seeds(edit, round_)
        transaction.on_commit(lambda: round_published.send(Round, slug=tournament.slug), robust=True)
        record_about_round(edit, Action.PUBLISH, gettext_noop("Published round %(number)s."), number)


def _accept_outdated(edit: Edit, draft: Round, as_it_stands: bool) -> None:
    if not as_it_stands or not may_publish_outdated(draft, edit.tournament):
        raise ConflictError(
            "draft_outdated",
            gettext_noop("Results, players or settings changed after this round was paired. Pair it again."),
        )
    edit.update(draft, edited=True)


def _freeze_seeds(edit: Edit, round_: Round) -> None:
    if edit.tournament.players.exclude(seed=None).exists():
        return
    uids = pairing.seeds_of(inputs_of(round_), round_.seed or 0) or _imported_seeds(edit.tournament)
    for player in edit.tournament.players.filter(uid__in=uids):
        edit.update(player, seed=uids.index(player.uid) + 1)


def _imported_seeds(tournament: Tournament) -> tuple[str, ...]:
    """Return the seeds of a playoff that another program began.

    Its log holds none, so they are read off the pairings.
    """
    return pairing.course_of(load_snapshot(tournament.pk).event).seeds


def record_about_round(
    edit: Edit, action: Action, template: str, number: int, *, reason: str = "", affects_play: bool = True
) -> None:
    message = Message(template, {"number": number})
    edit.record(action, message, round_number=number, reason=reason, affects_play=affects_play)
