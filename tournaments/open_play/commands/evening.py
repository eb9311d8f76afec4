"""Opening and closing the queue."""

from rulebook.messages import Message, gettext_noop
from rulebook.phases import Phase, phase_at, with_phase_length
from rulebook.schedule import most_swiss_rounds
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round, next_round_number
from tournaments.models import Account, QueueEntry, Tournament
from tournaments.open_play.queries.night import no_open_play, open_phase
from tournaments.phases.commands.beginning import begin_phase
from tournaments.rounds.commands.rounds import refuse_if_outstanding

# How many rounds an open queue may fill. It is more than a day of games, and leaves room to add a cut.
MOST_ROUNDS = 40


def require_open_phase(tournament: Tournament) -> Phase:
    if (phase := open_phase(tournament)) is None:
        raise no_open_play()
    return phase


def require_open_queue(tournament: Tournament) -> Phase:
    refuse_if_shut(tournament)
    phase = require_open_phase(tournament)
    if not tournament.queue_open:
        raise ConflictError("queue_closed", gettext_noop("The queue is closed. Staff can open it."))
    return phase


def open_queue(actor: Account, tournament: Tournament) -> None:
    """Begin open play, or go on with it. Pods start by themselves until the queue is closed."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        phase = require_open_phase(edit.tournament)
        if edit.tournament.queue_open:
            return
        if (last := current_round(edit.tournament)) and last.number < phase.first_round:
            refuse_if_outstanding(last)
            begin_phase(actor, edit.tournament)
            edit.tournament.refresh_from_db()
        edit.take_snapshot(Message(gettext_noop("Before opening the queue")))
        edit.remove(edit.tournament.rounds.filter(draft=True))
        edit.update(edit.tournament, queue_open=True)
        make_room(edit, phase)
        edit.record(Action.OPEN_QUEUE, Message(gettext_noop("Opened the queue.")))


def make_room(edit: Edit, phase: Phase) -> Phase:
    """Make the phase as long as the event has room for, and return it as it is then."""
    config = edit.tournament.config
    room = most_swiss_rounds(config) - (config.n_rounds - phase.rounds)
    config = with_phase_length(config, phase.number, max(phase.rounds, min(room, MOST_ROUNDS)))
    edit.update(edit.tournament, settings=config.to_json())
    return phase_at(config, phase.first_round)


def close_queue(actor: Account, tournament: Tournament) -> None:
    """Start no more pods. Those that are playing go on, and the cut or the finish follows them."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if edit.tournament.queue_open:
            edit.take_snapshot(Message(gettext_noop("Before closing the queue")))
            shut_queue(edit)
            edit.record(Action.CLOSE_QUEUE, Message(gettext_noop("Closed the queue.")))


def shut_queue(edit: Edit) -> None:
    """Close and empty the queue, so that opening it again seats nobody who has gone home."""
    if edit.update(edit.tournament, queue_open=False):
        for entry in QueueEntry.objects.filter(player__tournament=edit.tournament):
            edit.update(entry, queued=False, party=0, accepts=[], parted="")
        fit_length(edit)


def fit_length(edit: Edit) -> None:
    """With the queue closed, end the phase with the rounds that it has filled, so that the next follows."""
    tournament = edit.tournament
    if not tournament.queue_open and (phase := open_phase(tournament)):
        filled = max(1, next_round_number(tournament) - phase.first_round)
        edit.update(tournament, settings=with_phase_length(tournament.config, phase.number, filled).to_json())
