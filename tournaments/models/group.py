from django.db import models

from tournaments.models.player import Player


class GroupSeat(models.Model):
    """A player's place in one phase's groups: a draft's pods, or a round robin's schedule."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="group_seats")
    phase = models.PositiveSmallIntegerField()  # These three count from 1.
    group = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "phase"], name="one_group_per_phase")]

    def __str__(self) -> str:
        return f"{self.player}: group {self.group}, seat {self.seat}"
