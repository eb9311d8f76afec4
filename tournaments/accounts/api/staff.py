"""An event's scorekeepers and judges."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.commands import accounts, staff_links, staffing
from tournaments.api.base import Endpoint, EventEndpoint, done
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer, EventAnswer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right
from tournaments.core.limits import length_of
from tournaments.models import StaffMember

_ROLES = [role.value for role in staffing.INVITED_ROLES]


class RoleBody(Body):
    role = serializers.ChoiceField(_ROLES)


class InvitationBody(RoleBody):
    name = serializers.CharField(max_length=length_of(StaffMember, "name"))


class AcceptanceBody(Body):
    invitation = serializers.CharField(max_length=64, help_text="The last part of the staff link.")


class MemberAnswer(Answer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(_ROLES)
    account = serializers.IntegerField(source="account_id", allow_null=True, help_text="Once they accept.")


class InvitedAnswer(MemberAnswer):
    path = serializers.CharField(help_text="The staff link. It works once, and is shown only now.")


class PostAnswer(Answer):
    event = EventAnswer()
    role = serializers.ChoiceField(_ROLES)
    key = serializers.CharField(
        allow_null=True, help_text="The token of the account made for you, if one was."
    )


def _with_link(member: StaffMember, path: str) -> Response:
    return InvitedAnswer.of(member, status.HTTP_201_CREATED, path=path)


class Members(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=paged(MemberAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the staff"""
        return self.paged(self.tournament.staff.order_by("pk"), MemberAnswer())

    @extend_schema(request=InvitationBody, responses={201: InvitedAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Invite a scorekeeper or a judge"""
        return _with_link(*staffing.invite(self.account, self.tournament, **self.body(InvitationBody)))


class Member(EventEndpoint):
    @extend_schema(request=RoleBody, responses=MemberAnswer)
    def patch(self, request: Request, event_id: int, member_id: int) -> Response:
        """Change a member's role"""
        member = staffing.change_role(self.account, self.tournament, member_id, **self.body(RoleBody))
        return MemberAnswer.of(member)

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, member_id: int) -> Response:
        """Remove a member"""
        staffing.remove_member(self.account, self.tournament, member_id)
        return done()


class MemberLink(EventEndpoint):
    @extend_schema(responses={201: InvitedAnswer})
    def post(self, request: Request, event_id: int, member_id: int) -> Response:
        """Issue a new staff link"""
        return _with_link(*staffing.renew_link(self.account, self.tournament, member_id))


class Acceptance(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(request=AcceptanceBody, responses={201: PostAnswer})
    def post(self, request: Request) -> Response:
        """Accept a staff link

        With no token, an account is made for you.
        """
        invitation = self.body(AcceptanceBody)["invitation"]
        member = staff_links.first_invited(staffing.invited_by(invitation))
        account = staffing.accept(member.tournament, invitation, self.account if request.auth else None)
        key = None if request.auth else accounts.create_api_token(account)
        post = {"event": member.tournament, "role": member.role, "key": key}
        return PostAnswer.of(post, status.HTTP_201_CREATED)
