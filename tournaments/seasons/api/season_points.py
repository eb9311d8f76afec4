"""A season's list of achievements, and its adjustments."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import done
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.limits import length_of
from tournaments.models import Achievement, Person, SeasonAdjustment
from tournaments.seasons.api.base import Exact, SeasonEndpoint, points
from tournaments.seasons.commands import achievement_list, adjustments
from tournaments.seasons.queries.lookups import adjustments_of


class NewSeasonAchievementBody(Body):
    name = serializers.CharField(max_length=length_of(Achievement, "name"))
    points = points(help_text="Negative for what the league discourages.")


class SeasonAchievementChangeBody(Body):
    name = serializers.CharField(max_length=length_of(Achievement, "name"), required=False)
    points = points(required=False, help_text="They apply to earlier claims too.")
    retired = serializers.BooleanField(required=False, allow_null=True)


class NewSeasonAdjustmentBody(Body):
    person = serializers.CharField(
        source="person_uid", max_length=length_of(Person, "uid"), help_text="A UID."
    )
    points = points()
    reason = serializers.CharField(
        max_length=length_of(SeasonAdjustment, "reason"),
        help_text="Everyone who can see the table can read it.",
    )


class SeasonAchievementAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    points = Exact()
    retired = serializers.BooleanField(help_text="It cannot be claimed again. Earlier claims still count.")


class SeasonAdjustmentAnswer(Answer):
    id = serializers.IntegerField()
    person = serializers.CharField(source="person.main.uid")
    name = serializers.CharField(source="person.main.name")
    points = Exact()
    reason = serializers.CharField()


class SeasonAchievements(SeasonEndpoint):
    @extend_schema(responses=paged(SeasonAchievementAnswer))
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """List a season's achievements."""
        return self.paged(self.season.achievements.order_by("pk"), SeasonAchievementAnswer())

    @extend_schema(request=NewSeasonAchievementBody, responses={201: SeasonAchievementAnswer})
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Add an achievement to a season's list."""
        added = achievement_list.add_achievement(
            self.account, self.season, **self.body(NewSeasonAchievementBody)
        )
        return SeasonAchievementAnswer.of(added, status.HTTP_201_CREATED)


class OneSeasonAchievement(SeasonEndpoint):
    @extend_schema(request=SeasonAchievementChangeBody, responses=SeasonAchievementAnswer)
    def patch(self, request: Request, store_id: int, season_id: int, achievement_uid: str) -> Response:
        """Change, retire or bring back an achievement."""
        values = self.body(SeasonAchievementChangeBody)
        changed = achievement_list.change_achievement(self.account, self.season, achievement_uid, **values)
        return SeasonAchievementAnswer.of(changed)


class SeasonAdjustments(SeasonEndpoint):
    @extend_schema(responses=paged(SeasonAdjustmentAnswer))
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """List a season's adjustments, the newest first."""
        return self.paged(adjustments_of(self.season), SeasonAdjustmentAnswer())

    @extend_schema(request=NewSeasonAdjustmentBody, responses={201: SeasonAdjustmentAnswer})
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Add points to a person's total, or take some."""
        added = adjustments.adjust(self.account, self.season, **self.body(NewSeasonAdjustmentBody))
        return SeasonAdjustmentAnswer.of(added, status.HTTP_201_CREATED)


class OneSeasonAdjustment(SeasonEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, season_id: int, adjustment_id: int) -> Response:
        """Take an adjustment back."""
        adjustments.take_back_adjustment(self.account, self.season, adjustment_id)
        return done()
