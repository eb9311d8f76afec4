"""Lists of players."""

from collections.abc import Callable, Container, Mapping
from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from interchange.player_lists import (
    COMMAS,
    CONTACTS,
    ENCODINGS,
    REPEATS,
    SEPARATORS,
    Choices,
    Role,
    details_asked,
    read_player_list,
)
from interchange.player_lists.choosing import COLUMNS_PATTERN, parse_columns, parse_statuses
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, gettext_noop
from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer, EntryAnswer, Text
from tournaments.core.access import Right
from tournaments.core.text import listed
from tournaments.divisions.commands.players import clean_division
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Kind, Order
from tournaments.registration.commands.player_lists import add_list
from tournaments.registration.queries.player_lists import Line, Preview
from tournaments.web.visits import Visit

_EVERY_LINE = range(MAX_PLAYERS + 1)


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
        help_text="Such as `A=last_name,B=first_name`. Of the other columns, only a status is read.",
    )
    commas = serializers.ChoiceField(list(COMMAS), required=False, help_text="What one in a name means.")
    leave_out = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="The statuses whose rows are left out, such as `Refunded,Waitlist`. Empty for none.",
    )
    contacts = serializers.ChoiceField(
        list(CONTACTS), required=False, help_text="For an e-mail address or a phone number in a name."
    )
    repeats = serializers.ChoiceField(
        list(REPEATS), required=False, help_text="For a name that is listed again with other answers."
    )

    division = serializers.CharField(required=False, help_text="For those whom the list gives none.")

    def validate_leave_out(self, text: str) -> tuple[str, ...]:
        return parse_statuses(text)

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
    update = serializers.ListField(  # type: ignore[assignment]
        child=serializers.IntegerField(min_value=1),
        default=list,
        max_length=MAX_PLAYERS,
        help_text="The `position` of each line with `has_new_deck` whose deck is to replace the player's.",
    )
    update_all = serializers.BooleanField(default=False)


class ListDuplicateAnswer(Answer):
    name = serializers.CharField()
    row = serializers.IntegerField(allow_null=True, help_text="Null for a player who is in the event.")


class ListLineAnswer(Answer):
    position = serializers.IntegerField()
    row = serializers.IntegerField(source="entry.row")
    name = serializers.CharField(source="entry.name")
    label = serializers.CharField(source="entry.label")  # type: ignore[assignment]
    division = serializers.CharField(source="entry.division")
    commander = serializers.CharField(source="entry.commander")
    archetype = serializers.CharField(source="entry.archetype")
    decklist = serializers.CharField(source="entry.decklist", allow_null=True)
    awarded_byes = serializers.IntegerField(source="entry.awarded_byes")
    tags = serializers.ListField(source="entry.tags", child=serializers.CharField())
    details = serializers.DictField(source="entry.details")
    members = serializers.ListField(
        source="entry.members", child=serializers.CharField(), help_text="Of a team. Empty for a free seat."
    )
    email = serializers.CharField(source="entry.email")
    phone = serializers.CharField(source="entry.phone")
    publisher_id = serializers.CharField(source="entry.publisher_id")
    duplicate_of = ListDuplicateAnswer(source="duplicate", allow_null=True)
    looks_like = ListDuplicateAnswer(
        source="lookalike", allow_null=True, help_text="Somebody else, whose name differs only by accents."
    )
    has_new_deck = serializers.SerializerMethodField(
        help_text="Whether the player is in the event with another deck."
    )

    def get_has_new_deck(self, line: Line) -> bool:
        return line.new_deck is not None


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
    leave_out = serializers.ListField(child=serializers.CharField(), allow_null=True)
    contacts = serializers.CharField(allow_null=True)
    repeats = serializers.CharField(allow_null=True)


class ListStatusAnswer(Answer):
    text = serializers.CharField()
    count = serializers.IntegerField(help_text="Of the rows that have it.")
    left_out = serializers.BooleanField()


class ListQuestionAnswer(Answer):
    choice = serializers.CharField(help_text="The field of the request that answers it.")
    text = Text(source="message")


