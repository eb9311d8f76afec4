"""The routes of webhooks, within an event, by audience."""

from django.urls import URLPattern, path

from tournaments.api import webhooks as endpoints
from tournaments.views.staff import webhooks as pages

_ONE = "webhooks/<int:webhook_id>/"
_RESEND = f"{_ONE}deliveries/<int:delivery_id>/resend/"

staff: list[URLPattern] = [
    path("settings/webhooks/", pages.webhooks, name="webhooks"),
    path(f"settings/{_ONE}", pages.webhook, name="webhook"),
    path(f"settings/{_ONE}pause/", pages.pause, name="pause-webhook"),
    path(f"settings/{_ONE}secret/", pages.renew_secret, name="renew-webhook-secret"),
    path(f"settings/{_ONE}remove/", pages.remove, name="remove-webhook"),
    path(f"settings/{_ONE}test/", pages.send_test, name="test-webhook"),
    path(f"settings/{_RESEND}", pages.resend, name="resend-delivery"),
]
api: list[URLPattern] = [
    path("webhooks/", endpoints.Webhooks.as_view(), name="webhooks"),
    path(_ONE, endpoints.OneWebhook.as_view(), name="webhook"),
    path(f"{_ONE}secret/", endpoints.WebhookSecret.as_view(), name="webhook-secret"),
    path(f"{_ONE}test/", endpoints.WebhookTest.as_view(), name="webhook-test"),
    path(f"{_ONE}deliveries/", endpoints.Deliveries.as_view(), name="deliveries"),
    path(_RESEND, endpoints.Resend.as_view(), name="resend-delivery"),
]
