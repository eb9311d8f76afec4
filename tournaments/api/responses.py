"""Serializers for responses. The same classes write them and describe them in the OpenAPI file."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from pairing import Verdict
from rulebook.messages import Message
from rulebook.snapshot import Game
from tournaments.core.text import translated
from tournaments.models import Player, Report, Seat, Tournament
from tournaments.results.queries.games import games_as_json, games_of
from tournaments.results.queries.tables import Table


class Beside:
    """A wrapper that adds attributes to an object, or replaces some."""

    def __init__(self, value: object, /, **more: object) -> None:
        self._value = value
        vars(self).update(more)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._value, name)

    def __str__(self) -> str:
        return str(self._value)


class Answer(serializers.Serializer[Any]):
    @classmethod
    def of(cls, value: object, status: int = 200, /, **more: object) -> Response:
        """Serialize a value, or a list of them, as a response. `more` holds the fields that `value` lacks."""
        if more:
            value = value | more if isinstance(value, dict) else Beside(value, **more)
        return Response(cls(value, many=isinstance(value, list)).data, status)


class Text(serializers.CharField):
    """Text that pure code marked, in the caller's language."""

    def to_representation(self, value: str | Message) -> str:
        return translated(value)


def uids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class PublicEventAnswer(Answer):
    slug = serializers.CharField(help_text="Names the event under `public/`.")
    name = serializers.CharField()
    game_name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    start_time = serializers.TimeField(allow_null=True)
    fee = serializers.DecimalField(10, 2, allow_null=True)
    prizes = serializers.CharField()
    host = serializers.CharField()
    location = serializers.CharField()
    level = serializers.CharField()
    time_zone = serializers.CharField()
    deck_format = serializers.CharField(
        source="deck_format.name", allow_null=True, help_text="What lists are checked against, if anything."
    )
    decklist_deadline = serializers.DateTimeField(allow_null=True)
    announcement = serializers.CharField(help_text="The event's description, in Markdown.")
    finished = serializers.BooleanField()
    archived = serializers.BooleanField()
    simulated = serializers.BooleanField(help_text="A demo, with made-up players and results.")
    frozen = serializers.BooleanField(help_text="Handed over to another server.")
    joining_open = serializers.BooleanField()
    public_joining = serializers.BooleanField()
    check_in = serializers.ChoiceField(Tournament.CheckIn.values)
    public_path = serializers.CharField(source="get_absolute_url")


class EventAnswer(PublicEventAnswer):
    id = serializers.IntegerField()
    uid = serializers.CharField()
    join_code = serializers.CharField()
    store = serializers.IntegerField(source="store_id")
    listed = serializers.BooleanField()
    previous = serializers.IntegerField(
        source="previous_id", allow_null=True, help_text="The event that it repeats."
    )


class ImportAnswer(Answer):
    id = serializers.IntegerField()
    warnings = serializers.ListField(child=Text())


class EntryAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    display_name = serializers.CharField(help_text="Tells namesakes apart.")
    status = serializers.ChoiceField(Player.Status.values)
    division = serializers.CharField(help_text="Empty for none. They then count in the event's last one.")
    seed = serializers.IntegerField(allow_null=True, help_text="Set when the playoff begins.")
    adjustment = serializers.IntegerField(help_text="Added to their points.")
    adjustment_reason = serializers.CharField()
    details = serializers.DictField(child=serializers.CharField(), help_text="By the game's `player_params`.")


class HeadcountAnswer(Answer):
    cap = serializers.IntegerField(help_text="0 for none.")
    taken = serializers.IntegerField()
    active = serializers.IntegerField()
    registered = serializers.IntegerField(help_text="Not checked in yet.")
    waitlisted = serializers.IntegerField()


class GameAnswer(Answer):
    winners = uids(help_text="One player won it, or these players drew it. Empty in a double loss.")
    first_side = serializers.CharField(allow_null=True, help_text="Who played the game's first side.")
    timed = serializers.BooleanField(help_text="Won on time.")
    team_seat = serializers.IntegerField(
        required=False, help_text="From 1, only where this game of a team match is a seat's match."
    )
    score = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Then its winner's games won, lost and drawn.",
    )
    scores = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="By UID, only where they were reported."
    )
    places = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="Likewise, from 1. A game never has both."
    )

    def to_representation(self, game: Game) -> dict[str, Any]:
        return games_as_json([game])[0]


