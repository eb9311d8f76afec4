"""Standings, why a player stands where they do, and their odds of making the cut."""

from dataclasses import replace
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import scoring
from rulebook.messages import RuleError, gettext_noop
from scoring.explanation import Cell, PlayerRef
from scoring.odds.cut import divisions_with_odds
from tournaments.api import bodies
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, Text
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.core.loading import load_roster
from tournaments.core.lookups import find_round, names_by_uid
from tournaments.core.text import translated
from tournaments.divisions.queries.plans import plan_in
from tournaments.standings.queries import computed

T = TypeVar("T")

_ROW = {
    "type": "object",
    "description": "The other keys are the tiebreakers that `columns` lists, at full precision. "
    "One is null for a player who went out in a phase that did not have it.",
    "properties": {
        **{key: {"type": "integer"} for key in ("rank", "wins", "losses", "draws", "byes")},
        **{key: {"type": "string"} for key in ("uid", "name")},
        "points": {"type": "number"},
        "out_after": {
            "type": "integer",
            "description": "Only if a later phase started afresh without them: the round of these figures.",
        },
        "division": {"type": "string", "description": "Only with divisions. `rank` counts within it."},
        "group": {"type": "integer", "description": "Only where the player was ranked in one of several."},
        "group_rank": {"type": "integer", "description": "The place in that group."},
    },
    "required": ["rank", "uid", "name", "points", "wins", "losses", "draws", "byes"],
    "additionalProperties": {"type": "number", "nullable": True},
}


@extend_schema_field(_ROW, "Row")
class RowField(serializers.JSONField):
    pass


class ComputedAnswer(Answer):
    stale = serializers.BooleanField(help_text="A newer answer is being computed. Ask again shortly.")


class ColumnAnswer(Answer):
    key = serializers.CharField()
    label = Text()  # type: ignore[assignment]
    title = Text()


class StandingsAnswer(ComputedAnswer):
    estimate = serializers.BooleanField()
    has_winner = serializers.BooleanField(
        default=True, help_text="False if nobody won the playoff, and staff have named nobody."
    )
    columns = ColumnAnswer(many=True, help_text="The tiebreakers, in the order they apply.")
    notes = serializers.ListField(child=Text())
    rows = serializers.ListField(child=RowField())


class NeighbourAnswer(Answer):
    uid = serializers.CharField()
    detail = Text(source="message", help_text="The first thing that separates the two.")


class CellAnswer(Answer):
    text = serializers.CharField()
    player = serializers.CharField(allow_null=True, help_text="The UID, where the text is a name.")

    def to_representation(self, cell: Cell) -> dict[str, Any]:
        if isinstance(cell, PlayerRef):
            return {"text": self.context["names"].get(cell.uid, ""), "player": cell.uid}
        return {"text": cell if isinstance(cell, str) else translated(cell), "player": None}


class SectionAnswer(Answer):
    title = Text()
    value = serializers.CharField()
    summary = Text()
    headers = serializers.ListField(child=Text())
    lines = serializers.ListField(child=CellAnswer(many=True))


class ExplanationAnswer(Answer):
    above = NeighbourAnswer(allow_null=True)
    below = NeighbourAnswer(allow_null=True)
    sections = SectionAnswer(many=True, help_text="How each number was reached.")
    stacks = serializers.ListField(child=serializers.FloatField(), help_text="With wagers, round by round.")


class WhyAnswer(ComputedAnswer):
    rank = serializers.IntegerField(allow_null=True)
    explanation = ExplanationAnswer(allow_null=True, help_text="Null while stale, and for one with no rank.")


class ChanceAnswer(Answer):
    probability = serializers.FloatField()
    proven = serializers.ChoiceField(["locked", "out"], allow_null=True)


class PlayerOddsAnswer(Answer):
    uid = serializers.CharField()
    overall = ChanceAnswer()
    win = ChanceAnswer(allow_null=True, help_text="If they win in `round`.")
    draw = ChanceAnswer(allow_null=True)
    lose = ChanceAnswer(allow_null=True)


class OddsAnswer(ComputedAnswer):
    simulations = serializers.IntegerField()
    round = serializers.IntegerField(allow_null=True)
    notes = serializers.ListField(child=Text())
    rows = PlayerOddsAnswer(many=True)


class ComputedReading(Reading):
    """It never waits. While a job runs, the answer is the last one, marked as stale, and has no ETag."""

    def latest(self, stored: computed.Computed[T], code: str) -> T | None:
        self.is_settled = not stored.stale
        if stored.refusal and not stored.stale:
            raise RuleError(code, stored.refusal.template, **stored.refusal.params)
        return stored.value

    def asked_standings(self) -> computed.Computed[scoring.Standings]:
        self.require_standings()
        number = self.query(bodies.AsOf)["round"]
        return computed.standings(self.tournament, number and find_round(self.tournament, number).number)


class Standings(ComputedReading):
    @extend_schema(parameters=[bodies.AsOf], responses=StandingsAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """Show the standings, whole and in rank order"""
        stored = self.asked_standings()
        standings = self.latest(stored, "no_standings")
        if standings is None:
            return StandingsAnswer.of({"estimate": False, "columns": [], "notes": []}, stale=True, rows=[])
        roster = load_roster(self.tournament)
        present = tuple(row for row in standings.rows if row.uid in roster.players_by_uid)
        rows = scoring.flat_rows(roster, replace(standings, rows=present))
        return StandingsAnswer.of(standings, stale=stored.stale, rows=rows)


class Why(ComputedReading):
    @extend_schema(parameters=[bodies.AsOf], responses=WhyAnswer)
    def get(self, request: Request, uid: str, **event: object) -> Response:
        """Explain a player's points, tiebreakers and rank"""
        stored = self.asked_standings()
        self.visible_player(uid)
        standings = self.latest(stored, "no_standings")
        played = None if stored.stale else computed.snapshot_at(self.tournament, stored.revision)
        self.is_settled = played is not None
        why: dict[str, object] = {"stale": played is None, "rank": None, "explanation": None}
        if played and standings and standings.as_of and (row := standings.row_of.get(uid)):
            why |= {"rank": row.rank, "explanation": scoring.explain(played, standings, uid)}
        return Response(WhyAnswer(why, context={"names": names_by_uid(self.tournament)}).data)


class Odds(ComputedReading):
    @extend_schema(responses=OddsAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """Show each player's chance of making the cut"""
        tournament = self.tournament
        if not self.viewer.sees_odds:
            raise ForbiddenError("odds_hidden", gettext_noop("This event does not show the odds."))
        stages = list(tournament.rounds.published().values_list("stage", flat=True))
        if tournament.finished or not divisions_with_odds(plan_in(tournament), stages):
            raise ConflictError(
                "no_odds", gettext_noop("There are odds only in the last two Swiss rounds before a cut.")
            )
        stored = computed.odds(tournament)
        odds = self.latest(stored, "no_odds")
        if odds is None:
            return OddsAnswer.of({"simulations": 0, "round": None, "notes": []}, stale=True, rows=[])
        rows = [{"uid": uid, **own.cases(stale=stored.stale)} for uid, own in odds.players.items()]
        return OddsAnswer.of(odds, stale=stored.stale, rows=rows)
