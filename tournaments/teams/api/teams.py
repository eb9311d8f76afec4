"""Teams and their members. A team is a player, so the calls for players take its UID."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_NAME_LENGTH, MAX_TEAM_SIZE
from tournaments.accounts.security.throttling import Caller
from tournaments.api.base import EventEndpoint, done
from tournaments.api.bodies import Body, archetype
from tournaments.api.schema import DONE
from tournaments.core.limits import MAX_REASON_LENGTH
from tournaments.decks.queries import review_of
from tournaments.decks.responses import ReviewAnswer
from tournaments.models import TeamMember
from tournaments.playing.api.door import CodeBody
from tournaments.playing.api.me import MeAnswer, OwnEndpoint
from tournaments.registration.api.players import PlayerAnswer
from tournaments.registration.commands.validation import MAX_OWN_NAME_LENGTH
from tournaments.teams.api.responses import TeamMemberAnswer
from tournaments.teams.commands import members, own_team
from tournaments.teams.commands.entering import add_team
from tournaments.teams.commands.lineups import require_teams
from tournaments.teams.queries.lineups import find_member


def _seat(**options: object) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_TEAM_SIZE, **options)  # type: ignore[arg-type]


class TeamBody(Body):
    name = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_NAME_LENGTH, help_text="By default, its members' names."
    )
    members = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=MAX_NAME_LENGTH),
        default=list,
        max_length=MAX_TEAM_SIZE,
        help_text="Their names, in order of seat. An empty one leaves a seat free.",
    )


class NewMemberBody(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    seat = _seat(default=None, help_text="By default, the first that is free.")


class MemberChangesBody(Body):
    archetype = archetype()
    name = serializers.CharField(required=False, max_length=MAX_NAME_LENGTH)
    decklist = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_DECKLIST_LENGTH
    )


class ReplacementBody(Body):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    reason = serializers.CharField(default="", allow_blank=True, max_length=MAX_REASON_LENGTH)


class MemberSeatBody(Body):
    team = serializers.CharField(allow_null=True, help_text="Its UID, or null to leave them with no team.")
    seat = _seat(default=None, help_text="By default, the first that is free.")


class OwnTeamBody(Body):
    name = serializers.CharField(allow_blank=True, max_length=MAX_OWN_NAME_LENGTH)


class OwnSeatBody(Body):
    seat = _seat()


class MemberInTeamAnswer(TeamMemberAnswer):
    team = serializers.CharField(source="player.uid")
    deck_review = serializers.SerializerMethodField()

    @extend_schema_field(ReviewAnswer)
    def get_deck_review(self, member: TeamMember) -> Any:
        return ReviewAnswer(review_of(member.tournament, member)).data


class Teams(EventEndpoint):
    @extend_schema(request=TeamBody, responses={201: PlayerAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Add a team"""
        team = add_team(self.account, self.tournament, **self.body(TeamBody))
        return PlayerAnswer.of(team, status.HTTP_201_CREATED)


class FormedTeams(EventEndpoint):
    @extend_schema(request=None, responses={201: PlayerAnswer(many=True)})
    def post(self, request: Request, event_id: int) -> Response:
        """Make teams of the players who have none"""
        return PlayerAnswer.of(
            list(members.form_teams(self.account, self.tournament)), status.HTTP_201_CREATED
        )


class Members(EventEndpoint):
    @extend_schema(request=NewMemberBody, responses={201: MemberInTeamAnswer})
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Add a member to a team"""
        member = members.add_member(self.account, self.tournament, uid, **self.body(NewMemberBody))
        return MemberInTeamAnswer.of(member, status.HTTP_201_CREATED)


class Member(EventEndpoint):
    @extend_schema(responses=MemberInTeamAnswer)
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """Show a member

        Their UID also works in the calls for a player's link, penalties and anonymising.
        """
        require_teams(self.tournament)
        return MemberInTeamAnswer.of(find_member(self.tournament, uid))

    @extend_schema(request=MemberChangesBody, responses=MemberInTeamAnswer)
    def patch(self, request: Request, event_id: int, uid: str) -> Response:
        """Correct a member's name, or enter their deck"""
        members.edit_member(self.account, self.tournament, uid, **self.body(MemberChangesBody))
        return self.get(request, event_id, uid)

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Remove a member whose team has been in no round"""
        members.remove_member(self.account, self.tournament, uid)
        return done()


class Replacement(EventEndpoint):
    @extend_schema(request=ReplacementBody, responses={201: MemberInTeamAnswer})
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Give a member's seat to someone new"""
        member = members.replace_member(self.account, self.tournament, uid, **self.body(ReplacementBody))
        return MemberInTeamAnswer.of(member, status.HTTP_201_CREATED)


class MemberSeat(EventEndpoint):
    @extend_schema(request=MemberSeatBody, responses=MemberInTeamAnswer)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Move a member, swapping with whoever has the seat

        A team that loses its last member is removed.
        """
        body = self.body(MemberSeatBody)
        members.move_member(self.account, self.tournament, uid, body["team"] or "", body["seat"])
        return MemberInTeamAnswer.of(find_member(self.tournament, uid))


class OwnTeam(OwnEndpoint):
    @extend_schema(request=CodeBody, responses=MeAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Move to the team that has this code"""
        member = own_team.acting(self.member)
        team = own_team.team_to_join(Caller.of(request), self.tournament, self.body(CodeBody)["code"])
        own_team.change_team(member, self.tournament, team.uid)
        return self.show()

    @extend_schema(request=OwnTeamBody, responses=MeAnswer)
    def patch(self, request: Request, slug: str) -> Response:
        """Name your team"""
        own_team.name_team(own_team.acting(self.member), self.tournament, **self.body(OwnTeamBody))
        return self.show()

    @extend_schema(responses={200: MeAnswer})
    def delete(self, request: Request, slug: str) -> Response:
        """Leave your team, and stay in the event"""
        own_team.change_team(own_team.acting(self.member), self.tournament)
        return self.show()


class OwnSeat(OwnEndpoint):
    @extend_schema(request=OwnSeatBody, responses=MeAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Take another seat in your team, swapping with whoever has it"""
        own_team.take_seat(own_team.acting(self.member), self.tournament, **self.body(OwnSeatBody))
        return self.show()
