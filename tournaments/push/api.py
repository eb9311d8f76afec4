"""Push notifications."""

from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import done
from tournaments.api.public_base import PlayerEndpoint
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE
from tournaments.core.limits import length_of
from tournaments.models import Credential, PushSubscription
from tournaments.push import commands, vapid


class PushKeysBody(bodies.Body):
    p256dh = serializers.CharField(max_length=length_of(PushSubscription, "p256dh"))
    auth = serializers.CharField(max_length=length_of(PushSubscription, "auth"))


class PushSubscriptionBody(bodies.Body):
    endpoint = serializers.CharField(max_length=length_of(PushSubscription, "endpoint"))
    keys = PushKeysBody()
    expirationTime = serializers.FloatField(required=False, allow_null=True, help_text="Ignored.")  # noqa: N815


class PushAnswer(Answer):
    public_key = serializers.CharField(help_text="The `applicationServerKey` to subscribe with.")
    subscriptions = serializers.IntegerField(help_text="How many browsers are notified under your key.")


class OwnPush(PlayerEndpoint):
    @property
    def credential(self) -> Credential:
        return cast(Credential, self.request.auth)

    def show(self) -> Response:
        count = self.credential.push_subscriptions.count()
        return PushAnswer.of({"public_key": vapid.public_key(), "subscriptions": count})

    @extend_schema(responses=PushAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show the server's key for Web Push"""
        return self.show()

    @extend_schema(request=PushSubscriptionBody, responses=PushAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Turn on notifications for a browser

        Send its `PushSubscription` as JSON. It is notified in this request's language.
        """
        body = self.body(PushSubscriptionBody)
        commands.subscribe(self.credential, self.tournament, body["endpoint"], **body["keys"])
        return self.show()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, slug: str) -> Response:
        """Turn off notifications for every browser under your key"""
        commands.unsubscribe(self.credential, self.tournament)
        return done()
