"""A whole event in each format."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import downloads
from tournaments.access import Right
from tournaments.api.answers import Answer
from tournaments.api.base import EventEndpoint
from tournaments.api.schema import DOWNLOAD
from tournaments.wording import translated


class FormatAnswer(Answer):
    name = serializers.CharField(help_text="What follows `export/` in the address of the file.")
    title = serializers.CharField()
    ending = serializers.CharField()
    media_type = serializers.CharField()
    available = serializers.BooleanField(help_text="Whether the format suits this event.")
    scope = serializers.CharField(help_text="The events that it suits.")
    losses = serializers.ListField(
        child=serializers.CharField(), help_text="What this event has that the format cannot hold."
    )


class FormatsAnswer(Answer):
    formats = FormatAnswer(many=True)


class Formats(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=FormatsAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """List the formats, with what each cannot hold of this event."""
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
        """Download the event in this format. One that does not suit the event is refused."""
        return downloads.whole_event(self.tournament, self.format_name)
