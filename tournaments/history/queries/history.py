from collections.abc import Collection, Mapping

from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.core.actions import Action, Trait
from tournaments.core.search import name_filter
from tournaments.models import Change, Round, Tournament

MAX_PLAYER_FILTER_LENGTH = 300


def history(
    tournament: Tournament,
    *,
    player: str = "",
    round_number: int | None = None,
    table: int | None = None,
    severity: str = "",
) -> QuerySet[Change]:
    """Return the entries that match the filters, newest first. `player` is a UID or part of a name."""
    undoing = Change.objects.filter(undoes=OuterRef("pk"))
    changes = tournament.changes.defer("rows").annotate(is_undone=Exists(undoing)).order_by("-pk")
    if player:
        named = tournament.players.filter(Q(uid=player) | name_filter(player))
        changes = changes.filter(pk__in=named.values("changes"))
    wanted = {"round_number": round_number, "table": table, "severity": severity}
    return changes.filter(**{field: value for field, value in wanted.items() if value})


def rounds_with_news(current: Round, players: Collection[int] | None = None) -> dict[int, int | None]:
    """Return, by player id, the round of their latest move or corrected result since this was published."""
    entries, number = Change.objects.filter(tournament=current.tournament_id), current.number
    published = entries.filter(action=Action.PUBLISH).order_by("-pk").values("pk")[:1]
    moves = Action.with_trait(Trait.MOVES_PLAYERS)
    moved = Q(action__in=moves) | Q(undoes__action__in=moves)
    rewritten = Q(round_number__lt=number, play_revision__gt=0)
    news = entries.filter(
        moved | rewritten,
        Q(players__isnull=False) if players is None else Q(players__in=players),
        pk__gt=Coalesce(Subquery(published), 0, output_field=IntegerField()),
        round_number__lte=number,
    )
    return dict(news.order_by("pk").values_list("players", "round_number"))


def games_with_news(current: Round, latest_rounds: Mapping[int, int]) -> dict[int, int]:
    """Return, by player id, the round of a changed pod or a corrected game since their latest pod started.

    It is `rounds_with_news` for open play. `latest_rounds` has the round of each player's latest pod.
    """
    entries = Change.objects.filter(
        tournament=current.tournament_id,
        players__in=list(latest_rounds),
        play_revision__gt=0,
    )
    news: dict[int, int] = {}
    for player, action, number in entries.order_by("pk").values_list("players", "action", "round_number"):
        latest = latest_rounds[player]
        if action == Action.START_POD:
            news.pop(player, None)
        elif number and (number < latest or (number == latest and action == Action.CHANGE_POD)):
            news[player] = number
    return news
