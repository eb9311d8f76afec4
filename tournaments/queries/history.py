from django.db.models import Exists, OuterRef, Q, QuerySet

from rulebook.names import fold
from tournaments.models import Change, Tournament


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
