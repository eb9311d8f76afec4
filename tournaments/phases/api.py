"""An event's phases. They are changed through its settings, under `phases.1.format` and the like."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, Text
from tournaments.core.access import Right
from tournaments.models import Tournament
from tournaments.phases.commands.beginning import begin_phase
from tournaments.phases.queries.states import State, phase_states


class AdvancementAnswer(Answer):
    top = serializers.IntegerField(allow_null=True)
    points = serializers.FloatField(allow_null=True, help_text="Meeting this or `top` is enough.")
    keep_ties = serializers.BooleanField()


class PhaseAnswer(Answer):
    number = serializers.IntegerField(source="phase.number")
    format = serializers.CharField(source="phase.format.name")
    label = Text(source="phase.format.label")  # type: ignore[assignment]
    state = serializers.ChoiceField([state.value for state in State])
    first_round = serializers.IntegerField(
        source="phase.first_round", help_text="It can move while an earlier phase's `rounds` is null."
    )
    rounds = serializers.IntegerField(
        allow_null=True,
        help_text="Null until its field decides it, and in open play. For a playoff, the most.",
    )
    published = serializers.IntegerField(help_text="How many of its rounds are.")
    groups = serializers.IntegerField(help_text="How many it has, once they are drawn.")
    params = serializers.DictField(source="phase.params")
    carries_points = serializers.BooleanField(source="phase.carries_points", help_text="From the one before.")
    advancement = AdvancementAnswer(
        source="phase.advancement", allow_null=True, help_text="Null for everyone."
    )
    has_advanced = serializers.BooleanField(
        source="phase.has_advanced", help_text="A cut before the playoff is made."
    )


class PhasesAnswer(Answer):
    phases = PhaseAnswer(many=True)


class BeginPhaseBody(bodies.Body):
    revision = serializers.IntegerField(
        default=None, help_text="That of a preview from `day-two/`. If the event has changed since, 409."
    )


def _phases_response(tournament: Tournament) -> Response:
    return PhasesAnswer.of({"phases": phase_states(tournament, list(tournament.rounds.published()))})


class Phases(Reading):
    @extend_schema(responses=PhasesAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """List the phases in order, the playoff included, with how far each has come"""
        return _phases_response(self.tournament)


class BeginPhase(EventEndpoint):
    right = Right.RUN

    @extend_schema(request=BeginPhaseBody, responses=PhasesAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Make the cut and draw the groups that the next round needs

        Pairing does this too. Call it to do so beforehand, as for a draft. It does nothing twice.
        """
        begin_phase(self.account, self.tournament, **self.body(BeginPhaseBody))
        self.tournament.refresh_from_db()
        return _phases_response(self.tournament)
