"""A new event from a file."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.presets import PRESETS
from tournaments.api.base import Endpoint
from tournaments.api.bodies import Starting, Upload, store_id
from tournaments.api.responses import ImportAnswer
from tournaments.files import jobs
from tournaments.jobs.kinds import Order
from tournaments.jobs.waiting import result_of
from tournaments.presets.queries import usable_preset, with_game_name


class ImportBody(Upload, Starting):
    preset = serializers.ChoiceField(
        list(PRESETS), default=None, help_text="For a list of players: the settings of their event."
    )
    store = store_id()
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
        config, store = body["preset"] and PRESETS[body["preset"]].config, body["store"]
        if "saved_preset" in body:
            saved = usable_preset(self.account, body["saved_preset"])
            config, store = saved.config, store or saved.store_id
        arguments = {
            "file_name": body["file"].name,
            "settings": config and with_game_name(config, body["game_name"]).to_json(),
            "choices": body["choice"],
            "store": store,
        }
        summary = result_of(jobs.IMPORT, Order(self.account, None, arguments, body["file"].read()))
        return ImportAnswer.of(summary, status.HTTP_201_CREATED, warnings=jobs.warnings_in(summary))
