"""What cannot be taken back: anonymising a player and erasing an event."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.access import Right
from tournaments.api.answers import Answer
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.api.bodies import Body
from tournaments.api.schema import DONE
from tournaments.commands.anonymising import anonymise_player
from tournaments.commands.erasing import erase_event


class AliasAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField(help_text="What they are called from now on.")


class ErasureBody(Body):
    name = serializers.CharField(help_text="The event's name, to confirm.")


class Anonymise(EventEndpoint):
    right = Right.OWN

    @extend_schema(request=None, responses=AliasAnswer)
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Remove a player's name, deck and notes for good. Their results stand."""
        player = anonymise_player(self.account, self.tournament, uid)
        return Response({"uid": player.uid, "name": player.name})


class Erase(Endpoint):
    @extend_schema(request=ErasureBody, responses=DONE)
    def post(self, request: Request, erased_id: int) -> Response:
        """Erase an event at once and for good, a deleted one too."""
        erase_event(self.account, erased_id, self.body(ErasureBody)["name"])
        return Response(status=status.HTTP_204_NO_CONTENT)
