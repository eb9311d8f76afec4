"""An event in each format, and its tables to download."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import interchange
from tournaments import downloads
from tournaments.access import Right
from tournaments.api import bodies
from tournaments.api.answers import Answer, ImportAnswer
from tournaments.api.base import EventEndpoint
from tournaments.api.schema import DOWNLOAD
from tournaments.api.viewing import Reading
from tournaments.commands import importing
from tournaments.wording import translated


class ColumnsBody(bodies.AsOf):
    field = serializers.ListField(
        child=serializers.ChoiceField(list(interchange.STANDINGS_FIELDS)),
        default=None,
        help_text="Columns, by the log's numbers for them. With none, those of the event's settings.",
    )


class FormatAnswer(Answer):
    name = serializers.CharField(help_text="What follows `export/` in the address of the file.")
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
        formats = [
            {
                "name": offer.format.name,
                "title": translated(offer.format.label),
                "ending": offer.format.ending,
                "media_type": offer.format.media_type,
                "available": offer.available,
                "scope": translated(offer.format.scope),
                "losses": list(map(translated, offer.losses)),
            }
            for offer in downloads.offers(self.tournament)
        ]
        return Response({"formats": formats})


class Export(EventEndpoint):
    right = Right.RUN
    format_name = ""

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        """Download the event in this format, if it suits the event"""
        return downloads.whole_event(self.tournament, self.format_name)


class Log(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        """Download the log"""
        return downloads.log(self.tournament)

    @extend_schema(request=bodies.Upload, responses=ImportAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Replace the event with a log of the same UID"""
        warnings = importing.replace_from_log(
            self.account, self.tournament, self.body(bodies.Upload)["file"].read()
        )
        return ImportAnswer.of({"id": event_id, "warnings": warnings})


class PublicLog(Reading):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, **event: object) -> HttpResponseBase:
        """Download the log as anyone may see it"""
        return downloads.public_log(self.tournament)


class StandingsFile(EventEndpoint):
    right = Right.RUN

    @extend_schema(
        parameters=[OpenApiParameter("ending", str, "path", enum=list(downloads.TABLE_FILES)), ColumnsBody],
        responses=DOWNLOAD,
    )
    def get(self, request: Request, event_id: int, ending: str) -> HttpResponseBase:
        """Download the standings as a table"""
        query = self.query(ColumnsBody)
        return downloads.standings_table(self.tournament, ending, query["round"], query["field"] or None)


class PairingsFile(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int, number: int) -> HttpResponseBase:
        """Download a round's pairings as text"""
        return downloads.pairings_text(self.tournament, number)


class PairingsCsv(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int, number: int) -> HttpResponseBase:
        """Download a round's pairings as CSV."""
        return downloads.pairings_csv(self.tournament, number)
