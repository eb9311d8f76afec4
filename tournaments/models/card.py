import uuid
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

OLD_AFTER = timedelta(days=14)
FEWEST_IN_WHOLE_FILE = 20_000  # Well under the number of cards that Magic has.


class CardCatalog(models.Model):
    """One load of Scryfall's cards. It is filled out of sight, and then takes the place of the one in use."""

    class Source(models.TextChoices):
        DOWNLOAD = "download"
        UPLOAD = "upload"

    # For cache keys. After a backup is restored, an id can be given out a second time.
    version = models.UUIDField(default=uuid.uuid4)
    source = models.CharField(max_length=10, choices=Source)
    in_use = models.BooleanField(default=False)
    card_count = models.PositiveIntegerField(default=0)
    published_at = models.DateTimeField(null=True)  # When Scryfall made the file, if that is known.
    loaded_at = models.DateTimeField(default=timezone.now)
    delete_after = models.DateTimeField(null=True)  # Set while it is being filled, and once it is replaced.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["in_use"], condition=Q(in_use=True), name="one_catalog_in_use")
        ]

    def __str__(self) -> str:
        return f"Card catalog {self.pk}"

    @property
    def as_of(self) -> datetime:
        return self.published_at or self.loaded_at

    @property
    def is_old(self) -> bool:
        return timezone.now() - self.as_of > OLD_AFTER

    @property
    def is_partial(self) -> bool:
        return self.card_count < FEWEST_IN_WHOLE_FILE


class CatalogCard(models.Model):
    """A card under one of the names that a list may give it."""

    catalog = models.ForeignKey(CardCatalog, models.CASCADE, related_name="cards", db_index=False)
    key = models.TextField()
    data = models.TextField()  # The fields of `interchange.decks.cards.Card`, as JSON.

    class Meta:
        indexes = [models.Index(fields=["catalog", "key"], name="card_by_key")]

    def __str__(self) -> str:
        return self.key
