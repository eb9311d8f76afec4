"""Who meets whom in which round of a round robin, with the results so far."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.snapshot import Outcome
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, uids
from tournaments.api.schema import paged
from tournaments.schedules.crosstables import crosstables
from tournaments.schedules.queries import schedules


class ScheduledPlayerAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()


class ScheduledSideAnswer(ScheduledPlayerAnswer):
    outcome = serializers.CharField(
        help_text=f"One of {', '.join(f'`{each}`' for each in Outcome if each is not Outcome.PENDING)}. "
        "Empty until it is decided, for a player who had left, and while the standings are hidden."
    )
    score = serializers.CharField(help_text="In games, with this player's first. Empty where there is none.")


class ScheduledMatchAnswer(Answer):
    players = ScheduledSideAnswer(source="sides", many=True)
    is_played = serializers.BooleanField(help_text="False if the first player's bye or loss settles it.")
    table = serializers.IntegerField(allow_null=True)


class ScheduledRoundAnswer(Answer):
    number = serializers.IntegerField()
    is_published = serializers.BooleanField()
    matches = ScheduledMatchAnswer(source="fixtures", many=True)
    resting = ScheduledPlayerAnswer(many=True, help_text="They have no match, and score nothing.")


class GroupScheduleAnswer(Answer):
    phase = serializers.IntegerField(source="schedule.phase.number")
    group = serializers.IntegerField(source="group.number")
    players = uids(source="group.members")
    rounds = ScheduledRoundAnswer(many=True)


class Schedules(Reading):
    @extend_schema(responses=paged(GroupScheduleAnswer))
    def get(self, request: Request, **event: object) -> Response:
        """List each group's whole schedule, once it is drawn"""
        drawn = schedules(self.tournament)
        tables = [table for each in drawn for table in crosstables(self.viewer, each, each.groups)]
        return self.paged(tables, GroupScheduleAnswer())