class ListPreviewAnswer(Answer):
    players = ListLineAnswer(source="lines", many=True)
    waitlisted = serializers.IntegerField(help_text="How many would wait, duplicates aside.")
    read_as = ListChoicesAnswer(source="found.choices")
    sheets = serializers.ListField(source="found.sheets", child=serializers.CharField())
    columns = ListColumnAnswer(source="found.columns", many=True)
    statuses = ListStatusAnswer(source="found.statuses", many=True)
    questions = ListQuestionAnswer(source="found.questions", many=True)
    problems = serializers.ListField(source="found.problems", child=Text())
    notes = serializers.ListField(source="found.notes", child=Text())


class AddedListAnswer(Answer):
    added = EntryAnswer(many=True)
    skipped = serializers.IntegerField(help_text="How many duplicates were left out.")
    updated = serializers.IntegerField(help_text="How many decks were replaced.")
    notes = serializers.ListField(child=Text())


def _read(order: Order) -> Preview:
    """Read the uploaded list as the request's choices say."""
    body = order.arguments
    chosen = {each.name: body.get(each.name) for each in fields(Choices)}
    if "columns" in body:
        chosen["columns"] = {letter: Role(role) for letter, role in body["columns"].items()}
    if "leave_out" in body:
        chosen["leave_out"] = tuple(body["leave_out"])
    source = order.upload.decode() if body["is_text"] else order.upload
    event = order.event
    found = read_player_list(
        source,
        Choices(**chosen),
        details_asked(event.config),
        contact_details=not event.simulated,
        team_size=event.team_size,
        divisions=event.division_names,
    )
    found.give_division(clean_division(event, body.get("division", "")))
    return Preview(found, event)


def _positions(body: Mapping[str, Any], name: str) -> Container[int]:
    return _EVERY_LINE if body[f"{name}_all"] else set(body[name])


def _prepare_adding(order: Order) -> Callable[[], Any]:
    """Read the list, and return the function that adds it and gives the response's body."""
    keep, update = _positions(order.arguments, "keep"), _positions(order.arguments, "update")
    preview = _read(order)
    entries = preview.found.settled()
    updated = preview.updated(keep, update)
    notes = [*preview.found.notes, *preview.lookalike_notes]
    if passed_over := [line for line in preview.updated(keep, _EVERY_LINE) if line.position not in update]:
        template = gettext_noop("The list has another deck for %(names)s. To take it, send `update`.")
        notes.append(Message(template, {"names": listed([line.entry.name for line in passed_over], 5)}))

    def add() -> Any:
        added = add_list(order.account, order.event, entries, keep, update)
        skipped = len(entries) - len(added) - len(updated)
        return AddedListAnswer(
            {"added": added, "skipped": skipped, "updated": len(updated), "notes": notes}
        ).data

    return add


def _is_long(order: Order) -> bool:
    return sizes.is_big_upload(order.upload, is_list=True)


_PREVIEW = Kind[Visit](
    "api_preview_list",
    gettext_noop("Check the list"),
    right=Right.RUN,
    is_heavy=_is_long,
    run=lambda order: ListPreviewAnswer(_read(order)).data,
)
_ADD = Kind[Visit](
    "api_add_list",
    gettext_noop("Adding the players"),
    right=Right.RUN,
    writes=True,
    is_heavy=_is_long,
    prepare=_prepare_adding,
    run=lambda add: add(),
)


class _ListEndpoint(EventEndpoint):
    right = Right.RUN

    def result_for(self, kind: Kind[Visit], body: dict[str, Any]) -> Any:
        is_text = "text" in body
        upload = body.pop("text").encode() if is_text else body.pop("file").read()
        return self.result_of(kind, upload, is_text=is_text, **body)


class ListPreview(_ListEndpoint):
    @extend_schema(request=PlayerListBody, responses={200: ListPreviewAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Read a list of players, and store nothing."""
        return Response(self.result_for(_PREVIEW, self.body(PlayerListBody)))


class AddList(_ListEndpoint):
    @extend_schema(request=AddPlayerListBody, responses={201: AddedListAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Add a list of players.

        While the preview has a question, the list is refused with the code `ambiguous_list`.
        """
        body = self.body(AddPlayerListBody)
        if _positions(body, "keep"):
            body.setdefault("repeats", "separate")  # Keeping a duplicate answers that question.
        return Response(self.result_for(_ADD, body), status.HTTP_201_CREATED)
