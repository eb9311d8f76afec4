"""An event in each format, and its tables to download."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import interchange
from interchange.formats import LOG
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, ImportAnswer
from tournaments.api.schema import DOWNLOAD
from tournaments.core.access import Right
from tournaments.files import downloads, formats, jobs


class ColumnsBody(bodies.AsOf):
    field = serializers.ListField(
        child=serializers.ChoiceField(list(interchange.STANDINGS_FIELDS)),
        default=None,
        help_text="Columns, by the log's numbers for them. With none, those of the event's settings.",
    )


class FormatAnswer(Answer):
    name = serializers.CharField(help_text="What follows `export/` in the file's URL.")
    title = serializers.CharField()
    ending = serializers.CharField()
    media_type = serializers.CharField()
    available = serializers.BooleanField(help_text="Whether the format suits this event.")
    scope = serializers.CharField(help_text="The events that it suits.")
    losses = serializers.ListField(
        child=serializers.CharField(),
        help_text="What this event has that the format cannot hold. "
        "For the log, which holds it all: what EDH_matchmaker will rank differently.",
    )


class FormatsAnswer(Answer):
    formats = FormatAnswer(many=True)


class Formats(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=FormatsAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """List the formats, with what each cannot hold of this event"""
        return FormatsAnswer.of({"formats": self.result_of(formats.LIST_LOSSES)})


class Export(EventEndpoint):
    right = Right.RUN
    format_name = ""

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        """Download the event in this format, if it suits the event"""
        return self.download(jobs.WHOLE_EVENT, format_name=self.format_name)


class Log(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        """Download the log"""
        return self.download(jobs.WHOLE_EVENT, format_name=LOG.name)

    @extend_schema(request=bodies.Upload, responses=ImportAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Replace the event with a log of the same UID"""
        summary = self.result_of(jobs.REPLACE, self.body(bodies.Upload)["file"].read())
        return ImportAnswer.of(summary, warnings=jobs.warnings_in(summary))


class PublicLog(Reading):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, **event: object) -> HttpResponseBase:
        """Download the log as anyone may see it"""
        return downloads.public_log(self.tournament, request.headers.get("Accept-Encoding", ""))


class StandingsFile(EventEndpoint):
    right = Right.RUN

    @extend_schema(
        parameters=[OpenApiParameter("ending", str, "path", enum=list(downloads.TABLE_FILES)), ColumnsBody],
        responses=DOWNLOAD,
    )
    def get(self, request: Request, event_id: int, ending: str) -> HttpResponseBase:
        """Download the standings as a table"""
        query = self.query(ColumnsBody)
        return self.download(
            jobs.STANDINGS, ending=ending, number=query["round"], fields=query["field"] or None
        )


class PairingsFile(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int, number: int) -> HttpResponseBase:
        """Download a round's pairings as text"""
        return self.download(jobs.PAIRINGS_TEXT, number=number)


class PairingsCsv(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int, number: int) -> HttpResponseBase:
        """Download a round's pairings as CSV."""
        return self.download(jobs.PAIRINGS_CSV, number=number)
