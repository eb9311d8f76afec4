"""Previewing other tiebreakers. The settings call saves them."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.messages import RuleError, gettext_noop
from scoring.chains import Chain
from tournaments.api.base import EventEndpoint
from tournaments.api.responses import Answer, Text, numbers, uids
from tournaments.core.access import Right
from tournaments.schedules.forecasts import planned_config
from tournaments.standings.api.standings import ColumnAnswer
from tournaments.tiebreakers.queries.choices import chain_of, usual_chains
from tournaments.tiebreakers.queries.effects import Effect, as_settings, preview_tiebreakers


def _settings() -> serializers.DictField:
    return serializers.DictField(help_text="By dotted name, as the preview and the settings call take them.")


def _keys(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class UsualTiebreakersAnswer(Answer):
    label = Text()  # type: ignore[assignment]
    settings = _settings()


class EventTiebreakersAnswer(Answer):
    order = _keys("The keys in force in the last phase before the playoff.")
    unused = _keys("The other keys that suit the event.")
    limits = _keys("The floor, caps and freeze that something in use reads.")
    settings = _settings()
    usual = UsualTiebreakersAnswer(many=True, help_text="The game's own, to go back to.")


class RankShiftAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    rank = numbers(help_text="Before and after.")
    in_cut = serializers.ListField(
        child=serializers.BooleanField(), help_text="Before and after, for a cut that is still to be made."
    )


class FrozenSeedAnswer(Answer):
    seed = serializers.IntegerField()
    now = serializers.CharField(help_text="The name of the player who keeps it.")
    earned = serializers.CharField(help_text="The name of the player who would have had it.")


class TiebreakEffectAnswer(Answer):
    division = serializers.CharField(allow_blank=True)
    columns = ColumnAnswer(many=True, source="standings.columns")
    shifts = RankShiftAnswer(many=True, help_text="Those who cross the cut line, then by rank.")
    winner = serializers.SerializerMethodField(help_text="UIDs before and after, if the event ends as it is.")
    level = numbers(help_text="How many are level with another on everything, before and after.")
    new_tie = serializers.SerializerMethodField(
        help_text="UIDs newly level across the cut, or for first place."
    )
    seeds = FrozenSeedAnswer(many=True, help_text="Those of a playoff that has begun, which do not change.")

    def get_new_tie(self, effect: Effect) -> list[str]:
        return [player.uid for player in effect.new_tie]

    def get_winner(self, effect: Effect) -> list[str | None]:
        return [player.uid if player else None for player in effect.winner]


class TiebreakPreviewAnswer(Answer):
    revision = serializers.IntegerField(help_text="Send it to the settings call, to save only what you saw.")
    rounds = serializers.IntegerField(help_text="How many count.")
    outstanding = serializers.IntegerField(help_text="Tables with no result.")
    effects = TiebreakEffectAnswer(many=True, help_text="One, or one for each division. None before round 1.")
    passed_over = uids(help_text="Those whom a cut between phases left out, and who would have gone on.")


class Tiebreakers(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=EventTiebreakersAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the event's tiebreakers, and what else it could have"""
        chain = chain_of(planned_config(self.tournament))
        return EventTiebreakersAnswer.of(
            {
                "order": chain.order,
                "unused": [each.name for each in chain.unused],
                "limits": [param.name for param in chain.limits],
                "settings": as_settings(chain.values),
                "usual": [
                    {"label": each.label, "settings": as_settings(each.chain.values)}
                    for each in usual_chains(chain)
                ],
            }
        )


class TiebreakPreview(EventEndpoint):
    right = Right.OWN

    @extend_schema(request=OpenApiTypes.OBJECT, responses=TiebreakPreviewAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Show what other tiebreakers would change, without changing anything

        Such as `{"scoring_params.tiebreak_order": ["head_to_head", "buchholz"]}`. Send the same object to
        the settings call to save it.
        """
        if not isinstance(request.data, dict):
            raise ValidationError(_("Send an object of settings."))
        values = _by_name(chain_of(self.tournament.config), request.data)
        preview = preview_tiebreakers(self.tournament, values)
        return TiebreakPreviewAnswer.of(preview, passed_over=[player.uid for player in preview.passed_over])


def _by_name(chain: Chain, settings: dict[str, Any]) -> dict[str, Any]:
    names = as_settings({name: name for name in chain.params})
    if unknown := settings.keys() - names.keys():
        raise RuleError(
            "unknown_setting",
            gettext_noop("“%(name)s” is not a setting of the tiebreakers. They are: %(known)s."),
            name=min(unknown)[:40],
            known=", ".join(names),
        )
    return {names[path]: value for path, value in settings.items()}
