"""Game records as a table's report."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.public_base import PlayerEndpoint, Reading
from tournaments.api.responses import Answer, GameAnswer, Text
from tournaments.api.schema import DOWNLOAD
from tournaments.core.limits import length_of
from tournaments.files import downloads
from tournaments.models import Report
from tournaments.results.commands.game_records import enter_record, report_record
from tournaments.results.queries import game_records
from tournaments.results.queries.tables import Table


class RecordUpload(bodies.Upload):
    player1 = bodies.uid(
        default=None, help_text="The UID of the record's Player1. Needed where names differ."
    )


class RecordRuling(RecordUpload, bodies.Ruling):
    pass


class RecordReport(RecordUpload):
    key = serializers.CharField(
        default="", max_length=length_of(Report, "key"), help_text="A repeat of it changes nothing."
    )


class RecordReadingAnswer(Answer):
    player1 = serializers.CharField(help_text="The UID of the record's Player1.")
    games = GameAnswer(many=True, help_text="Empty while the match is unfinished.")
    summary = serializers.CharField()
    differs = serializers.BooleanField(help_text="From a result that the table has.")


class RecordPreviewAnswer(Answer):
    names = serializers.ListField(child=serializers.CharField(), source="match.players")
    likely = serializers.CharField(allow_null=True, help_text="The UID of whoever Player1 seems to be.")
    is_sure = serializers.BooleanField(help_text="Both names match, so a report needs no `player1`.")
    readings = RecordReadingAnswer(many=True, help_text="One for each way of saying who is who.")
    warnings = serializers.ListField(child=Text())


class KeptRecordAnswer(Answer):
    id = serializers.IntegerField(source="row.pk")
    author = serializers.CharField(source="row.author", help_text="A player's UID, or empty for staff.")
    reading = RecordReadingAnswer(allow_null=True)


class RecordReceiptAnswer(Answer):
    games = GameAnswer(many=True, help_text="The table's result now. A player's report may not count yet.")
    disputed = serializers.BooleanField()
    stray = serializers.BooleanField(help_text="The report went to staff, since another result stands.")
    warnings = serializers.ListField(child=Text())


def _with_text(body: dict[str, Any]) -> dict[str, Any]:
    text = game_records.record_text(body.pop("file").read(game_records.MAX_RECORD_BYTES + 1))
    return body | {"text": text}


def _receipt(table: Table, text: str, *, stray: bool = False) -> Response:
    warnings = game_records.preview(table, text).warnings
    return RecordReceiptAnswer.of(
        {"games": table.games, "disputed": table.pod.disputed, "stray": stray, "warnings": warnings}, 201
    )


class Records(Reading):
    @extend_schema(responses=KeptRecordAnswer(many=True))
    def get(self, request: Request, number: int, table: int, **event: object) -> Response:
        """The game records kept at a table that the caller may download."""
        return KeptRecordAnswer.of(
            game_records.kept_at(self.viewer, game_records.table_at(self.tournament, number, table))
        )


class OneRecord(Reading):
    @extend_schema(responses=DOWNLOAD)
    def get(
        self, request: Request, number: int, table: int, record_id: int, **event: object
    ) -> HttpResponseBase:
        """A game record, as it was handed in."""
        kept = game_records.find_kept(
            self.viewer, game_records.table_at(self.tournament, number, table), record_id
        )
        return downloads.game_record(self.tournament, kept)


class StaffPreview(EventEndpoint):
    @extend_schema(request=bodies.Upload, responses=RecordPreviewAnswer)
    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """What an .mtgr record would report at a table. Nothing is stored."""
        seen = game_records.table_at(self.tournament, number, table)
        return RecordPreviewAnswer.of(game_records.preview(seen, **_with_text(self.body(bodies.Upload))))


class StaffReport(EventEndpoint):
    @extend_schema(request=RecordRuling, responses={201: RecordReceiptAnswer})
    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Keep an .mtgr record at a table, and enter its result."""
        body = _with_text(self.body(RecordRuling))
        return _receipt(enter_record(self.account, self.tournament, number, table, **body), body["text"])


class PlayerPreview(PlayerEndpoint):
    @extend_schema(request=bodies.Upload, responses=RecordPreviewAnswer)
    def post(self, request: Request, slug: str, number: int, table: int) -> Response:
        """What an .mtgr record would report at the player's table. Nothing is stored."""
        seen = game_records.table_at(self.tournament, number, table)
        game_records.require_seat(seen, self.player)
        return RecordPreviewAnswer.of(game_records.preview(seen, **_with_text(self.body(bodies.Upload))))


class PlayerReport(PlayerEndpoint):
    @extend_schema(request=RecordReport, responses={201: RecordReceiptAnswer})
    def post(self, request: Request, slug: str, number: int, table: int) -> Response:
        """Keep an .mtgr record at the player's table, and report its result."""
        body = _with_text(self.body(RecordReport))
        report = report_record(self.player, self.tournament, number, table, **body)
        return _receipt(
            game_records.table_at(self.tournament, number, table),
            body["text"],
            stray=bool(report and report.cause),
        )
