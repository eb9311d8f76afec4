"""Starting, pausing and adjusting a round's clock."""

from datetime import timedelta

from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import editing, refuse_if_shut
from tournaments.errors import ConflictError
from tournaments.models import Account, Tournament
from tournaments.queries.clocks import Reading, read_clock
from tournaments.queries.lookups import current_round, find_round


def set_clock(
    actor: Account,
    tournament: Tournament,
    number: int,
    *,
    running: bool | None = None,
    add_minutes: int | None = None,
) -> None:
    """`running` is the state wanted, not a toggle, so a double click does no harm. None leaves it."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        round_ = find_round(edit.tournament, number)
        if round_ != current_round(edit.tournament):
            raise ConflictError("round_over", gettext_noop("That round is over, and has no clock."))
        before = read_clock(edit.tournament.config, round_)
        running = before.running if running is None else running
        if running == before.running and not add_minutes:
            return
        left = before.seconds_left + (add_minutes or 0) * 60
        if running:
            edit.update(round_, clock_ends_at=timezone.now() + timedelta(seconds=left), clock_left=None)
        else:
            edit.update(round_, clock_ends_at=None, clock_left=round(left))
        if running == before.running:
            template = gettext_noop("Set the clock to %(time)s.")
        else:
            template = (
                gettext_noop("Started the clock at %(time)s.")
                if running
                else gettext_noop("Paused the clock at %(time)s.")
            )
        message = Message(template, {"time": Reading(True, running, left).text})
        edit.record("set_clock", message, round_number=number, affects_play=False)
