"""Events, their settings and their files."""

from pathlib import PurePath
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers, status
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.presets import PRESETS
from tournaments import declared, downloads, setting_paths
from tournaments.access import Right, staffed_by
from tournaments.api import bodies
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.catalog import catalog
from tournaments.commands import deleting, events, importing
from tournaments.commands.settings import change_settings
from tournaments.models import Tournament
from tournaments.models.tournament import MAX_ANNOUNCEMENT_LENGTH
from tournaments.time_zones import zone_names
from tournaments.wording import translated


class NewEventBody(bodies.NewEvent):
    time_zone = serializers.ChoiceField(zone_names(), default="UTC")


class DetailsBody(bodies.Details):
    time_zone = serializers.ChoiceField(zone_names(), required=False)
    decklist_deadline = serializers.DateTimeField(
        required=False, allow_null=True, help_text="With no offset, it is read in the event's time zone."
    )
    announcement = serializers.CharField(required=False, allow_blank=True, max_length=MAX_ANNOUNCEMENT_LENGTH)


def _event(tournament: Tournament) -> dict[str, Any]:
    return {
        "id": tournament.pk,
        "uid": tournament.uid,
        "name": tournament.name,
        "date": tournament.date,
        "time_zone": tournament.time_zone,
        "decklist_deadline": tournament.decklist_deadline,
        "announcement": tournament.announcement,
        "archived": tournament.archived,
        "finished": tournament.finished,
        "simulated": tournament.simulated,
        "public_path": tournament.get_absolute_url(),
        "join_code": tournament.join_code,
        "joining_open": tournament.joining_open,
    }


class Catalog(Endpoint):
    def get(self, request: Request) -> Response:
        return Response(catalog())


class Imports(Endpoint):
    def post(self, request: Request) -> Response:
        file = self.body(bodies.Upload)["file"]
        tournament, warnings = importing.import_file(self.account, file.read(), PurePath(file.name).stem)
        return Response(
            {"id": tournament.pk, "warnings": list(map(translated, warnings))}, status.HTTP_201_CREATED
        )


class Events(Endpoint):
    def get(self, request: Request) -> Response:
        return self.paged(staffed_by(self.account).order_by("-pk"), _event)

    def post(self, request: Request) -> Response:
        body = self.body(NewEventBody)
        name, date = body["name"], body.get("date")
        with timezone.override(body["time_zone"]):
            if "copy_of" in body:
                source = get_object_or_404(staffed_by(self.account), pk=body["copy_of"])
                tournament = events.copy_event(self.account, source, name, date)
            else:
                tournament = events.create_event(self.account, name, PRESETS[body["preset"]].config, date)
        return Response(_event(tournament), status.HTTP_201_CREATED)


class Event(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return Response(_event(self.tournament))

    def patch(self, request: Request, event_id: int) -> Response:
        # Read twice: the first time for the zone that the deadline is in.
        with timezone.override(self.body(DetailsBody).get("time_zone", self.tournament.time_zone)):
            events.describe_event(self.account, self.tournament, **self.body(DetailsBody))
        self.tournament.refresh_from_db()
        return self.get(request, event_id)

    def delete(self, request: Request, event_id: int) -> Response:
        deleting.delete_event(self.account, self.tournament)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Finished(EventEndpoint):
    def put(self, request: Request, event_id: int) -> Response:
        events.finish_event(self.account, self.tournament)
        return Response({"finished": True})

    def delete(self, request: Request, event_id: int) -> Response:
        events.reopen_event(self.account, self.tournament)
        return Response({"finished": False})


class Settings(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        config = self.tournament.config
        whole = declared.params_by_name(declared.event_sections(config))
        paths = [*whole, *declared.params_by_name(declared.round_sections(config))]
        values = {path: setting_paths.read(config, path) for path in paths}
        return Response(
            values | {path: param.default for path, param in whole.items() if values[path] is None}
        )

    def patch(self, request: Request, event_id: int) -> Response:
        if not isinstance(request.data, dict):
            raise ValidationError("Send an object of settings.")
        change_settings(self.account, self.tournament, request.data)
        self.tournament.refresh_from_db()
        return self.get(request, event_id)


class Log(EventEndpoint):
    right = Right.RUN

    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        return downloads.log(self.tournament)

    def put(self, request: Request, event_id: int) -> Response:
        warnings = importing.replace_from_log(
            self.account, self.tournament, self.body(bodies.Upload)["file"].read()
        )
        return Response({"id": event_id, "warnings": list(map(translated, warnings))})


class PublicLog(EventEndpoint):
    def get(self, request: Request, event_id: int) -> HttpResponseBase:
        return downloads.public_log(self.tournament)


class StandingsFile(EventEndpoint):
    right = Right.RUN

    def get(self, request: Request, event_id: int, ending: str) -> HttpResponseBase:
        return downloads.standings_table(self.tournament, ending, self.query(bodies.AsOf)["round"])


class PairingsFile(EventEndpoint):
    right = Right.RUN

    def get(self, request: Request, event_id: int, number: int) -> HttpResponseBase:
        return downloads.pairings_text(self.tournament, number)
