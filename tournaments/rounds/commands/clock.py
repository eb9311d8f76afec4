"""Starting, pausing and adjusting a round's clock."""

from datetime import timedelta

from django.utils import timezone

from rulebook.limits import MAX_MINUTES
from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.lookups import current_round, find_round
from tournaments.models import Account, Tournament
from tournaments.models.clock import Clock
from tournaments.rounds.queries.clocks import Reading, read_clock
from tournaments.rounds.queries.progress import refuse_in_open_play


def set_clock(
    actor: Account,
    tournament: Tournament,
    number: int,
    *,
    running: bool | None = None,
    add_minutes: int | None = None,
) -> None:
    """Start, pause or adjust the clock.

    `running` is the state wanted, not a toggle, so a double click does no harm. None leaves it.
    """
    check_range("add_minutes", add_minutes, -MAX_MINUTES, MAX_MINUTES)
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        round_ = find_round(edit.tournament, number)
        refuse_in_open_play(round_)
        if round_ != current_round(edit.tournament):
            raise ConflictError("round_over", gettext_noop("That round is over, and has no clock."))
        before = read_clock(edit.tournament.config, round_)
        if running in (None, before.running) and not add_minutes:
            return
        message = adjust_clock(edit, round_, before, running, add_minutes)
        edit.record(Action.SET_CLOCK, message, round_number=number, affects_play=False)


def adjust_clock(
    edit: Edit, clock: Clock, before: Reading, running: bool | None, add_minutes: int | None
) -> Message:
    """Change a clock that reads `before`, and return the words for the history."""
    running = before.running if running is None else running
    left = before.seconds_left + (add_minutes or 0) * 60
    if running:
        edit.update(clock, clock_ends_at=timezone.now() + timedelta(seconds=left), clock_left=None)
    else:
        edit.update(clock, clock_ends_at=None, clock_left=round(left))
    if running == before.running:
        template = gettext_noop("Set the clock to %(time)s.")
    elif running:
        template = gettext_noop("Started the clock at %(time)s.")
    else:
        template = gettext_noop("Paused the clock at %(time)s.")
    return Message(template, {"time": Reading(True, running, left).text})
