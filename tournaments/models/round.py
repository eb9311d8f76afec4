from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing import logic_label, sides_at
from rulebook.config import SWISS
from rulebook.formats.base import Format
from rulebook.formats.open_play import ANY_BRACKET
from rulebook.messages import Message
from rulebook.phases import Phase, open_phase_at, phase_at
from rulebook.schedule import round_title
from tournaments.models.account import Account
from tournaments.models.clock import Clock
from tournaments.models.player import Player
from tournaments.models.tournament import Tournament


class RoundQuerySet(models.QuerySet["Round"]):
    def published(self) -> "RoundQuerySet":
        return self.filter(draft=False).order_by("number")

    def scoring(self) -> "RoundQuerySet":
        """The rounds before the playoff, whatever their format."""
        return self.filter(stage=SWISS)

    def playoff(self) -> "RoundQuerySet":
        return self.exclude(stage=SWISS)


class RoundManager(models.Manager["Round"]):
    def get_queryset(self) -> RoundQuerySet:
        # The inputs grow with the field, and only a draft's review and "verify" read them.
        return RoundQuerySet(self.model, using=self._db).defer("inputs")

    def published(self) -> RoundQuerySet:
        return self.get_queryset().published()


class Round(Clock):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    uid = models.CharField(max_length=36)
    number = models.PositiveSmallIntegerField()
    stage = models.PositiveSmallIntegerField(default=SWISS)
    logic = models.CharField(max_length=200)
    draft = models.BooleanField(default=False)
    # Imported before it was fully seated. A draft with the same number replaces it when published.
    unfilled = models.BooleanField(default=False)

    seed = models.BigIntegerField(null=True)
    inputs = models.JSONField(null=True)
    paired_at_revision = models.PositiveBigIntegerField(null=True)
    rerolls = models.PositiveIntegerField(default=0)
    edited = models.BooleanField(default=False)
    extra = models.JSONField(default=dict)

    objects = RoundManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=Q(draft=False), name="one_round_per_number"
            ),
            models.UniqueConstraint(fields=["tournament"], condition=Q(draft=True), name="one_draft"),
        ]

    def __str__(self) -> str:
        if not self.format.has_rounds:
            return gettext(self.format.label)
        return round_title(self.tournament.config, self.number, self.stage).render(gettext)

    @property
    def is_swiss(self) -> bool:
        """Whether the log calls it Swiss, as it does every round before the playoff. See `format`."""
        return self.stage == SWISS

    @property
    def phase(self) -> Phase:
        return phase_at(self.tournament.config, self.number, self.stage)

    @property
    def format(self) -> Format:
        return self.phase.format

    @property
    def numbers_alongside(self) -> range:
        """The rounds whose tables are played at the same time as its own: itself, or all of open play."""
        phase = open_phase_at(self.tournament.config, self.number, self.stage)
        first, last = (phase.first_round, phase.last_round) if phase else (self.number, self.number)
        return range(first, max(last, self.number) + 1)

    @property
    def pods_alongside(self) -> "models.QuerySet[Pod]":
        """The pods of those rounds, each of which comes with its round."""
        if self.format.has_rounds:
            return self.pods.all()
        rounds = self.tournament.rounds.published().filter(number__in=self.numbers_alongside)
        return Pod.objects.filter(round__in=rounds).select_related("round__tournament")

    @property
    def outstanding_pods(self) -> "models.QuerySet[Pod]":
        """Those of them with no result, by table, unless match losses have already decided every seat."""
        marks = self.marks if self.format.has_rounds else Mark.objects.filter(round=OuterRef("round"))
        excused = marks.filter(kind__in=(Mark.Kind.GAME_LOSS, Mark.Kind.BYE)).values("player")
        waiting = Seat.objects.filter(pod=OuterRef("pk")).exclude(player__in=excused)
        return self.pods_alongside.filter(Exists(waiting), source="").order_by("table")

    @property
    def pairing_label(self) -> str:
        """How it was paired, as a marked string: by its format's fixtures, or else by its logic."""
        phase = self.phase
        return phase.format.fixtures_label(self.number - phase.first_round) or logic_label(self.logic)

    @property
    def sides(self) -> tuple[str, ...]:
        """What each seat plays, where seats are sides and nobody chooses."""
        config, ruleset = self.tournament.config, self.tournament.ruleset
        sides = tuple(map(gettext, sides_at(config, self.stage)))
        return (
            ()
            if ruleset and sides and ruleset.match(config, self.number, self.stage, ()).sides_open
            else sides
        )


