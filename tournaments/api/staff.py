"""An event's scorekeepers and judges."""

from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.commands import staffing
from tournaments.models import StaffMember


class RoleBody(Body):
    role = serializers.ChoiceField([role.value for role in staffing.INVITED_ROLES])


class InvitationBody(RoleBody):
    name = serializers.CharField(max_length=100)


def _member(member: StaffMember) -> dict[str, Any]:
    return {"id": member.pk, "name": member.name, "role": member.role, "account": member.account_id}


def _with_link(member: StaffMember, path: str) -> Response:
    return Response({**_member(member), "path": path}, status.HTTP_201_CREATED)


class Members(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(self.tournament.staff.order_by("pk"), _member)

    def post(self, request: Request, event_id: int) -> Response:
        return _with_link(*staffing.invite(self.account, self.tournament, **self.body(InvitationBody)))


class Member(EventEndpoint):
    def patch(self, request: Request, event_id: int, member_id: int) -> Response:
        member = staffing.change_role(self.account, self.tournament, member_id, **self.body(RoleBody))
        return Response(_member(member))

    def delete(self, request: Request, event_id: int, member_id: int) -> Response:
        staffing.remove_member(self.account, self.tournament, member_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MemberLink(EventEndpoint):
    def post(self, request: Request, event_id: int, member_id: int) -> Response:
        return _with_link(*staffing.renew_link(self.account, self.tournament, member_id))
