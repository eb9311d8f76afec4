"""Events and their settings."""

from contextlib import nullcontext

from django.conf import settings
from django.db.models import BigIntegerField
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_DIVISIONS
from rulebook.options import DECK_FORMAT
from rulebook.presets import DEFAULT_PRESET, PRESETS
from tournaments.api import bodies
from tournaments.api.base import Endpoint, EventEndpoint, done
from tournaments.api.responses import Answer, EventAnswer, Text, numbers
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right, staffed_by
from tournaments.core.limits import length_of
from tournaments.core.lookups import draft_round
from tournaments.core.time_zones import zone_names
from tournaments.events.commands import archiving, deleting, events
from tournaments.events.commands.demo import create_demo
from tournaments.events.commands.settings import change_settings
from tournaments.events.configuration import declared, phase_changes, setting_paths
from tournaments.events.queries.next_step import Step, next_step
from tournaments.models import Player, Tournament
from tournaments.models.tournament import MAX_ANNOUNCEMENT_LENGTH, MAX_FEE
from tournaments.presets.queries import usable_preset, with_deck_format, with_game_name
from tournaments.schedules.forecasts import planned_config
from tournaments.standings.api.ties import TieAnswer
from tournaments.standings.commands.winner import guarding_winner
from tournaments.standings.queries import computed
from tournaments.standings.queries.ties import stored_tie
from tournaments.standings.queries.winner import current_winners
from tournaments.stores.queries.stores import find_store
from tournaments.tiebreakers.commands import as_previewed

_WINNERS_LENGTH = MAX_DIVISIONS * (length_of(Player, "uid") + 1)


class FilterBody(bodies.Body):
    archived = serializers.BooleanField(default=None, allow_null=True)
    store = serializers.IntegerField(default=None, min_value=1, max_value=BigIntegerField.MAX_BIGINT)


class NewEventBody(bodies.NewEvent):
    time_zone = serializers.ChoiceField(zone_names(), default="UTC")
    deck_format = serializers.ChoiceField(
        list(DECK_FORMAT.choices), default="", help_text="One of the game's. Blank keeps the preset's."
    )


class DemoBody(bodies.Body):
    preset = serializers.ChoiceField(list(PRESETS), default=DEFAULT_PRESET.name)
    whole = serializers.BooleanField(default=True, help_text="If false, it stops one round short of the cut.")


class DetailsBody(bodies.Details):
    host = serializers.CharField(required=False, allow_blank=True, max_length=length_of(Tournament, "host"))
    location = serializers.CharField(
        required=False, allow_blank=True, max_length=length_of(Tournament, "location")
    )
    level = serializers.CharField(required=False, allow_blank=True, max_length=length_of(Tournament, "level"))
    time_zone = serializers.ChoiceField(zone_names(), required=False)
    language = serializers.ChoiceField(
        settings.LANGUAGES,
        required=False,
        allow_blank=True,
        help_text="Of webhooks. Blank: the server's.",
    )
    decklist_deadline = serializers.DateTimeField(
        required=False, allow_null=True, help_text="With no offset, it is read in the event's time zone."
    )
    announcement = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        help_text="The event's description, in Markdown. To tell the room something, use `announcements/`.",
    )
    start_time = serializers.TimeField(required=False, allow_null=True, help_text="In the event's time zone.")
    fee = serializers.DecimalField(10, 2, required=False, allow_null=True, min_value=0, max_value=MAX_FEE)
    prizes = serializers.CharField(
        required=False, allow_blank=True, max_length=length_of(Tournament, "prizes")
    )
    listed = bodies.Switch(help_text="On its store's public page and calendar.")
    public_joining = bodies.Switch(help_text="Its public page lets anyone join.")


class NextStepAnswer(Answer):
    step = serializers.ChoiceField([step.value for step in Step])
    title = Text(allow_null=True, help_text="Of the round to pair.")
    outstanding = numbers(help_text="Tables with no result.")
    disputed = numbers()
    obstacle = Text(allow_null=True, help_text="Why the planned round cannot be paired.")
    tie = TieAnswer(
        allow_null=True, help_text="One that this step would pass over. Null while the standings are stale."
    )


class FinishBody(bodies.Body):
    winner = serializers.CharField(
        default=None,
        max_length=_WINNERS_LENGTH,
        help_text="A UID, or `nobody`. If the results give a winner, any other is refused with 409. "
        "With divisions, one for each whose playoff nobody won, between commas.",
    )


class AcceptedWinnerBody(bodies.Body):
    winner = serializers.CharField(
        default=None,
        max_length=_WINNERS_LENGTH,
        help_text="A UID, or `nobody`. In a finished event, 409 if the change would make anyone else win. "
        "With divisions, one for each, between commas.",
    )


class SettingsQuery(AcceptedWinnerBody):
    revision = serializers.IntegerField(
        default=None, help_text="A preview's. 409 if a result or anything else in play has changed since."
    )


class WinnerAnswer(Answer):
    finished = serializers.BooleanField()
    winner = serializers.CharField(allow_null=True, help_text="A UID. With divisions, that of the last.")
    winners = serializers.DictField(
        child=serializers.CharField(allow_null=True),
        required=False,
        help_text="Only with divisions: each one's.",
    )