class Pod(models.Model):
    class Source(models.TextChoices):
        """Who decided the result."""

        PLAYERS = "players"
        STAFF = "staff"

    class Sighting(models.TextChoices):
        """What a judge found on walking past a table with no result."""

        PLAYING = "playing", _("Still playing")
        LEFT = "left", _("Left without reporting")

    round = models.ForeignKey(Round, models.CASCADE, related_name="pods")
    uid = models.CharField(max_length=36, db_index=True)
    position = models.PositiveIntegerField()  # Wagers settle in this order, whatever the table numbers.
    table = models.PositiveIntegerField()
    cap = models.PositiveIntegerField()
    source = models.CharField(max_length=8, choices=Source, blank=True)  # Blank until there is a result.
    disputed = models.BooleanField(default=False)
    # Where teams play seat against seat: the seats whose result came from players, and those in dispute.
    reported_seats = models.JSONField(default=list)
    disputed_seats = models.JSONField(default=list)
    intentional_draw = models.BooleanField(default=False)
    walkover = models.BooleanField(default=False)  # The result follows from match losses, and goes with them.
    points = models.JSONField(default=list)  # By seat, where an imported score is not what the games give.
    judge = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")  # Who watches it.
    sighting = models.CharField(max_length=8, choices=Sighting, blank=True)
    extra_minutes = models.PositiveIntegerField(default=0)  # All its time extensions together.
    version = models.PositiveIntegerField(default=1)  # A form that shows an older one is stale.
    extra = models.JSONField(default=dict)

    # Only in open play, where each pod starts by itself.
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    bracket = models.PositiveSmallIntegerField(default=ANY_BRACKET)
    reason = models.JSONField(null=True)  # Why these players, as a `Message` that names none of them.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_pod_per_table"),
            models.CheckConstraint(
                condition=Q(disputed=False) | Q(source=""), name="disputes_have_no_result"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.table}

    @property
    def reason_text(self) -> str:
        return Message.from_json(self.reason).render(gettext) if self.reason else ""

    @property
    def is_played(self) -> bool:
        return bool(self.source) and not self.walkover


class Seat(models.Model):
    class Outcome(models.TextChoices):
        PENDING = "pending", _("Playing")
        WIN = "win", _("Win")
        DRAW = "draw", _("Draw")
        LOSS = "loss", _("Loss")

    # The outcomes of those whom a result names.
    NAMED = (Outcome.WIN, Outcome.DRAW)

    pod = models.ForeignKey(Pod, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")  # The pod's, for the constraint.
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    number = models.PositiveSmallIntegerField()  # From 1.
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.PENDING)
    result_order = models.PositiveSmallIntegerField(default=0)  # Where the log's `result` lists a drawer.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_seat_per_player_per_round"),
            models.UniqueConstraint(fields=["pod", "number"], name="one_player_per_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.pod}, seat {self.number}"


class Game(models.Model):
    pod = models.ForeignKey(Pod, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()
    winning_seats = models.JSONField()  # One seat number, those that drew, or none in a double loss.
    first_side_seat = models.PositiveSmallIntegerField(null=True)
    timed = models.BooleanField(default=False)
    team_seat = models.PositiveSmallIntegerField(default=0)  # As in `snapshot.Game`, like the next.
    score = models.JSONField(default=list)
    scores = models.JSONField(default=list)  # By seat, with null where a seat has none. Likewise the next.
    places = models.JSONField(default=list)
    extra = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pod", "number"], name="one_game_per_number")]

    def __str__(self) -> str:
        return f"{self.pod}, game {self.number}"


class GameRecord(models.Model):
    """A table's games move by move, as uploaded. It is apart from the pod because it is rarely read."""

    pod = models.ForeignKey(Pod, models.CASCADE, related_name="records")
    text = models.TextField()
    players = models.JSONField()  # The UID behind each name in the text.
    author = models.CharField(max_length=36, blank=True)  # The UID of the player who handed it in.

    def __str__(self) -> str:
        return f"Record of {self.pod}"


class Mark(models.Model):
    """A player's state in a round other than a seat, such as a bye or a match loss."""

    class Kind(models.TextChoices):
        BYE = "bye", _("Bye")
        GAME_LOSS = "game_loss", _("Loss")  # Of the whole round, under the log's name for it.
        SITTING_OUT = "sitting_out", _("Sitting out")
        DROPPED = "dropped", _("Dropped")
        DISABLED = "disabled", _("Out of contention")

    # The kinds that stand in for a seat.
    PLACES = (Kind.BYE, Kind.GAME_LOSS, Kind.SITTING_OUT)

    round = models.ForeignKey(Round, models.CASCADE, related_name="marks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="marks")
    kind = models.CharField(max_length=12, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "kind", "player"], name="one_mark_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}"
