"""Serializers for the request bodies that several features share."""

from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from rulebook.limits import (
    MAX_DECKLIST_LENGTH,
    MAX_GAMES_IN_MATCH,
    MAX_LABEL_LENGTH,
    MAX_MINUTES,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_STATED_POINTS,
    MAX_TABLE_NUMBER,
)
from rulebook.options import GAME_NAME
from rulebook.presets import DEFAULT_PRESET, PRESETS
from tournaments.core.limits import MAX_REASON_LENGTH, MAX_SEARCH_LENGTH, length_of
from tournaments.models import Player, Reservation, Tournament
from tournaments.models.player import MAX_TAG_LENGTH, MAX_TAGS
from tournaments.rounds.commands.seating import MAX_DESTINATION_LENGTH


class Body(serializers.Serializer[Any]):
    pass


class Switch(serializers.BooleanField):
    """A boolean that stays as it is when left out. In a form's body, DRF would take that for false."""

    default_empty_html = empty

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


def uid(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=length_of(Player, "uid"), **options)


def uids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=uid(), max_length=MAX_PLAYERS, **options)


def details() -> serializers.DictField:
    return serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="By the game's `player_params` in the catalog. An empty text clears one.",
    )


def division(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        allow_blank=True,
        max_length=length_of(Player, "division"),
        help_text="One of `divisions/`, or empty for none.",
        **options,
    )


def store_id() -> serializers.IntegerField:
    return serializers.IntegerField(
        default=None, help_text="The store to create it in, where you are an owner or a manager."
    )


class Upload(Body):
    file = serializers.FileField()


class Details(Body):
    name = serializers.CharField(max_length=length_of(Tournament, "name"), required=False)
    date = serializers.DateField(required=False, allow_null=True)


def archetype() -> serializers.CharField:
    return serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=length_of(Player, "archetype"),
        help_text="The name of the deck. Left out, it stays as it is.",
    )


class Starting(Body):
    """What a new event starts from, beside a `preset`."""

    saved_preset = serializers.IntegerField(
        required=False,
        help_text="A store's own preset, in place of `preset`. Its store is the default `store`.",
    )
    game_name = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=int(GAME_NAME.maximum or 0),
        help_text="With `custom` or `custom-pods`: which game it is.",
    )


class NewEvent(Details, Starting):
    name = serializers.CharField(max_length=length_of(Tournament, "name"))
    preset = serializers.ChoiceField(list(PRESETS), default=DEFAULT_PRESET.name)
    copy_of = serializers.IntegerField(
        required=False, help_text="An event whose settings replace the preset's."
    )
    store = store_id()


class Names(Body):
    names = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=MAX_PLAYERS)
    division = division(default="")


class PlayerDetails(Body):
    name = serializers.CharField(required=False)
    label = serializers.CharField(required=False, allow_blank=True, max_length=MAX_LABEL_LENGTH)  # type: ignore[assignment]
    commander = serializers.CharField(
        required=False, allow_blank=True, max_length=length_of(Player, "commander")
    )
    archetype = archetype()
    decklist = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        max_length=MAX_DECKLIST_LENGTH,
    )
    awarded_byes = serializers.IntegerField(required=False, min_value=0, max_value=MAX_ROUNDS)
    pinned_table = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=MAX_TABLE_NUMBER
    )
    tags = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TAG_LENGTH), required=False, max_length=MAX_TAGS
    )
    details = details()
    division = division(required=False)
    adjustment = serializers.IntegerField(
        required=False, min_value=-MAX_STATED_POINTS, max_value=MAX_STATED_POINTS
    )
    adjustment_reason = serializers.CharField(
        required=False, allow_blank=True, max_length=length_of(Player, "adjustment_reason")
    )


def seen_round() -> serializers.IntegerField:
    return serializers.IntegerField(
        default=None, help_text="Refuse with 409 unless this is the latest round. 0 is before the first."
    )


class Reasoned(Body):
    reason = serializers.CharField(default="", allow_blank=True, max_length=MAX_REASON_LENGTH)


class Status(Reasoned):
    status = serializers.ChoiceField(Player.Status.values)
    seen = serializers.ChoiceField(
        Player.Status.values, required=False, help_text="Refuse with 409 if they have another status by now."
    )


class Reserve(Body):
    players = uids()
    kind = serializers.ChoiceField(Reservation.Kind.values, allow_null=True)
    seen_round = seen_round()


class Pair(Body):
    reroll = serializers.BooleanField(default=False)


class Publish(Body):
    uid = serializers.CharField(default=None, help_text="Publish only if the draft is still this one.")
    as_it_stands = serializers.BooleanField(default=False)


class Clock(Body):
    running = serializers.BooleanField(default=None, allow_null=True)
    add_minutes = serializers.IntegerField(default=0, min_value=-MAX_MINUTES, max_value=MAX_MINUTES)


class Move(Body):
    players = uids()
    to = serializers.CharField(
        max_length=MAX_DESTINATION_LENGTH,
        help_text="A table number, new_table, bye, game_loss, sitting_out or swap.",
    )


class Ruling(Reasoned):
    version = serializers.IntegerField(
        default=None, help_text="Refuse with 409 if the table has changed since."
    )


def team_seat(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(default=0, min_value=0, help_text=f"1 is seat A. {help_text}")


class Clearing(Ruling):
    team_seat = team_seat("Clear only that seat of a team match.")


class Game(Body):
    winners = uids(
        help_text="One player won it, or these players drew it. A double loss is one game with none."
    )
    first_side = uid(
        default=None,
        allow_null=True,
        help_text="Who played the game's first side, if it has sides.",
    )
    timed = serializers.BooleanField(default=False, help_text="Won on time.")
    team_seat = team_seat("This game of a team match is that seat's whole match. It needs a `score`.")
    score = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_GAMES_IN_MATCH),
        min_length=3,
        max_length=3,
        required=False,
        help_text="With `team_seat`: the games that the seat's winner won, lost and drew.",
    )
    scores = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="By UID, in an event whose tables report scores. `winners` must have the best.",
    )
    places = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="By UID, in an event whose tables report places. A tie reads 1, 2, 2, 4.",
    )


class Result(Ruling):
    games = serializers.ListField(child=Game(), max_length=MAX_GAMES_IN_MATCH)
    intentional = serializers.BooleanField(default=False)
    team_seat = team_seat("The games are those of that seat's match. The other seats keep their results.")


class AsOf(Body):
    round = serializers.IntegerField(default=None, min_value=1, max_value=MAX_ROUNDS)


class Search(Body):
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_SEARCH_LENGTH,
        help_text="Part of a name, whatever its case and accents.",
    )


class Chosen(Body):
    players = uids()
