from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_DIVISION_NAME, MAX_LABEL_LENGTH, MAX_NAME_LENGTH, MAX_STATED_POINTS
from tournaments.core import credentials
from tournaments.models.account import Account
from tournaments.models.tournament import Tournament

MAX_TAGS = 20
MAX_TAG_LENGTH = 40


class Player(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        DROPPED = "dropped", _("Dropped")
        BENCHED = "benched", _("No longer paired")
        DISQUALIFIED = "disqualified", _("Disqualified")
        REGISTERED = "registered", _("Not checked in")
        WAITLISTED = "waitlisted", _("On the waitlist")

    # Not in the tournament yet, so in no snapshot, standings or log.
    WAITING = (Status.REGISTERED, Status.WAITLISTED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="players")
    uid = models.CharField(max_length=36)
    # A new entry is a new person, unless something better than a name says who they are. It is no link,
    # since that person's row is made only when it is needed, and an event can move to another store.
    person_uid = models.CharField(max_length=36, default=credentials.new_uid, db_index=True)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    label = models.CharField(
        _("Label"),
        max_length=MAX_LABEL_LENGTH,
        blank=True,
        help_text=_("Tells two players with one name apart."),
    )
    # Derived from the whole roster's names, so that a page about one table need not load the roster.
    display_name = models.CharField(max_length=300)
    search_name = models.TextField()

    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    # The name of one of the event's divisions, or blank. No birth date or year is stored anywhere.
    division = models.CharField(_("Division"), max_length=MAX_DIVISION_NAME, blank=True)
    commander = models.CharField(_("Commander"), max_length=MAX_NAME_LENGTH, blank=True)
    archetype = models.CharField(_("Archetype"), max_length=MAX_NAME_LENGTH, blank=True)
    decklist = models.TextField(_("Decklist"), null=True, blank=True)  # noqa: DJ001 - the log has both.
    accepted_list = models.CharField(max_length=32, blank=True)  # The fingerprint of what a judge accepted.
    details = models.JSONField(default=dict)  # By the game's `player_params`.
    adjustment = models.IntegerField(
        _("Points adjustment"),
        default=0,
        validators=[MinValueValidator(-MAX_STATED_POINTS), MaxValueValidator(MAX_STATED_POINTS)],
        help_text=_("Added to their points, and shown wherever those are explained."),
    )
    adjustment_reason = models.CharField(
        _("Reason for the adjustment"),
        max_length=MAX_NAME_LENGTH,
        blank=True,
        help_text=_("Players see it too."),
    )
    awarded_byes = models.PositiveSmallIntegerField(
        _("Awarded byes"), default=0, help_text=_("A bye in each of this many first rounds.")
    )
    tags = models.JSONField(default=list)
    pinned_table = models.PositiveIntegerField(
        _("Pinned table"),
        null=True,
        blank=True,
        help_text=_("Their pod gets this table number every round. Opponents are not affected."),
    )
    # What they have paid of the entry fee. For staff and the player alone.
    paid = models.DecimalField(max_digits=15, decimal_places=2, null=True, validators=[MinValueValidator(0)])
    starting_seed = models.PositiveIntegerField(null=True)  # For round 1. The lowest is the strongest.
    seed = models.PositiveIntegerField(null=True)  # Frozen when the first playoff round is published.
    requeued_at = models.DateTimeField(null=True)  # When missing check-in sent them to the waitlist's end.
    cut_after = models.PositiveSmallIntegerField(null=True)  # The round after which a cut benched them.
    extra = models.JSONField(default=dict)

    member_uid = ""  # As a `Participant`, it is no one member of a team.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "uid"], name="one_player_per_uid")]

    def __str__(self) -> str:
        return self.display_name

    @property
    def entry(self) -> "Player":
        """Itself, as a team is its members' entry. With this, either can be a `Participant`."""
        return self

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_waiting(self) -> bool:
        return self.status in self.WAITING


class Credential(models.Model):
    """One phone's, or one link's, authority to act as a player. Deleting it revokes it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="credentials")
    # It outlasts a removal or a merge, so that undoing either gives the phone back to the right player.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="credentials")
    issued_to = models.CharField(max_length=36)  # A player's UID.
    member_uid = models.CharField(max_length=36, blank=True)  # In a team, whose it is. It moves with them.
    digest = models.CharField(max_length=64, unique=True)
    code_digest = models.CharField(max_length=64, db_index=True)
    # The member of staff who has seen the link, and whose removal therefore ends it.
    issuer = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Credential of {self.player}"

    @classmethod
    def for_token(
        cls, player: Player, token: str, issuer: Account | None = None, member_uid: str = ""
    ) -> "Credential":
        return cls(
            tournament_id=player.tournament_id,
            player=player,
            issued_to=player.uid,
            member_uid=member_uid,
            digest=credentials.digest(token),
            code_digest=credentials.digest(credentials.reentry_code(token)),
            issuer=issuer,
        )


class Reservation(models.Model):
    """What staff have fixed for a player in the round that is paired next."""

    class Kind(models.TextChoices):
        BYE = "bye", _("Bye")
        GAME_LOSS = "game_loss", _("Match loss")
        SITTING_OUT = "sitting_out", _("Sitting out")
        SEAT = "seat", _("Seated by hand")

    player = models.OneToOneField(Player, models.CASCADE, related_name="reservation")
    kind = models.CharField(max_length=12, choices=Kind)
    group = models.PositiveIntegerField(default=0)  # Seats in one group share a table.

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}"
