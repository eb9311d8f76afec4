from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.core import credentials
from tournaments.core.code_version import CODE_VERSION
from tournaments.models.account import Account

MAX_ANNOUNCEMENT_LENGTH = 5000


class StoreManager(models.Manager["Store"]):
    def founded_by(self, account: Account) -> "Store":
        """Return the account's own store, creating it if need be."""
        return self.get_or_create(founder=account, defaults={"computed_version": CODE_VERSION})[0]


class Store(models.Model):
    """A shop, a club or a league: who owns events, and whose regulars play in them."""

    # An owner who cannot be removed, and the `owner` of each of its events.
    founder = models.OneToOneField(Account, models.CASCADE, related_name="store")
    # Two secrets, as an event has: the public page's, and the one in the QR code on the counter.
    slug = models.CharField(max_length=12, unique=True, default=credentials.new_slug)
    counter_code = models.CharField(max_length=12, unique=True, default=credentials.new_slug)

    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH, blank=True)
    location = models.CharField(_("Location"), max_length=MAX_NAME_LENGTH, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64, default=timezone.get_current_timezone_name)
    announcement = models.TextField(_("Description"), max_length=MAX_ANNOUNCEMENT_LENGTH, blank=True)
    currency = models.CharField(_("Currency"), max_length=8, blank=True)
    accent = models.CharField(_("Accent colour"), max_length=7, blank=True)  # As #rrggbb.
    logo_digest = models.CharField(max_length=16, blank=True, db_index=True)  # Blank without a logo.
    public = models.BooleanField(_("Public page"), default=False)
    shows_ratings = models.BooleanField(_("Show ratings"), default=False)

    # The `CODE_VERSION` that computed its seasons, records and ratings.
    computed_version = models.CharField(max_length=16, blank=True)
    claimed_at = models.DateTimeField(null=True)  # While that task is queued or running; its heartbeat.

    objects = StoreManager()

    def __str__(self) -> str:
        return self.name or "Podium"

    def get_absolute_url(self) -> str:
        return reverse("public-store", args=[self.slug])

    @property
    def name_for_staff(self) -> str:
        """Without a name of its own it goes by its founder's sign-in name, which the public must not see."""
        return self.name or _("%(name)s’s store") % {"name": self.founder.username}

    @property
    def logo_url(self) -> str:
        """It names the image and not the store, whose slug may still be a secret."""
        return self.logo_digest and reverse("store-logo", args=[self.logo_digest])

    @property
    def accent_url(self) -> str:
        return self.accent and reverse("store-accent", args=[self.accent.removeprefix("#")])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Logo(models.Model):
    """A store's logo: in the database so that backups hold it, and apart so that pages do not load it."""

    store = models.OneToOneField(Store, models.CASCADE, primary_key=True, related_name="logo")
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"Logo of {self.store}"


class StoreMember(models.Model):
    """Someone who has one role in all of a store's events."""

    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        MANAGER = "manager", _("Manager")
        JUDGE = "judge", _("Judge")

    store = models.ForeignKey(Store, models.CASCADE, related_name="members")
    role = models.CharField(max_length=12, choices=Role)
    name = models.CharField(max_length=100)
    # Until the invitation is accepted there is a link and no account; afterwards, the reverse.
    invitation_digest = models.CharField(max_length=64, blank=True, db_index=True)
    issuer = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")  # Of the link.
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["store", "account"], name="one_role_per_store")]

    def __str__(self) -> str:
        return self.name
