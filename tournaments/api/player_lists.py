"""Lists of players."""

from collections.abc import Container
from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from interchange.player_lists import (
    COMMAS,
    ENCODINGS,
    SEPARATORS,
    Choices,
    Role,
    details_asked,
    read_player_list,
)
from interchange.player_lists.choosing import COLUMNS_PATTERN, parse_columns
from rulebook.limits import MAX_PLAYERS
from tournaments.access import Right
from tournaments.api.answers import Answer, EntryAnswer, Text
from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.commands.player_lists import add_list
from tournaments.queries.player_lists import Preview


class PlayerListBody(Body):
    file = serializers.FileField(required=False, help_text="CSV, plain text or XLSX.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="In place of `file`.")
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False)
    sheet = serializers.CharField(required=False, trim_whitespace=False)
    separator = serializers.ChoiceField(list(SEPARATORS), required=False)
    first_row = serializers.IntegerField(required=False, min_value=1, help_text="Of the players, from 1.")
    columns = serializers.RegexField(
        COLUMNS_PATTERN,
        required=False,
        help_text="Such as `A=last_name,B=first_name`. Columns that are not named are ignored.",
    )
    commas = serializers.ChoiceField(list(COMMAS), required=False, help_text="What one in a name means.")

    def validate_columns(self, text: str) -> dict[str, Role]:
        return parse_columns(text)

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if ("file" in values) == ("text" in values):
            raise serializers.ValidationError("Send either `file` or `text`.")
        return values


class AddPlayerListBody(PlayerListBody):
    keep = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        default=list,
        max_length=MAX_PLAYERS,
        help_text="The `position` of each duplicate to add. The others are skipped.",
    )
    keep_all = serializers.BooleanField(default=False)


class ListDuplicateAnswer(Answer):
    name = serializers.CharField()
    row = serializers.IntegerField(allow_null=True, help_text="Null for a player who is in the event.")


class ListLineAnswer(Answer):
    position = serializers.IntegerField()
    row = serializers.IntegerField(source="entry.row")
    name = serializers.CharField(source="entry.name")
    label = serializers.CharField(source="entry.label")  # type: ignore[assignment]
    commander = serializers.CharField(source="entry.commander")
    decklist = serializers.CharField(source="entry.decklist", allow_null=True)
    awarded_byes = serializers.IntegerField(source="entry.awarded_byes")
    tags = serializers.ListField(source="entry.tags", child=serializers.CharField())
    details = serializers.DictField(source="entry.details")
    duplicate_of = ListDuplicateAnswer(source="duplicate", allow_null=True)


class ListColumnAnswer(Answer):
    letter = serializers.CharField()
    heading = serializers.CharField()
    example = serializers.CharField()
    role = serializers.CharField()


class ListChoicesAnswer(Answer):
    encoding = serializers.CharField(allow_null=True)
    sheet = serializers.CharField(allow_null=True)
    separator = serializers.CharField(allow_null=True)
    first_row = serializers.IntegerField(allow_null=True)
    commas = serializers.CharField(allow_null=True)


class ListQuestionAnswer(Answer):
    choice = serializers.CharField(help_text="The field of the request that answers it.")
    text = Text(source="message")


class ListPreviewAnswer(Answer):
    players = ListLineAnswer(source="lines", many=True)
    waitlisted = serializers.IntegerField(help_text="How many would wait, duplicates aside.")
    read_as = ListChoicesAnswer(source="found.choices")
    sheets = serializers.ListField(source="found.sheets", child=serializers.CharField())
    columns = ListColumnAnswer(source="found.columns", many=True)
    questions = ListQuestionAnswer(source="found.questions", many=True)
    problems = serializers.ListField(source="found.problems", child=Text())
    notes = serializers.ListField(source="found.notes", child=Text())


class AddedListAnswer(Answer):
    added = EntryAnswer(many=True)
    skipped = serializers.IntegerField(help_text="How many duplicates were left out.")
    notes = serializers.ListField(child=Text())


class _ListEndpoint(EventEndpoint):
    right = Right.RUN

    def preview(self, body: dict[str, Any]) -> Preview:
        source = body["file"].read() if "file" in body else body["text"]
        choices = Choices(**{each.name: body.get(each.name) for each in fields(Choices)})
        return Preview(
            read_player_list(source, choices, details_asked(self.tournament.config)), self.tournament
        )


class ListPreview(_ListEndpoint):
    @extend_schema(request=PlayerListBody, responses={200: ListPreviewAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Read a list of players, and store nothing."""
        return ListPreviewAnswer.of(self.preview(self.body(PlayerListBody)))


class AddList(_ListEndpoint):
    @extend_schema(request=AddPlayerListBody, responses={201: AddedListAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Add a list of players.

        While the preview has a question, the list is refused with the code `ambiguous_list`.
        """
        body = self.body(AddPlayerListBody)
        found = self.preview(body).found
        keep: Container[int] = range(MAX_PLAYERS + 1) if body["keep_all"] else set(body["keep"])
        added = add_list(self.account, self.tournament, found.settled(), keep)
        answer = {"added": added, "skipped": len(found.entries) - len(added), "notes": found.notes}
        return AddedListAnswer.of(answer, status.HTTP_201_CREATED)
