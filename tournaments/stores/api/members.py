"""A store's owners, managers and judges."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.api.staff import AcceptanceBody
from tournaments.accounts.commands.accounts import create_api_token
from tournaments.accounts.commands.staff_links import first_invited
from tournaments.api.base import Endpoint, StoreEndpoint, done
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right
from tournaments.core.limits import length_of
from tournaments.models import StoreMember
from tournaments.stores.api.stores import StoreAnswer
from tournaments.stores.commands import members


class StoreRoleBody(Body):
    role = serializers.ChoiceField(StoreMember.Role.values)


class StoreInvitationBody(StoreRoleBody):
    name = serializers.CharField(max_length=length_of(StoreMember, "name"))


class StoreMemberAnswer(Answer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(StoreMember.Role.values)
    account = serializers.IntegerField(source="account_id", allow_null=True, help_text="Once they accept.")


class InvitedMemberAnswer(StoreMemberAnswer):
    path = serializers.CharField(help_text="The member's link. It works once, and is shown only now.")


class MembershipAnswer(Answer):
    store = StoreAnswer()
    role = serializers.ChoiceField(StoreMember.Role.values)
    key = serializers.CharField(
        allow_null=True, help_text="The token of the account made for you, if one was."
    )


def _with_link(member: StoreMember, path: str) -> Response:
    return InvitedMemberAnswer.of(member, status.HTTP_201_CREATED, path=path)


class Members(StoreEndpoint):
    right = Right.OWN

    @extend_schema(responses=paged(StoreMemberAnswer))
    def get(self, request: Request, store_id: int) -> Response:
        """List the members, besides the store's founder"""
        return self.paged(self.store.members.order_by("pk"), StoreMemberAnswer())

    @extend_schema(request=StoreInvitationBody, responses={201: InvitedMemberAnswer})
    def post(self, request: Request, store_id: int) -> Response:
        """Invite an owner, a manager or a judge"""
        return _with_link(*members.invite(self.account, self.store, **self.body(StoreInvitationBody)))


class Member(StoreEndpoint):
    @extend_schema(request=StoreRoleBody, responses=StoreMemberAnswer)
    def patch(self, request: Request, store_id: int, store_member_id: int) -> Response:
        """Change a member's role in the store"""
        role = self.body(StoreRoleBody)["role"]
        return StoreMemberAnswer.of(members.change_role(self.account, self.store, store_member_id, role))

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, store_member_id: int) -> Response:
        """Remove a member from the store and all its events"""
        members.remove_member(self.account, self.store, store_member_id)
        return done()


class MemberLink(StoreEndpoint):
    @extend_schema(responses={201: InvitedMemberAnswer})
    def post(self, request: Request, store_id: int, store_member_id: int) -> Response:
        """Issue a member a new link, and end the access that the old one gave"""
        return _with_link(*members.renew_link(self.account, self.store, store_member_id))


class Acceptance(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(request=AcceptanceBody, responses={201: MembershipAnswer})
    def post(self, request: Request) -> Response:
        """Accept a member's link

        With no token, an account is made for you.
        """
        invitation = self.body(AcceptanceBody)["invitation"]
        member = first_invited(members.invited_by(invitation))
        account = members.accept(member.store, invitation, self.account if request.auth else None)
        key = None if request.auth else create_api_token(account)
        return MembershipAnswer.of(member, status.HTTP_201_CREATED, key=key)
