"""A whole event in each format."""

from pathlib import PurePath

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from interchange.lists import list_as_event, may_be_list
from interchange.player_lists import parse_choices
from rulebook.presets import PRESETS
from tournaments import downloads
from tournaments.access import Right
from tournaments.api.answers import Answer, ImportAnswer
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.api.bodies import Upload
from tournaments.api.schema import DOWNLOAD
from tournaments.commands import importing
from tournaments.wording import translated


class ImportBody(Upload):
    preset = serializers.ChoiceField(
        list(PRESETS), default=None, help_text="For a list of players: the settings of their event."
    )
    choice = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="For a list of players that can be read in more than one way, such as `commas=last_first`.",
    )


class Imports(Endpoint):
    @extend_schema(request=ImportBody, responses={201: ImportAnswer})
    def post(self, request: Request) -> Response:
        """Import an event from a file of any format that Podium reads, or start one from a list of players"""
        body = self.body(ImportBody)
        data, name = body["file"].read(), PurePath(body["file"].name)
        if may_be_list(data, name.name):
            imported = list_as_event(data, name.name, body["preset"], parse_choices(body["choice"]))
            tournament, warnings = importing.import_event(self.account, imported, name.stem)
        else:
            tournament, warnings = importing.import_file(self.account, data, name.stem)
        return ImportAnswer.of({"id": tournament.pk, "warnings": warnings}, status.HTTP_201_CREATED)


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
