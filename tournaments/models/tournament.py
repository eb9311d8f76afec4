from datetime import timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from interchange.player_lists import divisions_offered
from rulebook.config import Config
from rulebook.deck_formats import DeckFormat, asks_for_commander, deck_format_of
from rulebook.games import game_name
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.phases import has_open_play
from rulebook.rulesets import RULESETS, with_own_params
from rulebook.rulesets.base import Ruleset
from rulebook.snapshot import SettledTie
from rulebook.tallies import Tally
from tournaments.core import credentials
from tournaments.models.account import Account
from tournaments.models.season import Season
from tournaments.models.series import Series
from tournaments.models.store import MAX_ANNOUNCEMENT_LENGTH as MAX_ANNOUNCEMENT_LENGTH
from tournaments.models.store import Store

KEPT_AFTER_DELETION = timedelta(days=30)
MAX_FEE = 99_999_999


class _UndeletedManager(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(deleted_at=None)


class Tournament(models.Model):
    class CheckIn(models.TextChoices):
        """Who can check a player in, where the event asks for it."""

        DESK = "desk", _("Staff only")
        PHONES = "phones", _("Staff and players")
        CLOSED = "closed", _("Closed")

    owner = models.ForeignKey(Account, models.PROTECT, related_name="tournaments")  # The store's founder.
    store = models.ForeignKey(Store, models.PROTECT, related_name="tournaments")
    uid = models.CharField(max_length=36, unique=True)
    # Two secrets, so that sharing the public link does not let the world enter.
    slug = models.CharField(max_length=12, unique=True, default=credentials.new_slug)
    join_code = models.CharField(max_length=7, unique=True, default=credentials.new_join_code)

    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    date = models.DateField(_("Date"), null=True, blank=True)
    start_time = models.TimeField(_("Start time"), null=True, blank=True)
    fee = models.DecimalField(_("Entry fee"), max_digits=10, decimal_places=2, null=True, blank=True)
    prizes = models.CharField(_("Prizes"), max_length=MAX_NAME_LENGTH, blank=True)
    prize_table = models.JSONField(null=True, blank=True)  # A `scoring.prizes.table.PrizeTable`.
    host = models.CharField(_("Host"), max_length=MAX_NAME_LENGTH, blank=True)
    location = models.CharField(_("Location"), max_length=MAX_NAME_LENGTH, blank=True)
    level = models.CharField(
        _("Level"), max_length=MAX_NAME_LENGTH, blank=True, help_text=_("Such as “Store Championship”.")
    )
    time_zone = models.CharField(_("Time zone"), max_length=64, default=timezone.get_current_timezone_name)
    # For text that has no single reader, such as a webhook's text. Blank: the server's.
    language = models.CharField(_("Language"), max_length=15, blank=True, default=translation.get_language)
    decklist_deadline = models.DateTimeField(
        _("Decklist deadline"),
        null=True,
        blank=True,
        help_text=_("In the event's time zone. With none, a list is fixed once round 1 is published."),
    )
    # Its description, under a released name. Messages to the room are `announcements`.
    announcement = models.TextField(
        _("Description"),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        blank=True,
        help_text=_("For the public pages. Markdown works: **bold**, - lists, [links](https://example.com)."),
    )
    settings = models.JSONField()
    extra = models.JSONField(default=dict)
    settled_ties = models.JSONField(default=list)  # Each is a `SettledTie`.
    named_winner = models.CharField(max_length=36, blank=True)  # A UID, where nobody won the playoff.
    also_named = models.JSONField(default=list)  # The same, for further divisions.

    # Its place in the store, which no saved copy or hand-over file holds.
    listed = models.BooleanField(_("List on the store's public page"), default=False)
    public_joining = models.BooleanField(_("Anyone can join from its public page"), default=False)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="tournaments")
    # The event that it repeats.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="repeats")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="tournaments")
    weight = models.DecimalField(_("Weight"), max_digits=5, decimal_places=2, default=Decimal("1.00"))
    playoff_of = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="playoffs")

    joining_open = models.BooleanField(default=True)
    check_in = models.CharField(max_length=8, choices=CheckIn, default=CheckIn.DESK)
    queue_open = models.BooleanField(default=False)  # In open play, pods start as players come free.
    queue_due_at = models.DateTimeField(null=True, db_index=True)  # When one may, with nobody tapping.
    # No `Announcement` shows after this, so most pages need not look for one. None until the first is sent.
    announced_until = models.DateTimeField(null=True)
    archived = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    frozen = models.BooleanField(default=False)  # The event has been handed over to another server.
    deleted_at = models.DateTimeField(null=True)

    revision = models.PositiveBigIntegerField(default=1)  # Counts everything that a page could show.
    play_revision = models.PositiveBigIntegerField(default=1)  # Only what standings or pairing depend on.
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    objects = _UndeletedManager()
    with_deleted = models.Manager["Tournament"]()

    class Meta:
        # Partial, since SQLite cannot look a bare `WHERE finished` up in an index's columns.
        indexes = [
            models.Index(fields=["store", "date"], condition=models.Q(finished=False), name="store_open"),
            models.Index(fields=["store", "date"], condition=models.Q(finished=True), name="store_finished"),
            models.Index(
                fields=["store", "date"],
                condition=models.Q(finished=True, listed=True, simulated=False, deleted_at=None),
                name="store_results",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Put an event that names no store into its owner's."""
        if self.store_id is None:
            self.store = Store.objects.founded_by(self.owner)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("public:pairings", args=[self.slug])

    @property
    def join_url(self) -> str:
        """It names the event too, which lets it through while the room's network is throttled."""
        return reverse("join", args=[self.join_code], query={"event": self.slug})

    @property
    def anyone_can_join(self) -> bool:
        return self.public_joining and self.joining_open and not (self.finished or self.is_read_only)

    @property
    def config(self) -> Config:
        return with_own_params(Config.from_json(self.settings))

    @property
    def has_open_play(self) -> bool:
        return "phase_settings" in self.settings and has_open_play(self.config)

    @property
    def division_names(self) -> tuple[str, ...]:
        return divisions_offered(self.config) if self.settings.get("divisions") else ()

    @property
    def named_winners(self) -> list[str]:
        return [self.named_winner, *self.also_named] if self.named_winner else []

    @property
    def current_season(self) -> Season | None:
        """Its season, unless that is deleted. The link stays, for when it is brought back."""
        return self.season if self.season and not self.season.deleted else None

    @property
    def is_read_only(self) -> bool:
        return self.frozen or self.archived

    @property
    def ties(self) -> tuple[SettledTie, ...]:
        return tuple(map(SettledTie.from_json, self.settled_ties))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def ruleset(self) -> Ruleset | None:
        """The game's rules, or None for an imported game that Podium does not know."""
        return RULESETS.get(self.settings["ruleset"])

    @property
    def game_name(self) -> str:
        return game_name(self.config).render(gettext)

    @property
    def team_size(self) -> int:
        return self.ruleset.team_size if self.ruleset else 1

    @property
    def tally(self) -> Tally | None:
        """What each seat reports, if that is a score or a place."""
        return self.ruleset.tally(self.config) if self.ruleset else None

    @property
    def has_teams(self) -> bool:
        return self.team_size > 1

    @property
    def has_decks(self) -> bool:
        return (self.ruleset is None or self.ruleset.has_decks) and self.config.option("has_decks")

    @property
    def deck_format(self) -> DeckFormat | None:
        """What its lists are checked against."""
        return deck_format_of(self.config)

    @property
    def named_deck_format(self) -> DeckFormat | None:
        """The same, but only if the organizer chose it."""
        return self.deck_format if self.settings.get("options", {}).get("deck_format") else None

    @property
    def has_commanders(self) -> bool:
        return asks_for_commander(self.config)


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    SCOREKEEPER = "scorekeeper", _("Scorekeeper")
    JUDGE = "judge", _("Judge")


class StaffMember(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="staff")
    role = models.CharField(max_length=12, choices=Role)
    name = models.CharField(max_length=100)
    # Until the invitation is accepted there is a link and no account; afterwards, the reverse.
    invitation_digest = models.CharField(max_length=64, blank=True, db_index=True)
    issuer = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")  # Of the link.
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="posts")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "account"], name="one_role_per_account"),
            models.CheckConstraint(condition=~models.Q(role="owner"), name="the_owner_is_not_staff"),
        ]

    def __str__(self) -> str:
        return self.name
