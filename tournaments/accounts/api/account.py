"""The caller's own account and its tokens."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.commands import accounts
from tournaments.api.base import Endpoint, done
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import may_organize
from tournaments.core.credentials import digest
from tournaments.models import Account, ApiToken


class AccountAnswer(Answer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    may_organize = serializers.SerializerMethodField()
    may_invite = serializers.BooleanField(source="is_superuser")

    def get_may_organize(self, account: Account) -> bool:
        return may_organize(account)


class TokenAnswer(Answer):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    current = serializers.SerializerMethodField(help_text="This request was made with it.")

    def get_current(self, token: ApiToken) -> bool:
        return bool(token == self.context.get("current"))


class NewTokenAnswer(Answer):
    id = serializers.IntegerField()
    key = serializers.CharField(help_text="Shown only now: the server keeps its digest.")


class InvitationAnswer(Answer):
    path = serializers.CharField(help_text="A page that creates one organizer's account, for a week.")


class Own(Endpoint):
    @extend_schema(responses=AccountAnswer)
    def get(self, request: Request) -> Response:
        """Show whose token this is"""
        return AccountAnswer.of(self.account)


class Tokens(Endpoint):
    @extend_schema(responses=paged(TokenAnswer))
    def get(self, request: Request) -> Response:
        """List your tokens"""
        return self.paged(
            self.account.api_tokens.order_by("pk"), TokenAnswer(context={"current": request.auth})
        )

    @extend_schema(responses={201: NewTokenAnswer})
    def post(self, request: Request) -> Response:
        """Create a token"""
        key = accounts.create_api_token(self.account)
        token = self.account.api_tokens.get(digest=digest(key))
        return NewTokenAnswer.of({"id": token.pk, "key": key}, status.HTTP_201_CREATED)


class Token(Endpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a token"""
        accounts.revoke_api_token(self.account, get_object_or_404(self.account.api_tokens, pk=token_id).pk)
        return done()


class Invitations(Endpoint):
    @extend_schema(responses={201: InvitationAnswer})
    def post(self, request: Request) -> Response:
        """Invite another organizer, if you are this server's first"""
        return InvitationAnswer.of({"path": accounts.invite_organizer(self.account)}, status.HTTP_201_CREATED)
