"""Everything that can be chosen or set."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.params import Kind
from tournaments.api.base import Endpoint
from tournaments.api.responses import Answer, numbers
from tournaments.events.configuration.catalog import catalog


class ParamAnswer(Answer):
    name = serializers.CharField()
    type = serializers.ChoiceField([kind.value for kind in Kind])
    list = serializers.BooleanField(help_text="The value is a list of that type.")
    default = serializers.JSONField()
    minimum = serializers.FloatField(allow_null=True)
    maximum = serializers.FloatField(allow_null=True)
    choices = serializers.ListField()
    label = serializers.CharField()  # type: ignore[assignment]
    help = serializers.CharField()
    visible_when = serializers.DictField(
        help_text="It applies only while other parameters have these values."
    )


class LabelledAnswer(Answer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class RulesetAnswer(LabelledAnswer):
    pod_sizes = numbers()
    cuts = numbers()
    default_scoring = serializers.CharField()
    game_params = ParamAnswer(many=True)
    match_params = ParamAnswer(many=True)
    player_params = ParamAnswer(many=True)
    sides = serializers.ListField(child=serializers.CharField())
    pairing_options = serializers.ListField(child=serializers.CharField())


class PairingAnswer(LabelledAnswer):
    pod_sizes = numbers()
    params = ParamAnswer(many=True)


class TiebreakerAnswer(Answer):
    key = serializers.CharField(help_text="Its key in a row of the standings.")
    label = serializers.CharField()  # type: ignore[assignment]


class ScoringAnswer(PairingAnswer):
    tiebreakers = TiebreakerAnswer(many=True)


class OfferedTiebreakerAnswer(TiebreakerAnswer):
    title = serializers.CharField()
    description = serializers.CharField()
    lower_is_better = serializers.BooleanField()
    pod_sizes = numbers(
        help_text="Those it suits. A scoring's `tiebreak_order` lists the keys that it takes."
    )
    settings = serializers.ListField(
        child=serializers.CharField(), help_text="The scoring parameters it reads."
    )


class PhaseFormatAnswer(LabelledAnswer):
    summary = serializers.CharField()
    params = ParamAnswer(many=True, help_text="Set as `phases.N.params.NAME`.")


class PresetAnswer(LabelledAnswer):
    summary = serializers.CharField()
    config = serializers.DictField()
    group = serializers.CharField(help_text="The heading that it is listed under.")
    checked = serializers.BooleanField(help_text="Its scoring reproduces published results.")
    checked_against = serializers.CharField(help_text="Which results, or empty.")


class PresetAchievementAnswer(Answer):
    key = serializers.CharField()
    name = serializers.CharField()
    points = serializers.FloatField()


class SeasonPresetAnswer(LabelledAnswer):
    summary = serializers.CharField()
    rules = serializers.DictField()
    achievements = PresetAchievementAnswer(many=True)


class CatalogAnswer(Answer):
    rulesets = RulesetAnswer(many=True)
    scorings = ScoringAnswer(many=True)
    pairings = PairingAnswer(many=True)
    formats = PhaseFormatAnswer(many=True)
    phase_params = ParamAnswer(many=True, help_text="Set as `phases.N.NAME`.")
    presets = PresetAnswer(many=True)
    options = ParamAnswer(many=True)
    season_params = ParamAnswer(many=True)
    season_presets = SeasonPresetAnswer(many=True)
    tiebreakers = OfferedTiebreakerAnswer(many=True)


class Catalog(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(responses=CatalogAnswer)
    def get(self, request: Request) -> Response:
        """List games, scorings, tiebreakers, pairings, formats and presets, with their parameters

        Podium is not sanctioned by or connected with any publisher, and reports results to none.
        """
        return Response(catalog())
