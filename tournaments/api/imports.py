"""A new event from a file."""

from pathlib import PurePath

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from interchange.player_lists import list_as_event, may_be_list, parse_choices
from rulebook.presets import PRESETS
from tournaments.api.answers import ImportAnswer
from tournaments.api.base import Endpoint
from tournaments.api.bodies import Upload
from tournaments.commands import importing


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
