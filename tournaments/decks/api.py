"""Decklists and their problems."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_TEAM_SIZE
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer
from tournaments.api.schema import paged
from tournaments.core.lookups import find_participant, find_pod, find_round
from tournaments.decks import commands
from tournaments.decks.commanders import try_deck
from tournaments.decks.queries import review_of, reviewed_entries
from tournaments.decks.responses import ReviewAnswer, TableListsAnswer
from tournaments.decks.reviews import Verdict
from tournaments.decks.table_lists import lists_at
from tournaments.playing.api.me import DeckBody


class DecklistFilterBody(bodies.Search):
    verdict = serializers.ChoiceField(Verdict.values, default=None)


class ListAcceptanceBody(bodies.Body):
    fingerprint = serializers.CharField(default="", help_text="Refuse with 409 unless it is the review's.")


class TableListsSearch(bodies.Body):
    team_seat = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_TEAM_SIZE, help_text="Only the teams' members in this seat."
    )


class ReviewedListAnswer(Answer):
    player = serializers.CharField()
    member = serializers.CharField(help_text="Whose it is in a team, or empty.")
    name = serializers.CharField()
    deck_review = ReviewAnswer()


class Decklists(EventEndpoint):
    @extend_schema(parameters=[DecklistFilterBody], responses=paged(ReviewedListAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the verdicts on the lists of those who are expected to play, flagged and missing first"""
        asked = self.query(DecklistFilterBody)
        rows = [
            {"player": entry.player.uid, "member": owner.member_uid, "name": owner, "deck_review": review}
            for entry in reviewed_entries(self.tournament, asked["q"])
            for owner, review in entry.lists
            if asked["verdict"] in (None, review.verdict)
        ]
        return self.paged(rows, ReviewedListAnswer())


class TableLists(EventEndpoint):
    @extend_schema(parameters=[TableListsSearch], responses=TableListsAnswer)
    def get(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Read a table's lists, sorted for a deck check"""
        pod = find_pod(find_round(self.tournament, number), table)
        return TableListsAnswer.of({"lists": lists_at(self.tournament, pod, **self.query(TableListsSearch))})


class Acceptance(EventEndpoint):
    @extend_schema(request=ListAcceptanceBody, responses=ReviewAnswer)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Accept a flagged list as fine

        It holds until the list, the format or the problems change. A team's member goes by their own UID.
        """
        commands.accept_list(self.account, self.tournament, uid, self.body(ListAcceptanceBody)["fingerprint"])
        return self._review(uid)

    @extend_schema(responses={200: ReviewAnswer})
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Take back the acceptance of a list"""
        commands.flag_list_again(self.account, self.tournament, uid)
        return self._review(uid)

    def _review(self, uid: str) -> Response:
        return ReviewAnswer.of(review_of(self.tournament, find_participant(self.tournament, uid)))


class Trial(PlayerEndpoint):
    @extend_schema(request=DeckBody, responses={200: ReviewAnswer})
    def post(self, request: Request, slug: str) -> Response:
        """Check a deck without handing it in"""
        deck = self.body(DeckBody)
        you = self.member or self.player
        return ReviewAnswer.of(try_deck(self.tournament, you, deck["decklist"], deck["commander"]))
