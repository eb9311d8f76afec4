"""Uploading past events into a season."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS
from tournaments.api.base import StoreEndpoint
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer, Text
from tournaments.core.access import Right
from tournaments.core.limits import MAX_FILES_AT_ONCE, length_of
from tournaments.files.dates import DateSource
from tournaments.jobs.kinds import Order
from tournaments.jobs.waiting import result_of
from tournaments.models import Season
from tournaments.past_events import jobs
from tournaments.past_events.commands.uploading import Destination
from tournaments.past_events.reports import Outcome, UploadReport


class PastEventsBody(Body):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        max_length=MAX_FILES_AT_ONCE,
        help_text="Once for each file.",
    )
    season = serializers.IntegerField(default=None, help_text="The id of one of the store's seasons.")
    name = serializers.CharField(
        max_length=length_of(Season, "name"),
        default="",
        help_text="Instead of `season`: the name of a new one. If a season has it already, that one is used.",
    )
    preset = serializers.ChoiceField(
        list(SEASON_PRESETS), default=DEFAULT_SEASON_PRESET, help_text="The rules of a new season."
    )


class PastFileAnswer(Answer):
    file_name = serializers.CharField()
    outcome = serializers.ChoiceField(list(map(str, Outcome)))
    code = serializers.CharField(help_text="For programs: why it is `refused` or `unfinished`.")
    event_id = serializers.IntegerField(allow_null=True)
    event_name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    date_source = serializers.ChoiceField(list(map(str, DateSource)))
    notes = serializers.ListField(child=Text(), help_text="What the organizer has to know or do.")
    warnings = serializers.ListField(child=Text(), help_text="From reading the file.")


class PastEventsAnswer(Answer):
    season_id = serializers.IntegerField(allow_null=True, help_text="Null if no file went into a new season.")
    kept_rules = serializers.BooleanField(
        help_text="A season had that name, and other rules than the preset."
    )
    files = PastFileAnswer(many=True)


class PastEvents(StoreEndpoint):
    right = Right.RUN

    @extend_schema(request=PastEventsBody, responses=PastEventsAnswer)
    def post(self, request: Request, store_id: int) -> Response:
        """Make each of many files a finished event in a season

        The status is 200 even if files are refused, so read each one's `outcome`. Sending a file again adds
        nothing twice. Each entry is a person of its own until the store's matches are confirmed.
        """
        body = self.body(PastEventsBody)
        destination = Destination(body["season"], body["name"], body["preset"])
        arguments, data = jobs.packed(self.store, body["file"], destination)
        result = result_of(jobs.ADD_PAST_EVENTS, Order(self.account, None, arguments, data, self.store))
        return PastEventsAnswer.of(UploadReport.from_json(result))