class RoundHeadingAnswer(Answer):
    number = serializers.IntegerField()
    title = serializers.CharField(source="__str__")
    uid = serializers.CharField()
    stage = serializers.IntegerField(help_text="0 for Swiss, or how many players the playoff stage has.")
    draft = serializers.BooleanField()
    logic = serializers.CharField()
    seed = serializers.IntegerField(allow_null=True)
    rerolls = serializers.IntegerField()
    edited = serializers.BooleanField()
    clock_ends_at = serializers.DateTimeField(allow_null=True, help_text="While the clock runs.")
    clock_left = serializers.IntegerField(allow_null=True, help_text="In seconds, while it is paused.")


class CompromiseAnswer(Answer):
    kind = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    players = uids()
    forced = serializers.BooleanField(allow_null=True, help_text="Proven unavoidable; null if not known.")
    verdict = serializers.ChoiceField(
        [verdict.value for verdict in Verdict], help_text="What the draft's page calls it."
    )
    detail = Text(source="message")


class ReportAnswer(Answer):
    author = serializers.CharField()
    games = GameAnswer(many=True)
    stance = serializers.ChoiceField(["", *Report.Stance.values], help_text="On an intentional draw.")


class StrayAnswer(Answer):
    id = serializers.IntegerField()
    author = serializers.CharField(source="author.uid")
    round_number = serializers.IntegerField()
    table = serializers.IntegerField()
    cause = serializers.ChoiceField(Report.Cause.values)
    saw = serializers.CharField(help_text="Who sat at the table.")
    said = serializers.CharField()


class SeatingAnswer(Answer):
    table = serializers.IntegerField(source="pod.table")
    players = uids(help_text="In seat order.")
    names = serializers.SerializerMethodField()
    sides = serializers.DictField(child=serializers.CharField(), help_text="By UID, where seats are sides.")
    finished = serializers.BooleanField(source="is_over")
    extra_minutes = serializers.IntegerField(source="pod.extra_minutes")

    def get_names(self, table: Table) -> list[str]:
        return [player.display_name for player in table.players.values()]


class PlayedAnswer(SeatingAnswer):
    games = GameAnswer(many=True)
    result = uids(
        help_text="The winner, or those who drew. Empty until there is a result, and in a double loss."
    )
    summary = serializers.CharField(help_text="The result in words.")
    sides_note = serializers.CharField(help_text="What that leaves out, such as “(Corp won both)”.")
    outcomes = serializers.SerializerMethodField(help_text="In seat order. A match loss is a loss.")
    intentional = serializers.BooleanField(source="pod.intentional_draw")
    disputed = serializers.BooleanField(source="pod.disputed")

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Seat.Outcome.values)))
    def get_outcomes(self, table: Table) -> list[str]:
        return [
            Seat.Outcome.LOSS if seat.player.uid in table.penalized else seat.outcome for seat in table.seats
        ]


class SeatMatchAnswer(Answer):
    team_seat = serializers.IntegerField()
    names = serializers.SerializerMethodField(help_text="Who plays it, in the order of `players`.")
    result = uids(help_text="The team that won it, or both for a draw. Empty until it has a result.")
    summary = serializers.CharField()
    disputed = serializers.BooleanField()
    game_losses = serializers.DictField(source="games_to_lose", child=serializers.IntegerField())

    def get_names(self, table: Table) -> list[str]:
        return [line.name for line in table.lines]


class TableAnswer(PlayedAnswer):
    seat_matches = SeatMatchAnswer(many=True, help_text="Where teams play seat against seat.")
    version = serializers.IntegerField(source="pod.version")
    game_losses = serializers.DictField(
        source="games_to_lose",
        child=serializers.IntegerField(),
        help_text="By UID, the games that a judge has given to their opponent. A result must count them.",
    )
    reports = serializers.SerializerMethodField(help_text="Each player's current word.")

    @extend_schema_field(ReportAnswer(many=True))
    def get_reports(self, table: Table) -> list[dict[str, Any]]:
        authors = {player.pk: uid for uid, player in table.players.items()}
        return [
            {
                "author": authors[report.author_id],
                "games": self.fields["games"].to_representation(games_of(report)),
                "stance": report.stance,
            }
            for report in table.reports
        ]
