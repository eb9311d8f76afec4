from typing import TYPE_CHECKING

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH, MAX_TEAM_SIZE
from rulebook.names import labelled
from rulebook.teams import seat_letter
from tournaments.core.credentials import new_uid
from tournaments.models.player import Credential, Player
from tournaments.models.tournament import Tournament

if TYPE_CHECKING:
    from tournaments.models.change import Change


class TeamMember(models.Model):
    """One person in an entry that is a team.

    Other rows name a member by `member_uid`, which is unique in the event. A link would not outlast
    restoring a snapshot, or replacing the member.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="members")
    uid = models.CharField(max_length=36, db_index=True)
    # Kept throughout the event.
    seat = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TEAM_SIZE)]
    )
    person_uid = models.CharField(max_length=36, default=new_uid, db_index=True)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    search_name = models.TextField(default="")
    archetype = models.CharField(_("Archetype"), max_length=MAX_NAME_LENGTH, blank=True)
    decklist = models.TextField(_("Decklist"), blank=True)
    accepted_list = models.CharField(max_length=32, blank=True)  # The fingerprint of what a judge accepted.

    label = ""  # Their team tells namesakes apart.
    commander = ""  # Only their list names one.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "uid"], name="one_member_per_uid"),
            models.UniqueConstraint(fields=["player", "seat"], name="one_member_per_seat"),
        ]
        ordering = ["seat"]

    def __str__(self) -> str:
        return self.name

    @property
    def letter(self) -> str:
        return seat_letter(self.seat)

    # The rest is what a `Participant` has, under the names that `Player` gives it.

    @property
    def entry(self) -> Player:
        return self.player

    @property
    def member_uid(self) -> str:
        return self.uid

    @property
    def tournament(self) -> Tournament:
        return self.player.tournament

    @property
    def display_name(self) -> str:
        """Their name, with their team's unless that holds theirs."""
        team = self.player.display_name
        return self.name if self.name in team.split(" / ") else labelled(self.name, team)

    @property
    def credentials(self) -> models.QuerySet[Credential]:
        return self.player.credentials.filter(member_uid=self.uid)

    @property
    def changes(self) -> "models.QuerySet[Change]":
        """The history's entries about them, and those about their team that single out no member."""
        about_team = models.Q(pk__in=self.player.changes.exclude(message__params__has_key="member"))
        return self.tournament.changes.filter(about_team | models.Q(message__params__member=self.uid))


# Whoever has a name, a person, a deck and phones in an event: a player, or one member of a team.
Participant = Player | TeamMember


def about(who: Participant) -> dict[str, str]:
    """Return the value that marks a message in the history as being about one member."""
    return {"member": who.member_uid} if who.member_uid else {}
