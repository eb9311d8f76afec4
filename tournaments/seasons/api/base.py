"""What the endpoints of a season share."""

from functools import cached_property
from typing import Any

from django.http import Http404
from rest_framework import serializers

from scoring.seasons.points import in_full
from tournaments.api.base import OpenEndpoint, StoreEndpoint
from tournaments.models import Season
from tournaments.models.season import MAX_SEASON_POINTS
from tournaments.seasons.queries.lookups import find_season, season_at


class Exact(serializers.CharField):
    """A decimal as text, with every digit, so that no program rounds it."""

    def to_representation(self, value: Any) -> str:
        return in_full(value)


def points(**options: Any) -> serializers.DecimalField:
    limits: dict[str, Any] = {"min_value": -MAX_SEASON_POINTS, "max_value": MAX_SEASON_POINTS}
    return serializers.DecimalField(max_digits=8, decimal_places=2, **limits, **options)


class SeasonEndpoint(StoreEndpoint):
    """For the members of the season's store."""

    @cached_property
    def season(self) -> Season:
        return find_season(self.store, self.kwargs["season_id"])


class PublicSeasonEndpoint(OpenEndpoint):
    """For anyone who has the season's slug."""

    @cached_property
    def season(self) -> Season:
        if (season := season_at(self.kwargs["season_slug"])) is None:
            raise Http404
        return season
