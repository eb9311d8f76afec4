"""What a task computes from a store's finished events."""

from django.db import models

from rulebook.games import MAX_KEY_LENGTH
from rulebook.limits import MAX_DIVISION_NAME
from tournaments.models.person import Person
from tournaments.models.season import Season
from tournaments.models.store import Store
from tournaments.models.tournament import Tournament


class Recount(models.Model):
    """A note that the store's results have changed, until the task has counted them.

    It is a row and not a counter on the store, so that an event's command never waits for the store's lock.
    """

    store = models.ForeignKey(Store, models.CASCADE, related_name="recounts")

    def __str__(self) -> str:
        return f"Recount of {self.store}"


class FinalResults(models.Model):
    """A finished event's results. They are withdrawn when it is reopened or deleted."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="final_results"
    )
    active_at = models.DateTimeField()  # The event's, when they were computed.
    version = models.CharField(max_length=16)  # The `CODE_VERSION` that computed them.
    date = models.DateField()  # The event's, or else the day that it was created.
    game = models.CharField(max_length=MAX_KEY_LENGTH)  # Its `game_key`.
    player_count = models.PositiveIntegerField()  # A team counts as one.
    has_teams = models.BooleanField(default=False)
    has_winner = models.BooleanField()
    division_sizes = models.JSONField(default=dict)  # Players by division, if it had several.
    unwon = models.JSONField(default=list)  # Those of them whose first place is not a win.
    matches = models.JSONField(default=list)  # Each is [players, winners, *teams], by people's ids.
    format_key = models.CharField(max_length=MAX_KEY_LENGTH, default="")  # Whose metagame it adds to.
    metagame = models.JSONField(default=dict)  # A `scoring.metagame.Counts`, with nothing hidden.

    def __str__(self) -> str:
        return f"Results of {self.tournament}"


class Placement(models.Model):
    """A finished event's result for one player, or one member of a team."""

    results = models.ForeignKey(FinalResults, models.CASCADE, related_name="placements")
    person = models.ForeignKey(Person, models.CASCADE, related_name="placements")  # Before any merge.
    player_uid = models.CharField(max_length=36)
    member_uid = models.CharField(max_length=36, blank=True)
    division = models.CharField(max_length=MAX_DIVISION_NAME, blank=True)  # That the place is in, if any.
    place = models.PositiveIntegerField()  # 0 if disqualified.
    points = models.CharField(max_length=60)  # A decimal, as text so that it stays exact.
    outcomes = models.CharField(max_length=100)  # W, L, D or B for each round.
    forfeited = models.JSONField(default=list)  # Which of those, from 0, are match losses.
    level_places = models.JSONField(default=list)  # The first and last place of an unbroken tie.
    achievements = models.JSONField(default=dict)  # How often each was confirmed, by UID.

    def __str__(self) -> str:
        return f"{self.person}: {self.place}"


class SeasonRow(models.Model):
    """One line of a season's table."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rows")
    person = models.ForeignKey(Person, models.CASCADE, related_name="season_rows")
    position = models.PositiveIntegerField()  # From 1. Level rows share a rank, and have a position each.
    division = models.CharField(max_length=MAX_DIVISION_NAME, blank=True)  # The person's, in this season.
    data = models.JSONField()  # A `scoring.seasons.SeasonRow`. Its keys are people's and events' ids.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "person"], name="one_row_per_person")]
        indexes = [models.Index(fields=["season", "position"], name="season_order")]

    def __str__(self) -> str:
        return f"{self.position}. {self.person}"


class SeasonMetagame(models.Model):
    """The decks and seats of a season's events of one format, as members or the public may see them."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="metagames")
    game = models.CharField(max_length=MAX_KEY_LENGTH)  # A `format_key`.
    public = models.BooleanField()
    counts = models.JSONField()  # A `scoring.metagame.Counts`.
    # The ids of the events whose decks are in it, and of those whose results are.
    deck_events = models.JSONField()
    result_events = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "game", "public"], name="one_metagame_per_audience")
        ]

    def __str__(self) -> str:
        return f"Metagame of {self.season}"


class PersonRecord(models.Model):
    """A person's totals over all of a store's finished events, with those merged into them."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="record")
    events = models.PositiveIntegerField()
    events_won = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()  # Byes are not among them.
    losses = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    last_played = models.DateField()
    # Each is [opponent's id, meetings, wins, opponent's wins, draws], the most often met first.
    head_to_head = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Record of {self.person}"


class Rating(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="ratings")
    game = models.CharField(max_length=MAX_KEY_LENGTH)  # A `game_key`.
    value = models.FloatField()
    matches = models.PositiveIntegerField()
    history = models.JSONField(default=list)  # Each is [date, value] after an event, the oldest first.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "game"], name="one_rating_per_game")]

    def __str__(self) -> str:
        return f"{self.person}: {self.value:.0f}"
