from collections.abc import Collection
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from rulebook.names import fold
from tournaments.models import Change, Round, Tournament
from tournaments.prepared import prepared


def history(
    tournament: Tournament,
    *,
    player: str = "",
    round_number: int | None = None,
    table: int | None = None,
    severity: str = "",
) -> QuerySet[Change]:
    """Newest first. `player` is a UID or part of a name."""
    undoing = Change.objects.filter(undoes=OuterRef("pk"))
    changes = tournament.changes.defer("rows").annotate(is_undone=Exists(undoing)).order_by("-pk")
    if player:
        named = tournament.players.filter(Q(uid=player) | Q(search_name__contains=fold(player)))
        changes = changes.filter(pk__in=named.values("changes"))
    wanted = {"round_number": round_number, "table": table, "severity": severity}
    return changes.filter(**{field: value for field, value in wanted.items() if value})


def rounds_with_news(current: Round, players: Collection[int] | None = None) -> dict[int, int | None]:
    """By player id, the round of their latest move or rewritten result, since this one was published."""
    return dict(_news(current.tournament_id, current.number, None if players is None else list(players)))


@prepared
def _news(tournament_id: int, number: int, players: list[int] | None) -> QuerySet[Change, Any]:
    entries = Change.objects.filter(tournament=tournament_id)
    published = entries.filter(action="publish").order_by("-pk").values("pk")[:1]
    moves = ("repair", "reseat")
    moved = Q(action__in=moves) | Q(undoes__action__in=moves)
    rewritten = Q(round_number__lt=number, play_revision__gt=0)
    news = entries.filter(
        moved | rewritten,
        Q(players__isnull=False) if players is None else Q(players__in=players),
        pk__gt=Coalesce(Subquery(published), 0, output_field=IntegerField()),
        round_number__lte=number,
    )
    return news.order_by("pk").values_list("players", "round_number")
