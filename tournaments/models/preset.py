from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulebook.config import Config
from tournaments.models.store import Store


class SavedPreset(models.Model):
    """A store's own starting point for events. They copy its settings, and keep no link to it."""

    store = models.ForeignKey(Store, models.CASCADE, related_name="presets")
    name = models.CharField(_("Name"), max_length=60)
    settings = models.JSONField()
    saved_at = models.DateTimeField(default=timezone.now)  # When it got these settings.

    def __str__(self) -> str:
        return self.name

    @property
    def config(self) -> Config:
        return Config.from_json(self.settings)
