from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.core import credentials
from tournaments.models.person import Person
from tournaments.models.store import Store

MAX_WEIGHT = 100
MAX_SEASON_POINTS = 100_000  # Either way, for an achievement or an adjustment.


class Season(models.Model):
    store = models.ForeignKey(Store, models.CASCADE, related_name="seasons")
    slug = models.CharField(max_length=12, unique=True, default=credentials.new_slug)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    rules = models.JSONField(default=dict)  # By the names of `scoring.seasons.SEASON_PARAMS`.
    listed = models.BooleanField(_("List on the store's public page"), default=False)
    deleted = models.BooleanField(default=False)  # The row stays, since events' history entries name it.
    revision = models.PositiveBigIntegerField(default=1)  # Rises whenever its pages may have changed.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.slug])


class Achievement(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="achievements")
    uid = models.CharField(max_length=36, default=credentials.new_uid)  # Claims name it by this.
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    points = models.DecimalField(_("Points"), max_digits=8, decimal_places=2)
    retired = models.BooleanField(default=False)  # It can no longer be claimed. Earlier claims count.

    def __str__(self) -> str:
        return self.name


class SeasonAdjustment(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    person = models.ForeignKey(Person, models.CASCADE, related_name="adjustments")
    points = models.DecimalField(_("Points"), max_digits=8, decimal_places=2)
    reason = models.CharField(_("Reason"), max_length=MAX_NAME_LENGTH)

    def __str__(self) -> str:
        return f"{self.person}: {self.points}"
