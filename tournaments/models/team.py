from django.db import models
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from rulebook.teams import seat_letter
from tournaments.core.credentials import new_uid
from tournaments.models.player import Credential, Player


class TeamMember(models.Model):
    """One person in an entry that is a team.

    Other rows name a member by `member_uid`, which is unique in the event. A link would not outlast
    restoring a snapshot, or replacing the member.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="members")
    uid = models.CharField(max_length=36)
    seat = models.PositiveSmallIntegerField()  # From 1, and kept throughout the event.
    person_uid = models.CharField(max_length=36, default=new_uid, db_index=True)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    search_name = models.TextField(default="")
    decklist = models.TextField(_("Decklist"), blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "uid"], name="one_member_per_uid")]
        ordering = ["seat"]

    def __str__(self) -> str:
        return self.name

    @property
    def letter(self) -> str:
        return seat_letter(self.seat)

    @property
    def credentials(self) -> models.QuerySet[Credential]:
        return self.player.credentials.filter(member_uid=self.uid)
