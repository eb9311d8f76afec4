"""A whole event in each format."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from interchange.formats import FORMATS
from tournaments import downloads
from tournaments.access import Right
from tournaments.api.base import EventEndpoint
from tournaments.wording import translated


class ExportFormat(serializers.Serializer[dict[str, object]]):
    name = serializers.CharField(help_text="What follows `export/` in the address of the file.")
    title = serializers.CharField()
    ending = serializers.CharField()
    media_type = serializers.CharField()
    available = serializers.BooleanField(help_text="Whether the format suits this event.")
    scope = serializers.CharField(help_text="The events that it suits.")
    losses = serializers.ListField(
        child=serializers.CharField(), help_text="What this event has that the format cannot hold."
    )


class ExportFormats(serializers.Serializer[dict[str, object]]):
    formats = ExportFormat(many=True)


class Formats(EventEndpoint):
    right = Right.RUN

    @extend_schema(
        operation_id="list_export_formats",
        summary="List the formats, with what each cannot hold of this event",
        responses=ExportFormats,
    )
    def get(self, request: Request, event_id: int) -> Response:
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

    @extend_schema(
        summary="Download the event in this format",
        responses={(200, each.media_type): OpenApiTypes.BINARY for each in FORMATS.values()},
    )
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        return downloads.whole_event(self.tournament, self.format_name)
