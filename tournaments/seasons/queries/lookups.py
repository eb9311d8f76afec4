"""One season, or one of its parts, or a refusal that says which is missing."""

from collections.abc import Sequence

from django.db.models import Count, QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Achievement, Season, SeasonAdjustment, Store, Tournament


def seasons_of(store: Store) -> QuerySet[Season]:
    """Return the store's seasons, the newest first, without the deleted ones."""
    return store.seasons.filter(deleted=False).order_by("-pk")


def deleted_seasons(store: Store) -> QuerySet[Season]:
    return store.seasons.filter(deleted=True).order_by("-pk")


def with_event_counts(seasons: Sequence[Season]) -> list[tuple[Season, int]]:
    events = Tournament.objects.filter(season__in=[season.pk for season in seasons])
    counts = dict(events.values_list("season").annotate(count=Count("pk")))
    return [(season, counts.get(season.pk, 0)) for season in seasons]


def find_season(store: Store, season_id: int, *, even_deleted: bool = False) -> Season:
    season = (store.seasons if even_deleted else seasons_of(store)).filter(pk=season_id).first()
    if season is None:
        raise MissingError("no_such_season", gettext_noop("That season is not among this store's."))
    return season


def season_at(slug: str) -> Season | None:
    return Season.objects.filter(slug=slug, deleted=False).select_related("store").first()


def find_achievement(season: Season, uid: str) -> Achievement:
    achievement = season.achievements.filter(uid=uid).first()
    if achievement is None:
        raise MissingError("no_such_achievement", gettext_noop("This season has no such achievement."))
    return achievement


def adjustments_of(season: Season) -> QuerySet[SeasonAdjustment]:
    return season.adjustments.select_related("person__merged_into").order_by("-pk")


def find_adjustment(season: Season, adjustment_id: int) -> SeasonAdjustment:
    adjustment = adjustments_of(season).filter(pk=adjustment_id).first()
    if adjustment is None:
        raise MissingError(
            "no_such_adjustment",
            gettext_noop("This season has no such adjustment. It may have been taken back."),
        )
    return adjustment
