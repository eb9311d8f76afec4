"""Pairing, publishing and reseating rounds."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.responses import (
    Answer,
    CompromiseAnswer,
    RoundHeadingAnswer,
    TableAnswer,
    Text,
    numbers,
    uids,
)
from tournaments.api.schema import DONE, paged
from tournaments.core.loading import MARK_LISTS
from tournaments.core.lookups import find_round
from tournaments.core.search import pods_of
from tournaments.events.commands.demo import simulate_results
from tournaments.models import Mark, Round, Tournament
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.commands import clock, rounds, seating, unpublishing
from tournaments.rounds.queries.clocks import read_clock
from tournaments.rounds.queries.drafts import review_draft
from tournaments.rounds.queries.progress import seating_problems


class TotalAnswer(Answer):
    title = Text()
    now = serializers.FloatField(help_text="Lower is better.")
    as_paired = serializers.FloatField(help_text="Before any move by hand.")


class RoundAnswer(RoundHeadingAnswer):
    tables = TableAnswer(many=True)
    byes = uids()
    game_losses = uids()
    sitting_out = uids()
    problems = serializers.ListField(child=Text(), required=False, help_text="What keeps a draft from play.")
    compromises = CompromiseAnswer(many=True, required=False, help_text="Of a draft, the gravest first.")
    totals = TotalAnswer(many=True, required=False, help_text="Of a draft.")
    fixtures = numbers(required=False, help_text="Of a draft: the tables that its format fixes.")
    outdated = serializers.BooleanField(required=False, help_text="The event changed after it was drafted.")


class ClockAnswer(Answer):
    started = serializers.BooleanField()
    running = serializers.BooleanField()
    seconds_left = serializers.FloatField(help_text="Negative in overtime.")


def _review(tournament: Tournament, draft: Round) -> dict[str, Any]:
    review = review_draft(tournament, draft)
    return {
        "problems": seating_problems(draft),
        "compromises": review.compromises,
        "totals": [{"title": title, "now": now, "as_paired": before} for title, now, before in review.totals],
        "fixtures": review.fixtures,
        "outdated": review.outdated,
    }


class RoundEndpoint(EventEndpoint):
    def show(self, number: int, code: int = status.HTTP_200_OK) -> Response:
        tournament = self.tournament
        tournament.refresh_from_db()
        round_ = find_round(tournament, number, drafts=True)
        placed = round_.marks.filter(kind__in=Mark.PLACES).order_by("pk")
        marks = list(placed.values_list("kind", "player__uid"))
        more = {
            "tables": load_tables(tournament.config, pods_of(round_)),
            **{MARK_LISTS[place]: [uid for kind, uid in marks if kind == place] for place in Mark.PLACES},
            **(_review(tournament, round_) if round_.draft else {}),
        }
        return RoundAnswer.of(round_, code, **more)


class Rounds(RoundEndpoint):
    @extend_schema(responses=paged(RoundHeadingAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the rounds, with the draft if there is one"""
        return self.paged(self.tournament.rounds.order_by("number", "draft"), RoundHeadingAnswer())

    @extend_schema(request=bodies.Pair, responses={200: RoundAnswer, 201: RoundAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Pair the next round, as a draft

        200 gives the draft that there already is, unless it is outdated or `reroll` is set.
        """
        draft, is_new = rounds.pair_round(self.account, self.tournament, **self.body(bodies.Pair))
        return self.show(draft.number, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


class OneRound(RoundEndpoint):
    @extend_schema(responses=RoundAnswer)
    def get(self, request: Request, event_id: int, number: int) -> Response:
        """Show a round, or a draft with its review"""
        return self.show(number)

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, number: int) -> Response:
        """Discard a draft

        Only a draft, so that a late retry cannot remove a round that is being played.
        """
        rounds.discard_draft(self.account, self.tournament, number)
        return done()


class PairAround(RoundEndpoint):
    @extend_schema(request=bodies.Chosen, responses=RoundAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Pair the draft again, keeping together those of these players who share a table"""
        kept = self.body(bodies.Chosen)["players"]
        return self.show(rounds.pair_around(self.account, self.tournament, number, kept).number)


class Publish(RoundEndpoint):
    @extend_schema(request=bodies.Publish, responses=RoundAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Publish the draft

        409 if it is outdated, unless `as_it_stands` is set.
        """
        rounds.publish_round(self.account, self.tournament, number, **self.body(bodies.Publish))
        return self.show(number)


class Unpublish(RoundEndpoint):
    @extend_schema(request=bodies.Reasoned, responses=RoundAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Make the latest round a draft again"""
        unpublishing.unpublish_round(self.account, self.tournament, number, **self.body(bodies.Reasoned))
        return self.show(number)


class TakeBack(RoundEndpoint):
    @extend_schema(request=bodies.Reasoned, responses=DONE)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Remove the latest round, with its results"""
        unpublishing.take_back_round(self.account, self.tournament, number, **self.body(bodies.Reasoned))
        return done()


class Simulate(RoundEndpoint):
    @extend_schema(responses=RoundAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Make up the outstanding results of a demo"""
        simulate_results(self.account, self.tournament, number)
        return self.show(number)


class Clock(RoundEndpoint):
    @extend_schema(responses=ClockAnswer)
    def get(self, request: Request, event_id: int, number: int) -> Response:
        """Read the round's clock"""
        return ClockAnswer.of(read_clock(self.tournament.config, find_round(self.tournament, number)))

    @extend_schema(request=bodies.Clock, responses=ClockAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Start, pause or adjust the round's clock"""
        clock.set_clock(self.account, self.tournament, number, **self.body(bodies.Clock))
        return self.get(request, event_id, number)


class Moves(RoundEndpoint):
    @extend_schema(request=bodies.Move, responses=RoundAnswer)
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Move players by hand"""
        body = self.body(bodies.Move)
        seating.move_players(self.account, self.tournament, number, body["players"], body["to"])
        return self.show(number)
