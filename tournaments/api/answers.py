"""What answers hold. The same classes write them and describe them in the OpenAPI file."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from rulebook.messages import Message
from tournaments.models import Player, Tournament
from tournaments.wording import translated


class Answer(serializers.Serializer[Any]):
    @classmethod
    def of(cls, value: object, status: int = 200) -> Response:
        """A list gives a list."""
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
    date = serializers.DateField(allow_null=True)
    time_zone = serializers.CharField()
    decklist_deadline = serializers.DateTimeField(allow_null=True)
    announcement = serializers.CharField()
    finished = serializers.BooleanField()
    archived = serializers.BooleanField()
    simulated = serializers.BooleanField(help_text="A demo, with made-up players and results.")
    frozen = serializers.BooleanField(help_text="Handed over to another server.")
    joining_open = serializers.BooleanField()
    check_in = serializers.ChoiceField(Tournament.CheckIn.values)
    public_path = serializers.CharField(source="get_absolute_url")


class EventAnswer(PublicEventAnswer):
    id = serializers.IntegerField()
    uid = serializers.CharField()
    join_code = serializers.CharField()


class ImportAnswer(Answer):
    id = serializers.IntegerField()
    warnings = serializers.ListField(child=Text())


class EntryAnswer(Answer):
    uid = serializers.CharField()
    name = serializers.CharField()
    display_name = serializers.CharField(help_text="Tells namesakes apart.")
    status = serializers.ChoiceField(Player.Status.values)
    seed = serializers.IntegerField(allow_null=True, help_text="Set when the playoff begins.")


class HeadcountAnswer(Answer):
    cap = serializers.IntegerField(help_text="0 for none.")
    taken = serializers.IntegerField()
    active = serializers.IntegerField()
    registered = serializers.IntegerField(help_text="Not checked in yet.")
    waitlisted = serializers.IntegerField()


class GameAnswer(Answer):
    winners = uids(help_text="One player won it, or these players drew it.")
    first_side = serializers.CharField(allow_null=True, help_text="Who played the game's first side.")
    timed = serializers.BooleanField(help_text="Won on time.")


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
    detail = Text(source="message")
