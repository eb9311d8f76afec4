"""A season's table, for its store's members and for anyone with its slug."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_DIVISION_NAME
from scoring.seasons import season_rules
from tournaments.api.base import Endpoint
from tournaments.api.bodies import Search
from tournaments.api.responses import Answer, Beside, Text
from tournaments.api.schema import DOWNLOAD, PageAnswer, paged
from tournaments.models import FinalResults, Season
from tournaments.seasons import downloads
from tournaments.seasons.api.base import Exact, PublicSeasonEndpoint, SeasonEndpoint
from tournaments.seasons.api.season_points import SeasonAchievementAnswer
from tournaments.seasons.queries.events import counted_events, public_url_of, require_public_table
from tournaments.seasons.queries.rules import rules_in_words
from tournaments.seasons.queries.table import Line, explain, find_line, rows_of
from tournaments.seasons.tasks import queue_if_stale

_UPDATING = "Results have changed, and the table will follow in a moment."


class SeasonPartAnswer(Answer):
    text = Text(source="message")
    points = Exact()


class SeasonScoreAnswer(Answer):
    event = serializers.IntegerField(help_text="Its id among the season's events.")
    place = serializers.IntegerField()
    score = Exact(help_text="The sum of its parts, times the event's weight.")
    counted = serializers.BooleanField(help_text="It is among the person's best.")


class SeasonScoreInFullAnswer(SeasonScoreAnswer):
    weight = Exact()
    parts = SeasonPartAnswer(many=True)


class SeasonRowAnswer(Answer):
    person = serializers.CharField(source="person.uid")
    name = serializers.CharField(source="person.name")
    rank = serializers.IntegerField(source="row.rank")
    level = serializers.BooleanField(source="row.level", help_text="Someone else has the same rank.")
    total = Exact(source="row.total")
    qualified = serializers.BooleanField(source="row.qualified")
    events_needed = serializers.IntegerField(help_text="How many more would qualify them.")
    events = serializers.IntegerField(source="row.events")
    events_won = serializers.IntegerField(source="row.events_won")
    scores = SeasonScoreAnswer(source="row.scores", many=True)
    extras = SeasonPartAnswer(source="row.extras", many=True, help_text="Bonuses and adjustments.")
    division = serializers.CharField(source="row.division", help_text="Their latest in the season, or blank.")
    division_rank = serializers.IntegerField(source="row.division_rank", help_text="Within it, or 0.")


class SeasonSearch(Search):
    division = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_DIVISION_NAME,
        help_text="Only the people of this division.",
    )


class SeasonTableAnswer(PageAnswer):
    updating = serializers.BooleanField(help_text=_UPDATING)
    results = SeasonRowAnswer(many=True)


class SeasonNeighbourAnswer(Answer):
    person = serializers.CharField(source="line.person.uid")
    name = serializers.CharField(source="line.person.name")
    why = Text(help_text="What separates the two rows, with the upper one's figure first.")


class SeasonExplanationAnswer(SeasonRowAnswer):
    scores = SeasonScoreInFullAnswer(source="row.scores", many=True)
    above = SeasonNeighbourAnswer(allow_null=True)
    below = SeasonNeighbourAnswer(allow_null=True)
    updating = serializers.BooleanField(help_text=_UPDATING)


class PublicSeasonAnswer(Answer):
    name = serializers.CharField()
    store = serializers.CharField(source="store.name", help_text="Its name, if it has one.")
    rules = serializers.DictField()
    rules_in_words = serializers.ListField(child=serializers.CharField())
    achievements = SeasonAchievementAnswer(many=True)
    revision = serializers.IntegerField(help_text="Rises whenever the table may have changed.")


class CountedEventAnswer(Answer):
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="tournament.name")
    date = serializers.DateField()
    weight = Exact(source="tournament.weight")
    players = serializers.IntegerField(source="player_count")
    url = serializers.CharField(allow_null=True, help_text="Only for an event on the store's public page.")


def _table(endpoint: Endpoint, season: Season) -> Response:
    updating, answer = queue_if_stale(season.store), SeasonRowAnswer()
    asked = endpoint.query(SeasonSearch)
    rows = rows_of(season, asked["q"], asked["division"])
    response = endpoint.paged(rows, lambda row: answer.to_representation(Line.of(row)))
    response.data["updating"] = updating
    return response


def _explained(season: Season, person_uid: str) -> Response:
    updating = queue_if_stale(season.store)
    found = explain(season, find_line(season, person_uid))
    return SeasonExplanationAnswer.of(found.line, above=found.above, below=found.below, updating=updating)


class SeasonTable(SeasonEndpoint):
    @extend_schema(parameters=[SeasonSearch], responses=SeasonTableAnswer)
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """Read a season's table."""
        return _table(self, self.season)


class SeasonTableRow(SeasonEndpoint):
    @extend_schema(responses=SeasonExplanationAnswer)
    def get(self, request: Request, store_id: int, season_id: int, person_uid: str) -> Response:
        """Explain one row of a season's table."""
        return _explained(self.season, person_uid)


class SeasonExport(SeasonEndpoint):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, store_id: int, season_id: int, ending: str) -> HttpResponseBase:
        """Download a season's table as `csv` or `xlsx`.

        While the table is being updated, the response is a 409 with the code `not_ready`.
        """
        return downloads.table_file(self.season, ending)


class PublicSeason(PublicSeasonEndpoint):
    @extend_schema(responses=PublicSeasonAnswer)
    def get(self, request: Request, season_slug: str) -> Response:
        """Read a season's name and rules by its slug."""
        season = self.season
        return PublicSeasonAnswer.of(
            season,
            rules=season_rules(season.rules),
            rules_in_words=rules_in_words(season),
            achievements=season.achievements.order_by("pk"),
        )


class PublicSeasonEvents(PublicSeasonEndpoint):
    @extend_schema(responses=paged(CountedEventAnswer))
    def get(self, request: Request, season_slug: str) -> Response:
        """List the events that count in a season, the latest first."""
        return self.paged(counted_events(self.season), self._shown)

    def _shown(self, results: FinalResults) -> Mapping[str, Any]:
        url = public_url_of(self.season, results.tournament) or None
        return CountedEventAnswer(Beside(results, url=url)).data


class PublicSeasonTable(PublicSeasonEndpoint):
    @extend_schema(parameters=[SeasonSearch], responses=SeasonTableAnswer)
    def get(self, request: Request, season_slug: str) -> Response:
        """Read a season's table by its slug.

        While one of its finished events hides its standings, the response is a 403.
        """
        require_public_table(self.season)
        return _table(self, self.season)


class PublicSeasonTableRow(PublicSeasonEndpoint):
    @extend_schema(responses=SeasonExplanationAnswer)
    def get(self, request: Request, season_slug: str, person_uid: str) -> Response:
        """Explain one row of a season's table by its slug."""
        require_public_table(self.season)
        return _explained(self.season, person_uid)