class Events(Endpoint):
    @extend_schema(parameters=[FilterBody], responses=paged(EventAnswer))
    def get(self, request: Request) -> Response:
        """List the events that you own or staff, newest first"""
        wanted = {field: value for field, value in self.query(FilterBody).items() if value is not None}
        return self.paged(staffed_by(self.account).filter(**wanted).order_by("-pk"), EventAnswer())

    @extend_schema(request=NewEventBody, responses={201: EventAnswer})
    def post(self, request: Request) -> Response:
        """Create an event, from a preset or as a copy of another's settings"""
        body = self.body(NewEventBody)
        name, date, store = body["name"], body.get("date"), find_store(self.account, body["store"])
        game, deck_format = body["game_name"], body["deck_format"]
        with timezone.override(body["time_zone"]):
            if "copy_of" in body:
                source = get_object_or_404(staffed_by(self.account), pk=body["copy_of"])
                tournament = events.copy_event(
                    self.account, source, name, date, store=store, game_name=game, deck_format=deck_format
                )
            else:
                config = PRESETS[body["preset"]].config
                if "saved_preset" in body:
                    saved = usable_preset(self.account, body["saved_preset"])
                    config, store = saved.config, store or saved.store
                config = with_deck_format(with_game_name(config, game), deck_format)
                tournament = events.create_event(self.account, name, config, date, store=store)
        return EventAnswer.of(tournament, status.HTTP_201_CREATED)


class Demos(Endpoint):
    @extend_schema(request=DemoBody, responses={201: EventAnswer})
    def post(self, request: Request) -> Response:
        """Create an event with made-up players and results"""
        return EventAnswer.of(create_demo(self.account, **self.body(DemoBody)), status.HTTP_201_CREATED)


class ChangingEndpoint(EventEndpoint):
    """Responds with the event after a change to its own state."""

    def changed(self) -> Response:
        self.tournament.refresh_from_db()
        return EventAnswer.of(self.tournament)


class Event(ChangingEndpoint):
    @extend_schema(responses=EventAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the event"""
        return EventAnswer.of(self.tournament)

    @extend_schema(request=DetailsBody, responses=EventAnswer)
    def patch(self, request: Request, event_id: int) -> Response:
        """Change the event's details"""
        # Read twice: the first time for the zone that the deadline is in.
        with timezone.override(self.body(DetailsBody).get("time_zone", self.tournament.time_zone)):
            events.describe_event(self.account, self.tournament, **self.body(DetailsBody))
        return self.changed()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int) -> Response:
        """Delete the event, which can be brought back for 30 days"""
        deleting.delete_event(self.account, self.tournament)
        return done()


class NextStep(EventEndpoint):
    @extend_schema(responses=NextStepAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the one thing that the event needs next"""
        event = self.tournament
        players = event.players.filter(status=Player.Status.ACTIVE).count()
        has_draft = draft_round(event) is not None
        step = next_step(event, list(event.rounds.published()), has_draft, players)
        tie = stored_tie(event, computed.standings(event), step.line) if step.line else None
        return NextStepAnswer.of(step, tie=tie)


class Finished(ChangingEndpoint):
    @extend_schema(responses=WinnerAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show who has won, or who would if the event were finished now"""
        uids = {name: winner and winner.uid for name, winner in current_winners(self.tournament).items()}
        by_division = {"winners": uids} if len(uids) > 1 else {}
        return WinnerAnswer.of(self.tournament, winner=list(uids.values())[-1], **by_division)

    @extend_schema(request=FinishBody, responses=EventAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Finish the event"""
        events.finish_event(self.account, self.tournament, **self.body(FinishBody))
        return self.changed()

    @extend_schema(responses={200: EventAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Reopen a finished event"""
        events.reopen_event(self.account, self.tournament)
        return self.changed()


class Archived(ChangingEndpoint):
    @extend_schema(responses={200: EventAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Restore the event from the archive"""
        archiving.restore_event(self.account, self.tournament)
        return self.changed()


class Settings(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, event_id: int) -> Response:
        """Show every setting, by dotted name"""
        config = planned_config(self.tournament)
        whole = declared.params_by_name(declared.event_sections(config))
        by_round = declared.params_by_name(declared.round_sections(config))
        own = {path: setting_paths.read(config, path) for path in by_round if path not in whole}
        return Response(setting_paths.in_force(config, whole) | phase_changes.phase_values(config) | own)

    @extend_schema(parameters=[SettingsQuery], request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT)
    def patch(self, request: Request, event_id: int) -> Response:
        """Change settings

        Such as `{"n_rounds": 6, "pairing_rounds.2.logic": "PairingRandom"}`. `null` clears a round's own
        value. The catalog has each setting's type and range.

        Phases are `phases.1.format`, `phases.1.rounds` and so on. A format for the next number adds a
        phase, and `null` removes one.
        """
        if not isinstance(request.data, dict):
            raise ValidationError(_("Send an object of settings."))
        query = self.query(SettingsQuery)
        guard = guarding_winner(self.tournament, query["winner"]) if query["winner"] else nullcontext()
        with as_previewed(self.tournament, query["revision"]), guard:
            change_settings(self.account, self.tournament, request.data)
        self.tournament.refresh_from_db()
        return self.get(request, event_id)
