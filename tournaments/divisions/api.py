"""Age divisions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.divisions import DIVISION_PAIRING
from rulebook.limits import MAX_CUT, MAX_DIVISION_NAME, MAX_DIVISIONS, MAX_ROUNDS
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, Beside, EntryAnswer
from tournaments.core.access import Right
from tournaments.core.lookups import find_players
from tournaments.divisions.commands import players, settings
from tournaments.divisions.queries.plans import Turnout, turnout_of
from tournaments.models import Tournament
from tournaments.playing.api.me import MeAnswer, OwnEndpoint


class DivisionBody(bodies.Body):
    name = serializers.CharField(max_length=MAX_DIVISION_NAME)
    was = serializers.CharField(default=None, help_text="Its name so far, to rename it and keep its players.")
    n_rounds = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MAX_ROUNDS, help_text="Null follows the event."
    )
    top_cut = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, max_value=MAX_CUT, help_text="Null follows the event."
    )


class DivisionsBody(bodies.Body):
    divisions = serializers.ListField(
        child=DivisionBody(), max_length=MAX_DIVISIONS, help_text="Youngest first."
    )
    pairing = serializers.ChoiceField(list(DIVISION_PAIRING.choices), default=None)
    n_rounds = serializers.IntegerField(default=None, help_text="The event's: the most that any plays.")
    top_cut = serializers.IntegerField(default=None, help_text="The event's.")
    seen = serializers.CharField(
        default=None, help_text="Refuse with 409 unless this is still the `version`."
    )


class OwnDivisionBody(bodies.Body):
    division = bodies.division()


class PlayersDivisionBody(OwnDivisionBody):
    players = bodies.uids()


class DivisionAnswer(Answer):
    name = serializers.CharField()
    n_rounds = serializers.IntegerField(allow_null=True, help_text="As it is set. Null follows the event.")
    top_cut = serializers.IntegerField(allow_null=True, help_text="As it is set. Null follows the event.")
    players = serializers.IntegerField(help_text="Who are still in.")
    paired_with = serializers.ListField(child=serializers.CharField())
    rounds = serializers.IntegerField(help_text="The Swiss rounds that it plays.")
    cut = serializers.IntegerField(help_text="The cut that it plays.")


class DivisionsAnswer(Answer):
    divisions = DivisionAnswer(many=True)
    pairing = serializers.ChoiceField(list(DIVISION_PAIRING.choices))
    in_force = serializers.BooleanField(help_text="False until two divisions have players.")
    undivided = serializers.IntegerField(help_text="Players with no division, who count in the last.")
    suggested = DivisionAnswer(many=True, allow_null=True, help_text="Before round 1, where it differs.")
    version = serializers.CharField()


def _listed(turnout: Turnout) -> list[Beside]:
    both = zip(turnout.lines, turnout.config.divisions, strict=True)
    return [Beside(line, n_rounds=own.n_rounds, top_cut=own.top_cut) for line, own in both]


def _divisions_response(tournament: Tournament) -> Response:
    turnout = turnout_of(tournament)
    return DivisionsAnswer.of(
        {
            "divisions": _listed(turnout),
            "pairing": turnout.config.division_pairing,
            "in_force": bool(turnout.plan),
            "undivided": turnout.undivided,
            "suggested": turnout.suggested and _listed(turnout.suggested),
            "version": settings.version_of(turnout.config),
        }
    )


class Divisions(Reading):
    @extend_schema(responses=DivisionsAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """List the divisions, with their head counts, rounds and cuts, and who pairs with whom"""
        return _divisions_response(self.tournament)


class DivisionSettings(EventEndpoint):
    right = Right.OWN

    @extend_schema(request=DivisionsBody, responses=DivisionsAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Set the divisions

        The players of one that is left out then have none. An empty list removes them all.
        """
        body = self.body(DivisionsBody)
        wanted = [settings.Wanted(**each) for each in body.pop("divisions")]
        settings.change_divisions(self.account, self.tournament, wanted, **body)
        self.tournament.refresh_from_db()
        return _divisions_response(self.tournament)


class SuggestedLengths(EventEndpoint):
    right = Right.OWN

    @extend_schema(request=None, responses=DivisionsAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Give each division the usual rounds and cut for its players"""
        settings.use_suggested_lengths(self.account, self.tournament)
        self.tournament.refresh_from_db()
        return _divisions_response(self.tournament)


class PlayersDivision(EventEndpoint):
    right = Right.RUN

    @extend_schema(request=PlayersDivisionBody, responses=EntryAnswer(many=True))
    def post(self, request: Request, event_id: int) -> Response:
        """Put players in a division

        Their results move with them. It is refused with 409 if it would change a cut that has begun.
        """
        body = self.body(PlayersDivisionBody)
        players.set_division(self.account, self.tournament, body["players"], body["division"])
        return EntryAnswer.of(find_players(self.tournament, body["players"]))


class OwnDivision(OwnEndpoint):
    @extend_schema(request=OwnDivisionBody, responses=MeAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Choose your division, until round 1 is published"""
        division = self.body(OwnDivisionBody)["division"]
        players.choose_division(self.player, self.tournament, division, self.member)
        return self.show()
