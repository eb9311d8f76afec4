"""Full ties across a cut line, or for first place."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.responses import Answer, uids
from tournaments.core.access import Right
from tournaments.standings.commands import ties


class TopBody(bodies.Body):
    top = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=MAX_PLAYERS,
        help_text="How many are above the line. By default the top cut, or 1 where there is none.",
    )
    division = bodies.division(default="")


class SettleBody(TopBody):
    players = bodies.uids(allow_null=True, help_text="Those who get the places. Null draws lots.")
    revision = serializers.IntegerField(default=None, help_text="Refuse with 409 unless as shown.")


class TieAnswer(Answer):
    players = uids(source="uids", help_text="Unless it is settled, the first of them get the places.")
    places = serializers.IntegerField()
    top = serializers.IntegerField()
    revision = serializers.IntegerField()
    division = serializers.CharField(help_text="Send it back with `top`. Empty in an event with none.")
    is_for_byes = serializers.BooleanField(help_text="The cut itself is clear, and the places are its byes.")


class OpenTieAnswer(Answer):
    tie = TieAnswer(allow_null=True)


class SettledAnswer(Answer):
    players = uids(help_text="Those who got the places.")


class Tie(EventEndpoint):
    right = Right.RUN

    @extend_schema(parameters=[TopBody], responses=OpenTieAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the players across a line whom no tiebreaker separates"""
        return OpenTieAnswer.of({"tie": ties.preview_tie(self.tournament, **self.query(TopBody))})

    @extend_schema(request=SettleBody, responses=SettledAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Settle that tie, by choice or by lot"""
        body = self.body(SettleBody)
        through = ties.settle_tie(self.account, self.tournament, body.pop("players"), **body)
        return SettledAnswer.of({"players": [player.uid for player in through]})
