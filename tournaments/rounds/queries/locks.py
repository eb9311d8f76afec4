"""The tables of a round whose players cannot be moved, by a repair or by hand."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import Game, Pod, Report, Round


def locked_pods(round_: Round) -> QuerySet[Pod]:
    """Return the pods with a played result, a dispute or a report, and those that staff have seen in play."""
    reported = Exists(Report.objects.filter(pod=OuterRef("pk"), state=Report.State.OPEN))
    played = (~Q(source="") | Exists(Game.objects.filter(pod=OuterRef("pk")))) & Q(walkover=False)
    pods = round_.pods.none() if round_.draft else round_.pods.all()
    return pods.filter(played | Q(disputed=True) | ~Q(sighting="") | reported)


def locked_tables(round_: Round) -> set[int]:
    return set(locked_pods(round_).values_list("table", flat=True))
