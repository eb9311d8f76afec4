"""What was played and how it did, and the names of decks."""

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.games import MAX_KEY_LENGTH
from scoring.metagame import deck_names, sides_of
from tournaments.api import bodies
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.api.public_base import Reading
from tournaments.api.schema import DOWNLOAD, paged
from tournaments.cards.queries import catalog_version
from tournaments.core.access import Right, require
from tournaments.metagame import commands
from tournaments.metagame.api import responses
from tournaments.metagame.downloads import WRITERS, finishers_file
from tournaments.metagame.queries.events import event_metagame
from tournaments.metagame.queries.finishers import MAX_TOP
from tournaments.metagame.queries.played import everyone_played
from tournaments.metagame.queries.seasons import season_figures
from tournaments.models import Season
from tournaments.seasons.api.base import PublicSeasonEndpoint, SeasonEndpoint
from tournaments.seasons.tasks import queue_if_stale


class DeckNamesBody(bodies.Body):
    archetypes = serializers.DictField(
        child=serializers.CharField(allow_blank=True, max_length=commands.MAX_DECK_NAME_LENGTH),
        help_text="By UID. A blank removes one. Where a game has sides, `Glacier / Rig` names one each.",
    )


class RenameDecksBody(bodies.Body):
    old = serializers.ListField(child=serializers.CharField(), max_length=commands.MAX_MERGED_AT_ONCE)
    new = serializers.CharField(max_length=commands.MAX_DECK_NAME_LENGTH)
    side = serializers.IntegerField(default=0, help_text="From 0, in a game with sides.")


class RenameSeasonDecksBody(RenameDecksBody):
    game = serializers.CharField(max_length=MAX_KEY_LENGTH, help_text="The `game` of the season's metagame.")
    whole_store = serializers.BooleanField(default=False, help_text="In the store's other events too.")


class MetagameSearch(bodies.Body):
    game = serializers.CharField(default="", allow_blank=True, help_text="By default, the most played.")


class FinishersSearch(bodies.Body):
    top = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_TOP, help_text="Of each division. By default its cut, or 8."
    )
    staff_copy = serializers.BooleanField(
        default=False, help_text="With all that is hidden. For the owner and scorekeepers, by the event's id."
    )


class EventMetagame(Reading):
    @extend_schema(responses=responses.EventMetagameAnswer)
    def get(self, request: Request, **event: object) -> Response:
        """Show the decks' shares, win rates, conversion and matchups, and wins by seat"""
        viewer = self.viewer
        hidden = {"decks_hidden": not viewer.sees_all_decks, "results_hidden": not viewer.sees_standings}
        return responses.EventMetagameAnswer.of({"metagame": event_metagame(viewer), **hidden})


class TopFinishers(Reading):
    def changes_with_time(self) -> object:
        return catalog_version()  # It spells the commanders.

    @extend_schema(
        parameters=[OpenApiParameter("ending", str, "path", enum=list(WRITERS)), FinishersSearch],
        responses=DOWNLOAD,
    )
    def get(self, request: Request, ending: str, **event: object) -> HttpResponseBase:
        """Download the top finishers with their lists

        Whoever asks, it holds only what anyone may see, unless it is the `staff_copy`.
        """
        asked = self.query(FinishersSearch)
        if asked["staff_copy"]:
            if not self.for_staff:
                raise exceptions.PermissionDenied
            require(self.account, self.tournament, Right.RUN)
        return finishers_file(self.tournament, ending, **asked)


class DeckNames(EventEndpoint):
    @extend_schema(responses=paged(responses.PlayedDeckAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List what everyone's deck counts as"""
        return self.paged(everyone_played(self.tournament), responses.PlayedDeckAnswer())

    @extend_schema(request=DeckNamesBody, responses=responses.ChangedDecksAnswer)
    def patch(self, request: Request, event_id: int) -> Response:
        """Set several archetypes at once, in a finished event too"""
        blanks = [""] * len(sides_of(self.tournament.config))
        archetypes = self.body(DeckNamesBody)["archetypes"]
        names = {uid: dict(enumerate(deck_names(text, blanks))) for uid, text in archetypes.items()}
        changed = commands.name_decks(self.account, self.tournament, names)
        return responses.ChangedDecksAnswer.of({"changed": changed})


class RenameDecks(EventEndpoint):
    right = Right.RUN

    @extend_schema(request=RenameDecksBody, responses=responses.ChangedDecksAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Rename a deck, or merge several

        It sets archetypes, and leaves commanders and identities as they were typed.
        """
        changed = commands.rename_decks(self.account, self.tournament, **self.body(RenameDecksBody))
        return responses.ChangedDecksAnswer.of({"changed": changed})


def _of_season(endpoint: Endpoint, season: Season, *, public: bool) -> Response:
    updating = queue_if_stale(season.store)
    figures = season_figures(season, endpoint.query(MetagameSearch)["game"], public=public)
    return responses.SeasonMetagameAnswer.of(figures, updating=updating)


class SeasonMetagame(SeasonEndpoint):
    @extend_schema(parameters=[MetagameSearch], responses=responses.SeasonMetagameAnswer)
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """Read a season's metagame"""
        return _of_season(self, self.season, public=False)


class PublicSeasonMetagame(PublicSeasonEndpoint):
    @extend_schema(parameters=[MetagameSearch], responses=responses.SeasonMetagameAnswer)
    def get(self, request: Request, season_slug: str) -> Response:
        """Read a season's metagame by its slug

        It counts only what each event shows the public.
        """
        return _of_season(self, self.season, public=True)


class RenameSeasonDecks(SeasonEndpoint):
    right = Right.RUN

    @extend_schema(request=RenameSeasonDecksBody, responses=responses.RenamedInEventsAnswer)
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Rename or merge decks in a season's events, or in all its store's"""
        renamed = commands.rename_season_decks(self.account, self.season, **self.body(RenameSeasonDecksBody))
        return responses.RenamedInEventsAnswer.of(renamed)
