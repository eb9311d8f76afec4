"""An event, its players and its published rounds, as far as the event shows them."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.games import game_key
from scoring.chains import Chain
from tournaments.announcements.api import current_announcement_field
from tournaments.announcements.queries import current_announcement
from tournaments.api import bodies
from tournaments.api.public_base import Reading
from tournaments.api.responses import (
    Answer,
    Beside,
    EntryAnswer,
    HeadcountAnswer,
    PlayedAnswer,
    PublicEventAnswer,
    RoundHeadingAnswer,
    SeatingAnswer,
    Text,
    uids,
)
from tournaments.api.schema import paged
from tournaments.core.loading import MARK_LISTS
from tournaments.core.lookups import find_round
from tournaments.core.search import named, pods_of, unseated_marks
from tournaments.core.visibility import Viewer
from tournaments.events.configuration.likeness import checked_against
from tournaments.events.queries.about import announced_settings, schedule, tiebreakers
from tournaments.models import Mark, Player
from tournaments.registration.queries.waitlist import entered, headcount
from tournaments.results.queries.careers import career
from tournaments.results.queries.tables import load_tables
from tournaments.schedules.forecasts import forecast_of
from tournaments.standings.api.standings import ColumnAnswer
from tournaments.teams.api.responses import members_as_seen, members_field
from tournaments.teams.queries.lineups import with_members


def _facts() -> serializers.DictField:
    return serializers.DictField(child=serializers.CharField(), help_text="In words, by label.")


class RulesAnswer(Answer):
    title = serializers.CharField()
    facts = _facts()


class PlannedAnswer(RulesAnswer):
    minutes = serializers.IntegerField()


class AboutAnswer(PublicEventAnswer):
    game = serializers.CharField(source="config.ruleset", help_text="Its ruleset, which games can share.")
    game_key = serializers.CharField(help_text="The same for all events of one game. Ratings go by it.")
    checked_against = Text(help_text="The published results that its scoring reproduces. Empty if none.")
    open_code = serializers.CharField(allow_null=True, help_text="The join code, while anyone can join.")
    current_announcement = current_announcement_field()
    counts = HeadcountAnswer()
    rules = RulesAnswer(many=True)
    tiebreakers = ColumnAnswer(many=True)
    tiebreaker_notes = serializers.ListField(child=Text(), help_text="Their floor and caps, in words.")
    schedule = PlannedAnswer(many=True, help_text="Each planned round, and where its matches differ.")


class ShownPlayerAnswer(EntryAnswer):
    adjustment = serializers.IntegerField(allow_null=True, help_text="Null while the standings are hidden.")
    commander = serializers.CharField(help_text="Empty while it is hidden.")
    archetype = serializers.CharField(help_text="Empty while it is hidden.")
    decklist = serializers.CharField(allow_null=True, help_text="Null while it is hidden.")
    members = members_field()


class AppearanceAnswer(Answer):
    round = serializers.IntegerField(source="round.number")
    table = PlayedAnswer(allow_null=True)
    mark = serializers.ChoiceField([kind.value for kind in Mark.PLACES], source="mark.kind", allow_null=True)


class CareerAnswer(ShownPlayerAnswer):
    rounds = AppearanceAnswer(many=True, allow_null=True, help_text="Null while the standings are hidden.")


class SeatedRoundAnswer(RoundHeadingAnswer):
    results_hidden = serializers.ChoiceField([True])
    tables = SeatingAnswer(many=True)
    byes = uids()
    game_losses = uids(help_text="Of players with no seat.")
    sitting_out = uids()


class PlayedRoundAnswer(SeatedRoundAnswer):
    results_hidden = serializers.ChoiceField([False])
    tables = PlayedAnswer(many=True)


def as_seen(viewer: Viewer, player: Player, **more: Any) -> Beside:
    deck = {"commander": viewer.commander_of, "decklist": viewer.decklist_of, "details": viewer.details_of}
    more["archetype"] = viewer.archetype_of(player)
    more["adjustment"] = player.adjustment if viewer.sees_record(player) else None
    more["members"] = members_as_seen(viewer, player)
    return Beside(player, **{field: shown(player) for field, shown in deck.items()}, **more)


class About(Reading):
    def changes_with_time(self) -> object:
        return current_announcement(self.tournament) is None

    @extend_schema(responses=AboutAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """Show what the event announces: its details, rules and schedule"""
        forecast = forecast_of(self.tournament)
        config, has_length = forecast.config, not forecast.undrawn
        return AboutAnswer.of(
            self.tournament,
            open_code=self.tournament.join_code if self.tournament.anyone_can_join else None,
            game_key=game_key(config),
            checked_against=checked_against(config),
            current_announcement=current_announcement(self.tournament),
            counts=headcount(self.tournament),
            rules=[
                {"title": title, "facts": dict(facts)}
                for title, facts in announced_settings(config, has_length=has_length)
            ],
            tiebreakers=tiebreakers(config),
            tiebreaker_notes=chain.notes if (chain := Chain.of(config)) else [],
            schedule=[
                {"title": title, "minutes": minutes, "facts": dict(facts)}
                for title, minutes, facts in schedule(config, has_length=has_length)
            ],
        )


class Players(Reading):
    @extend_schema(parameters=[bodies.Search], responses=paged(ShownPlayerAnswer))
    def get(self, request: Request, slug: str) -> Response:
        """List the players who are in the event"""
        found = named(entered(self.tournament), self.query(bodies.Search)["q"]).order_by("search_name", "pk")
        shape = ShownPlayerAnswer()
        return self.paged(
            with_members(self.tournament, found),
            lambda player: shape.to_representation(as_seen(self.viewer, player)),
        )


class Career(Reading):
    @extend_schema(responses=CareerAnswer)
    def get(self, request: Request, uid: str, **event: object) -> Response:
        """Show a player, with their tables and results"""
        player = self.visible_player(uid)
        rounds = career(self.tournament, player) if self.viewer.sees_record(player) else None
        return CareerAnswer.of(as_seen(self.viewer, player, rounds=rounds))


class Rounds(Reading):
    @extend_schema(responses=paged(RoundHeadingAnswer))
    def get(self, request: Request, slug: str) -> Response:
        """List the published rounds"""
        return self.paged(self.tournament.rounds.published(), RoundHeadingAnswer())


class OneRound(Reading):
    @extend_schema(
        parameters=[bodies.Search],
        responses=PolymorphicProxySerializer("PublicRound", [PlayedRoundAnswer, SeatedRoundAnswer], None),
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        """Show a round's pairings, and its results unless the standings are hidden

        `q` can also be a table's number.
        """
        round_, search = find_round(self.tournament, number), self.query(bodies.Search)["q"]
        tables = load_tables(self.tournament.config, pods_of(round_, search))
        marks = unseated_marks(round_, search)
        unseated = {MARK_LISTS[kind]: [m.player.uid for m in marks if m.kind == kind] for kind in Mark.PLACES}
        shown = self.viewer.sees_results(round_)
        shape = PlayedRoundAnswer if shown else SeatedRoundAnswer
        return shape.of(round_, results_hidden=not shown, tables=tables, **unseated)
