from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from rulebook.names import fold
from tournaments.models import Change, Player, Round, Tournament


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


def latest_news(player: Player, current: Round) -> Change | None:
    """The latest move of the player, or rewriting of an earlier round, since this one was published."""
    published = Change.objects.filter(tournament=player.tournament_id, action="publish").order_by("-pk")
    moves = ("repair", "reseat")
    moved = Q(action__in=moves) | Q(undoes__action__in=moves)
    rewritten = Q(round_number__lt=current.number, play_revision__gt=0)
    since = player.changes.filter(
        pk__gt=Coalesce(Subquery(published.values("pk")[:1]), 0, output_field=IntegerField())
    )
    return (
        since.filter(moved | rewritten, round_number__lte=current.number).defer("rows").order_by("pk").last()
    )
