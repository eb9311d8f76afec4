from django.db import models
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.core import credentials
from tournaments.models.player import Player


class TeamMember(models.Model):
    """One person in an entry that is a team."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="members")
    uid = models.CharField(max_length=36)
    seat = models.PositiveSmallIntegerField()  # From 1, and kept throughout the event.
    person_uid = models.CharField(max_length=36, default=credentials.new_uid, db_index=True)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    decklist = models.TextField(_("Decklist"), blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "uid"], name="one_member_per_uid")]

    def __str__(self) -> str:
        return self.name
