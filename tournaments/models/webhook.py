import base64
import secrets
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.messages import Message
from tournaments.models.tournament import Tournament

SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def environment_has_webhook() -> bool:
    return bool(settings.EXPORT_ONLINE_API_URL and settings.EXPORT_ONLINE_API_KEY)


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def usable(self) -> "WebhookQuerySet":
        """Leave out the environment's webhook if its variables are unset, since it then has no URL."""
        return self if environment_has_webhook() else self.filter(from_environment=False)

    def sending(self) -> "WebhookQuerySet":
        return self.usable().filter(paused=False, tournament__deleted_at=None)


class Webhook(models.Model):
    """A URL that is told about an event.

    Never change it through an `Edit`, which would copy its URL and keys into the history.
    """

    class Format(models.TextChoices):
        DISCORD = "discord", "Discord"
        JSON = "json", "JSON"
        EDH_MATCHMAKER = "edh_matchmaker", "EDH_matchmaker"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="webhooks")
    format = models.CharField(_("Send as"), max_length=16, choices=Format, default=Format.DISCORD)
    url = models.CharField(_("Address"), max_length=2000)
    api_key = models.CharField(_("API key"), max_length=500, blank=True)
    secret = models.CharField(max_length=64, default=new_secret)
    pairings = models.BooleanField(_("Pairings"), default=True)
    results = models.BooleanField(_("Results"), default=True)
    standings = models.BooleanField(_("Standings"), default=True)
    sends_hidden = models.BooleanField(
        _("Send results and standings even while they are hidden from players"), default=False
    )
    paused = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)  # Paused because Discord does not know the URL.
    from_environment = models.BooleanField(default=False)  # Its URL and key are in the settings.

    last_summary = models.CharField(max_length=64, blank=True)  # A digest, so that none is sent twice.
    wake_at = models.DateTimeField(null=True)  # When the job that has been queued is to run.
    busy_until = models.DateTimeField(null=True)  # The running job's lease. One at a time keeps the order.

    objects = WebhookQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament"], condition=models.Q(from_environment=True), name="one_from_environment"
            )
        ]

    def __str__(self) -> str:
        return self.get_format_display()

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def target(self) -> str:
        if not self.from_environment:
            return self.url
        url = settings.EXPORT_ONLINE_API_URL
        query = urlencode({"tournamentId": settings.EXPORT_ONLINE_TOURNAMENT_ID})
        return f"{url}{'&' if '?' in url else '?'}{query}"

    @property
    def key(self) -> str:
        return settings.EXPORT_ONLINE_API_KEY if self.from_environment else self.api_key


class DeliveryQuerySet(models.QuerySet["Delivery"]):
    def next_in_line(self) -> "Delivery | None":
        """Return the delivery to handle next.

        Summaries come last, so that none pile up behind a receiver that is down.
        """
        waiting_first = models.Case(models.When(state=Delivery.State.WAITING, then=0), default=1)
        return self.filter(state__in=Delivery.OPEN).order_by(waiting_first, "pk").defer("payload").first()


class Delivery(models.Model):
    """One message to one webhook: first an entry in its queue, then in its log."""

    class Topic(models.TextChoices):
        PAIRINGS = "pairings", _("Pairings")
        PHASE = "phase", _("Cut or groups")  # Sent to those who want pairings.
        RESULTS = "results", _("Results")
        STANDINGS = "standings", _("Standings")
        UPDATE = "update", _("Whole event")
        TEST = "test", _("Test")

    class State(models.TextChoices):
        # A summary that is yet to be written, from the event as it will be then.
        OWED = "owed", _("Gathering changes")
        WAITING = "waiting", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")
        WITHHELD = "withheld", _("Withheld")

    # Each of these outdates the one before.
    SUMMARIES = (Topic.STANDINGS, Topic.UPDATE)
    OPEN = (State.OWED, State.WAITING)

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    uid = models.UUIDField(default=uuid4)
    topic = models.CharField(max_length=12, choices=Topic)
    round_number = models.PositiveSmallIntegerField(null=True)
    payload = models.JSONField(null=True)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    written_at = models.DateTimeField(default=timezone.now)  # A repeat keeps the original's.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    parts_sent = models.PositiveIntegerField(default=0)  # Of a message that takes several requests.
    status = models.PositiveSmallIntegerField(null=True)  # Of the last response.
    problem = models.JSONField(null=True)

    objects = DeliveryQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "webhook"], name="deliveries_by_state")]

    def __str__(self) -> str:
        return self.get_topic_display()

    @property
    def problem_text(self) -> str:
        return Message.from_json(self.problem).render(gettext) if self.problem else ""
