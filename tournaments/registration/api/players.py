"""The roster."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.responses import Answer, EntryAnswer, uids
from tournaments.api.schema import DONE, paged
from tournaments.core.credentials import reentry_code
from tournaments.core.lookups import find_participant, find_player
from tournaments.core.search import named
from tournaments.decks.queries import review_of
from tournaments.decks.responses import ReviewAnswer
from tournaments.models import Participant, Player, Reservation, Tournament
from tournaments.registration import jobs
from tournaments.registration.commands import joining, players
from tournaments.registration.commands.cards import issue_cards
from tournaments.rounds.commands import reservations
from tournaments.teams.api.responses import TeamMemberAnswer
from tournaments.teams.queries.forming import code_of
from tournaments.teams.queries.lineups import with_members


class CardsBody(bodies.Body):
    everyone = serializers.BooleanField(default=False, help_text="Also replace the links that players hold.")


class PlayerAnswer(EntryAnswer):
    label = serializers.CharField()  # type: ignore[assignment]
    commander = serializers.CharField()
    archetype = serializers.CharField()
    decklist = serializers.CharField(allow_null=True)
    awarded_byes = serializers.IntegerField()
    pinned_table = serializers.IntegerField(allow_null=True)
    tags = serializers.ListField(child=serializers.CharField())
    members = serializers.SerializerMethodField(help_text="Where the player is a team.")
    team_code = serializers.SerializerMethodField(help_text="With which its members join it.")

    @extend_schema_field(TeamMemberAnswer(many=True))
    def get_members(self, player: Player) -> Any:
        return TeamMemberAnswer(player.members.all(), many=True).data if player.tournament.has_teams else []

    def get_team_code(self, player: Player) -> str | None:
        return code_of(player) if player.tournament.has_teams else None


class ReviewedPlayerAnswer(PlayerAnswer):
    deck_review = ReviewAnswer(help_text="Of their list. In a team, each member has their own.")


class LinkAnswer(Answer):
    player = serializers.CharField()
    member = serializers.CharField(help_text="Whose it is in a team, or empty.")
    key = serializers.CharField(help_text="For `Authorization: Player KEY`.")
    path = serializers.CharField(help_text="The personal link, for a browser.")
    reentry_code = serializers.CharField()


class ArrangementAnswer(Answer):
    byes = uids()
    game_losses = uids()
    sitting_out = uids()
    groups = serializers.ListField(child=uids(), help_text="Each shares a table.")


def link_of(tournament: Tournament, uid: str, token: str, member: str = "") -> dict[str, Any]:
    path = reverse("public:personal-link", args=[tournament.slug, token])
    return {"player": uid, "member": member, "key": token, "path": path, "reentry_code": reentry_code(token)}


def link_for(tournament: Tournament, who: Participant, token: str) -> dict[str, Any]:
    return link_of(tournament, who.entry.uid, token, who.member_uid)


class Players(EventEndpoint):
    @extend_schema(parameters=[bodies.Search], responses=paged(PlayerAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the players, in order of entry"""
        found = named(self.tournament.players.all(), self.query(bodies.Search)["q"])
        return self.paged(with_members(self.tournament, found.order_by("pk")), PlayerAnswer())

    @extend_schema(request=bodies.Names, responses={201: PlayerAnswer(many=True)})
    def post(self, request: Request, event_id: int) -> Response:
        """Add players"""
        added = jobs.add_names(self.account, self.tournament, **self.body(bodies.Names))
        return PlayerAnswer.of(added, status.HTTP_201_CREATED)


class OnePlayer(EventEndpoint):
    @extend_schema(responses=ReviewedPlayerAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Show a player"""
        player = find_player(self.tournament, uid)
        return ReviewedPlayerAnswer.of(player, deck_review=review_of(self.tournament, player))

    @extend_schema(request=bodies.PlayerDetails, responses=ReviewedPlayerAnswer)
    def patch(self, request: Request, event_id: int, uid: str) -> Response:
        """Change a player"""
        players.edit_player(self.account, self.tournament, uid, **self.body(bodies.PlayerDetails))
        return self.get(request, event_id, uid)

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Remove a player who has been in no round"""
        players.remove_player(self.account, self.tournament, uid)
        return done()


class PlayerStatus(EventEndpoint):
    @extend_schema(request=bodies.Status, responses=PlayerAnswer)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Drop, bench, disqualify or bring back a player

        It changes no result; a penalty does.
        """
        body = self.body(bodies.Status)
        players.set_status(self.account, self.tournament, uid, Player.Status(body.pop("status")), **body)
        return PlayerAnswer.of(find_player(self.tournament, uid))


class PersonalLink(EventEndpoint):
    @extend_schema(responses={201: LinkAnswer})
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Issue a personal link, revoking the player's earlier ones"""
        token = joining.issue_link(self.account, self.tournament, uid)
        return LinkAnswer.of(
            link_for(self.tournament, find_participant(self.tournament, uid), token), status.HTTP_201_CREATED
        )


class Cards(EventEndpoint):
    @extend_schema(request=CardsBody, responses={201: LinkAnswer(many=True)})
    def post(self, request: Request, event_id: int) -> Response:
        """Issue a personal link to every player who has none"""
        cards = issue_cards(self.account, self.tournament, **self.body(CardsBody))
        links = [link_for(self.tournament, player, token) for player, token in cards]
        return LinkAnswer.of(links, status.HTTP_201_CREATED)


class Reservations(EventEndpoint):
    @extend_schema(responses=ArrangementAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show what is fixed for the next round"""
        return ArrangementAnswer.of(reservations.arrangement_of(self.tournament))

    @extend_schema(request=bodies.Reserve, responses=ArrangementAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Fix a bye, a match loss, a round off or a shared table for the next round

        A `kind` of `null` frees the players again.
        """
        body = self.body(bodies.Reserve)
        kind = Reservation.Kind(body["kind"]) if body["kind"] else None
        reservations.reserve(
            self.account, self.tournament, body["players"], kind, seen_round=body["seen_round"]
        )
        return self.get(request, event_id)
