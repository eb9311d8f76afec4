"""The presets that a store has saved."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import StoreEndpoint, done
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right
from tournaments.core.limits import length_of
from tournaments.models import SavedPreset
from tournaments.presets import commands, queries


class NewPresetBody(Body):
    name = serializers.CharField(max_length=length_of(SavedPreset, "name"))
    event = serializers.IntegerField(help_text="The event of this store whose settings it takes.")


class PresetChangeBody(Body):
    name = serializers.CharField(max_length=length_of(SavedPreset, "name"), required=False)
    event = serializers.IntegerField(
        required=False, help_text="An event of this store whose settings replace the preset's."
    )


class SavedPresetAnswer(Answer):
    id = serializers.IntegerField(help_text="Send it as `saved_preset` to create an event.")
    name = serializers.CharField()
    summary = serializers.SerializerMethodField()
    saved_at = serializers.DateTimeField(help_text="When it got these settings.")
    config = serializers.DictField(source="settings")

    def get_summary(self, preset: SavedPreset) -> str:
        return queries.summary_of(preset.config)


class Presets(StoreEndpoint):
    right = Right.RUN

    @extend_schema(responses=paged(SavedPresetAnswer))
    def get(self, request: Request, store_id: int) -> Response:
        """List the store's own presets"""
        return self.paged(self.store.presets.order_by("pk"), SavedPresetAnswer())

    @extend_schema(request=NewPresetBody, responses={201: SavedPresetAnswer})
    def post(self, request: Request, store_id: int) -> Response:
        """Save an event's settings as a preset"""
        body = self.body(NewPresetBody)
        preset = commands.save_preset(self.account, self.store, body["event"], body["name"])
        return SavedPresetAnswer.of(preset, status.HTTP_201_CREATED)


class OnePreset(StoreEndpoint):
    right = Right.RUN

    @extend_schema(responses=SavedPresetAnswer)
    def get(self, request: Request, store_id: int, preset_id: int) -> Response:
        """Show one of the store's presets"""
        return SavedPresetAnswer.of(queries.find_preset(self.store, preset_id))

    @extend_schema(request=PresetChangeBody, responses=SavedPresetAnswer)
    def patch(self, request: Request, store_id: int, preset_id: int) -> Response:
        """Rename a preset, or replace its settings"""
        body = self.body(PresetChangeBody)
        preset = commands.change_preset(
            self.account, self.store, preset_id, name=body.get("name"), event_id=body.get("event")
        )
        return SavedPresetAnswer.of(preset)

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, preset_id: int) -> Response:
        """Delete a preset. Events that were made from it do not change"""
        commands.delete_preset(self.account, self.store, preset_id)
        return done()
