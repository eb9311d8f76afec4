"""Starting seeds, which decide round 1."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.responses import Answer, uids
from tournaments.core.access import Right
from tournaments.rounds.commands import seeds
from tournaments.rounds.queries.seeds import in_seed_order


class SeedsBody(bodies.Body):
    seeds = serializers.DictField(
        child=serializers.IntegerField(allow_null=True, min_value=1, max_value=MAX_PLAYERS),
        help_text="By player's UID. Null takes a seed away.",
    )


class SeedSeasonBody(bodies.Body):
    season = serializers.IntegerField(help_text="The id of a season of the event's store.")


class SeedsAnswer(Answer):
    seeded = uids(help_text="Seed 1 first. Those who wait or have left are skipped when round 1 is paired.")
    unseeded = uids(help_text="They come last, by lot.")


class _SeedsEndpoint(EventEndpoint):
    right = Right.RUN

    def seeds(self) -> Response:
        players = list(in_seed_order(self.tournament).values_list("uid", "starting_seed"))
        return SeedsAnswer.of(
            {
                "seeded": [uid for uid, seed in players if seed],
                "unseeded": [uid for uid, seed in players if not seed],
            }
        )


class Seeds(_SeedsEndpoint):
    @extend_schema(responses=SeedsAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the starting seeds"""
        return self.seeds()

    @extend_schema(request=SeedsBody, responses=SeedsAnswer)
    def patch(self, request: Request, event_id: int) -> Response:
        """Set starting seeds by hand

        Players who are not named keep their order and make room. Gaps close up, and equal numbers draw lots.
        The setting `options.seeded_round` says how a Swiss round 1 uses seeds.
        """
        seeds.seed_by_hand(self.account, self.tournament, self.body(SeedsBody)["seeds"])
        return self.seeds()

    @extend_schema(responses={200: SeedsAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Clear the starting seeds"""
        seeds.clear_seeds(self.account, self.tournament)
        return self.seeds()


class SeedsFromSeason(_SeedsEndpoint):
    right = Right.OWN

    @extend_schema(request=SeedSeasonBody, responses=SeedsAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Set the starting seeds from a season's table

        Level rows draw lots, and whoever is not in the table gets no seed.
        """
        seeds.seed_from_season(self.account, self.tournament, self.body(SeedSeasonBody)["season"])
        return self.seeds()


class SeedsFromRatings(_SeedsEndpoint):
    right = Right.OWN

    @extend_schema(request=None, responses=SeedsAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Set the starting seeds from the store's ratings

        Whoever has no rating in the event's game counts as average.
        """
        seeds.seed_from_ratings(self.account, self.tournament)
        return self.seeds()
