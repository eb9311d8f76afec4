"""Running a phase's timers, such as those for drafting and deck building."""

from rulebook.limits import MAX_MINUTES
from rulebook.messages import Message, gettext_noop
from tournaments.core.actions import Action
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_choice, check_range
from tournaments.groups.commands.seating import editing_chart
from tournaments.groups.queries.timers import current_timer, read_timer, timers_of
from tournaments.models import Account, PhaseClock, Tournament
from tournaments.rounds.commands.clock import adjust_clock


def set_timer(
    actor: Account,
    tournament: Tournament,
    name: str | None = None,
    *,
    running: bool | None = None,
    add_minutes: int | None = None,
    shown: str | None = None,
) -> None:
    """Start, pause or adjust a timer as `set_clock` does a round's clock. Starting one ends the one before.

    With no `name` it is the current timer. `shown` is the key of the timer that the actor's page showed.
    """
    check_range("add_minutes", add_minutes, -MAX_MINUTES, MAX_MINUTES)
    with editing_chart(actor, tournament) as (edit, chart):
        if (current := current_timer(chart)) is None:
            raise ConflictError("no_timer", gettext_noop("The settings give no time to any timer."))
        timers = {timer.name: timer for timer in timers_of(chart)}
        name = name or current.timer.name
        check_choice("timer", name, list(timers))
        if shown not in (None, current.key) or (name != current.timer.name and not running):
            raise ConflictError(
                "other_timer", gettext_noop("Another timer is on the clock now, so nothing was done.")
            )
        before = read_timer(chart, timers[name])
        if running in (None, before.running) and not add_minutes:
            return
        clock = chart.clock
        if clock is None:
            (clock,) = edit.add(
                [PhaseClock(tournament=edit.tournament, phase=chart.phase.number, timer=name)]
            )
        edit.update(clock, timer=name)
        values = {
            "timer": Message(timers[name].label),
            "change": adjust_clock(edit, clock, before, running, add_minutes),
        }
        edit.record(
            Action.SET_TIMER, Message(gettext_noop("%(timer)s: %(change)s"), values), affects_play=False
        )
