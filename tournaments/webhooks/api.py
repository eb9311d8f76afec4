"""The owner's webhooks and their delivery logs."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.api.schema import paged
from tournaments.core.access import Right
from tournaments.core.limits import length_of
from tournaments.models import Delivery, Webhook
from tournaments.webhooks import commands
from tournaments.webhooks.outbox import webhooks_of


class WebhookChangeBody(Body):
    url = serializers.CharField(max_length=length_of(Webhook, "url"), required=False)
    api_key = serializers.CharField(
        max_length=length_of(Webhook, "api_key"), required=False, help_text="For `edh_matchmaker`."
    )
    # Null stands for "not given": a form that leaves a box out would otherwise untick it.
    pairings = serializers.BooleanField(required=False, allow_null=True)
    results = serializers.BooleanField(required=False, allow_null=True)
    standings = serializers.BooleanField(required=False, allow_null=True)
    sends_hidden = serializers.BooleanField(
        required=False, allow_null=True, help_text="Also send results and standings that players cannot see."
    )
    paused = serializers.BooleanField(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value is not None}


class NewWebhookBody(WebhookChangeBody):
    url = serializers.CharField(max_length=length_of(Webhook, "url"))
    format = serializers.ChoiceField(Webhook.Format.values, default=Webhook.Format.JSON.value)


class WebhookAnswer(serializers.ModelSerializer[Webhook]):
    format = serializers.CharField(help_text=", ".join(Webhook.Format.values))
    url = serializers.CharField(allow_blank=True, help_text="Blank for the one from the environment.")

    class Meta:
        model = Webhook
        fields = [
            *("id", "format", "url", "secret", "pairings", "results", "standings"),
            *("sends_hidden", "paused", "from_environment"),
        ]


class DeliveryAnswer(serializers.ModelSerializer[Delivery]):
    topic = serializers.CharField(help_text=", ".join(Delivery.Topic.values))
    state = serializers.CharField(help_text=", ".join(Delivery.State.values))
    problem = serializers.CharField(source="problem_text", allow_blank=True)

    class Meta:
        model = Delivery
        fields = [
            *("id", "uid", "topic", "round_number", "state", "created_at", "due_at"),
            *("attempts", "attempted_at", "status", "problem"),
        ]


class _OwnersEndpoint(EventEndpoint):
    right = Right.OWN


class Webhooks(_OwnersEndpoint):
    @extend_schema(responses=paged(WebhookAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the webhooks."""
        ids = [webhook.pk for webhook in webhooks_of(self.tournament)]
        return self.paged(
            Webhook.objects.filter(pk__in=ids).order_by("pk"), lambda row: WebhookAnswer(row).data
        )

    @extend_schema(request=NewWebhookBody, responses={201: WebhookAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Add a webhook."""
        added = commands.add_webhook(self.account, self.tournament, **self.body(NewWebhookBody))
        return Response(WebhookAnswer(added).data, status.HTTP_201_CREATED)


class OneWebhook(_OwnersEndpoint):
    @extend_schema(responses=WebhookAnswer)
    def get(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Read a webhook."""
        return Response(WebhookAnswer(commands.find_webhook(self.tournament, webhook_id)).data)

    @extend_schema(request=WebhookChangeBody, responses=WebhookAnswer)
    def patch(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Change, pause or resume a webhook."""
        values = self.body(WebhookChangeBody)
        changed = commands.change_webhook(self.account, self.tournament, webhook_id, **values)
        return Response(WebhookAnswer(changed).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Remove a webhook and its log."""
        commands.remove_webhook(self.account, self.tournament, webhook_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class WebhookSecret(_OwnersEndpoint):
    @extend_schema(request=None, responses=WebhookAnswer)
    def post(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Replace a webhook's signing secret."""
        return Response(WebhookAnswer(commands.renew_secret(self.account, self.tournament, webhook_id)).data)


class WebhookTest(_OwnersEndpoint):
    @extend_schema(request=None, responses={202: DeliveryAnswer})
    def post(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Queue a test message."""
        delivery = commands.send_test(self.account, self.tournament, webhook_id)
        return Response(DeliveryAnswer(delivery).data, status.HTTP_202_ACCEPTED)


class Deliveries(_OwnersEndpoint):
    @extend_schema(responses=paged(DeliveryAnswer))
    def get(self, request: Request, event_id: int, webhook_id: int) -> Response:
        """Read a webhook's delivery log, newest first."""
        log = commands.find_webhook(self.tournament, webhook_id).deliveries.defer("payload").order_by("-pk")
        return self.paged(log, lambda row: DeliveryAnswer(row).data)


class Resend(_OwnersEndpoint):
    @extend_schema(request=None, responses={202: DeliveryAnswer})
    def post(self, request: Request, event_id: int, webhook_id: int, delivery_id: int) -> Response:
        """Send a message again, or now if it is waiting."""
        delivery = commands.resend(self.account, self.tournament, webhook_id, delivery_id)
        return Response(DeliveryAnswer(delivery).data, status.HTTP_202_ACCEPTED)
