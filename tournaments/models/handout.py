from typing import Self

from django.core.validators import MinValueValidator
from django.db import models

from scoring.prizes.table import MAX_TEXT_LENGTH, Unit
from tournaments.models.player import Player


class HandoutQuerySet(models.QuerySet["Handout"]):
    def given(self) -> Self:
        """Leave out the rows that were emptied."""
        return self.exclude(amount=0, note="").order_by("pk")


class Handout(models.Model):
    """What an entry was handed as its prize. A correction changes what is due, and never this.

    Unticking empties the row. An entry has several only after a merge.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="handouts")
    amount = models.DecimalField(max_digits=15, decimal_places=2, validators=[MinValueValidator(0)])
    unit = models.CharField(max_length=8, choices=[(unit.value, unit.value) for unit in Unit])
    item = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    note = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)

    objects = HandoutQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Prize of {self.player}"
