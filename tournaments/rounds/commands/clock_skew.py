"""A round's clock after a move between two computers that may not agree on the time."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.core.lookups import current_round
from tournaments.groups.queries.charts import phase_ahead
from tournaments.models import Pod, QueueEntry, Report, Tournament
from tournaments.models.clock import Clock
from tournaments.rounds.queries.clocks import Reading
from tournaments.rounds.queries.progress import outstanding_pods

# A file that seems this much too new, or this old, gets a warning.
_TOO_NEW = timedelta(minutes=1)
_TOO_OLD = timedelta(minutes=5)

_BEHIND = gettext_noop(
    "This computer's time is at least %(minutes)s min behind that of the server which wrote the file. "
    "The round's clock goes on from %(time)s, where it was then."
)
_RAN_ON = gettext_noop(
    "By this computer's time the file is %(minutes)s min old, and the round's clock has run on "
    "from %(time)s for that long. If the file is newer than that, adjust the clock."
)
_RAN_OUT = gettext_noop(
    "By this computer's time the file is %(minutes)s min old, so the round would be over. "
    "In case that time is wrong, the round's clock is paused at %(time)s, where it was then."
)
_OF_A_TIMER = gettext_noop(
    "This computer's time is %(minutes)s min from when the file was written. Check the timer, which stood "
    "at %(time)s then."
)


def allow_for_skew(tournament: Tournament, written_at: datetime) -> list[Message]:
    """Correct an event that has just arrived, and return what staff should know.

    A file from the future proves that the times differ. An old one may only have been slow to arrive.
    """
    now = timezone.now()
    age = now - written_at
    if age < timedelta(0):
        # Or their authors could correct them for that much longer.
        Report.objects.filter(author__tournament=tournament).update(created_at=F("created_at") + age)
        # Or a hold would last that much longer.
        QueueEntry.objects.filter(player__tournament=tournament).update(since=F("since") + age)
        timed = Pod.objects.filter(round__tournament=tournament).exclude(started_at=None, ended_at=None)
        timed.update(started_at=F("started_at") + age, ended_at=F("ended_at") + age)
    phase = phase_ahead(tournament)
    if phase and (clock := tournament.phase_clocks.filter(phase=phase.number).first()):
        return _correct(clock, written_at, now, _OF_A_TIMER)
    round_ = None if tournament.finished else current_round(tournament)
    return _correct(round_, written_at, now) if round_ and outstanding_pods(round_).exists() else []


def _correct(clock: Clock, written_at: datetime, now: datetime, wording: str = "") -> list[Message]:
    """Correct a running clock. `wording` stands in for the warnings, which are about a round's."""
    if clock.clock_ends_at is None:
        return []
    age, left = now - written_at, (clock.clock_ends_at - written_at).total_seconds()
    template = _RAN_ON
    if age < timedelta(0):
        template, clock.clock_ends_at = _BEHIND, clock.clock_ends_at + age
    elif age > _TOO_OLD and clock.clock_ends_at <= now:
        template, clock.clock_ends_at, clock.clock_left = _RAN_OUT, None, round(left)
    clock.save(update_fields=["clock_ends_at", "clock_left"])
    if -_TOO_NEW <= age <= _TOO_OLD:
        return []
    values = {"minutes": abs(age) // timedelta(minutes=1), "time": Reading(True, True, left).text}
    return [Message(wording or template, values)]
