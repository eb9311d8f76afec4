"""The pods of an open night."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from rulebook.messages import gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.models import Pod, Round, Seat, Tournament
from tournaments.results.queries.tables import Table, load_table
from tournaments.rounds.queries.progress import outstanding_pods

# Long enough to notice a pod; too short to leave a game that is going badly.
DECLINING_WINDOW = timedelta(minutes=3)


def running_pods(latest: Round | None) -> QuerySet[Pod]:
    """Return the pods of open play that are being played, by table. `latest` is the event's latest round."""
    return outstanding_pods(latest) if latest and not latest.format.has_rounds else Pod.objects.none()


def finished_pods(round_: Round | None) -> QuerySet[Pod]:
    """Return the pods that are over in this round's phase of open play, the latest first."""
    if round_ is None or round_.format.has_rounds:
        return Pod.objects.none()
    over = round_.pods_alongside.exclude(pk__in=outstanding_pods(round_).values("pk"))
    return over.order_by(F("ended_at").desc(nulls_last=True), "-round__number", "-position")


def latest_games(round_: Round) -> dict[int, int]:
    """Return, by player id, the round of their latest game of open play up to this one."""
    if round_.format.has_rounds:
        return {}
    seats = Seat.objects.filter(pod__in=round_.pods_alongside, round__number__lte=round_.number)
    return dict(seats.order_by("round__number").values_list("player", "round__number"))


def find_running_table(tournament: Tournament, pod_uid: str) -> Table:
    pod = (
        running_pods(current_round(tournament)).filter(uid=pod_uid).first() if pod_uid.isprintable() else None
    )
    if pod is None:
        raise ConflictError("pod_gone", gettext_noop("That pod has ended or changed, so nothing was done."))
    return load_table(tournament.config, pod)


def may_decline(table: Table) -> bool:
    """Return whether a player can still turn this pod down, which dissolves it."""
    started = table.pod.started_at
    is_untouched = not (table.is_over or table.reports or table.penalized or table.pod.sighting)
    return is_untouched and started is not None and timezone.now() - started <= DECLINING_WINDOW
