"""A game record as a table's report. The record and what it reports are one entry of the history."""

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import new_token
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_reason, check_text, length_of
from tournaments.models import Account, GameRecord, Player, Report, Tournament
from tournaments.results.commands import reports, results
from tournaments.results.queries import game_records
from tournaments.results.queries.games import Games, games_as_json
from tournaments.results.queries.tables import Table, load_table

MOST_FROM_A_PLAYER = 3  # At one table.


def enter_record(
    actor: Account,
    tournament: Tournament,
    number: int,
    table_number: int,
    text: str,
    *,
    player1: str | None = None,
    seating: str | None = None,
    version: int | None = None,
    reason: str = "",
) -> Table:
    """Store a record and enter its result. `player1` is the UID of its first player, where names differ."""
    check_reason(reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = results.table_to_rule_on(actor, edit, number, table_number)
        games, is_new = _store(edit, table, text, player1, seating, author="")
        decided = bool(games) and results.decide(edit, table, games, version=version, reason=reason)
        if is_new and not decided:
            _record_upload(edit, table, reason)
        return load_table(table.config, table.pod)


def report_record(
    author: Player,
    tournament: Tournament,
    number: int,
    table_number: int,
    text: str,
    *,
    player1: str | None = None,
    seating: str | None = None,
    key: str = "",
) -> Report | None:
    """Store a player's record and report its result, if it has one. A repeat of `key` changes nothing."""
    check_text("key", key, length_of(Report, "key"))
    with editing(author, tournament, Right.PLAY) as edit:
        if key and (earlier := author.reports.filter(key=key).first()):
            return earlier
        table = game_records.table_at(edit.tournament, number, table_number)
        game_records.require_seat(table, author)
        games, is_new = _store(edit, table, text, player1, seating, author.uid)
        if games:
            report = Report(author=author, key=key or new_token(), games=games_as_json(games))
            reports.take_report(edit, table, report)
            return report
        if is_new:
            _record_upload(edit, table)
        return None


def _store(
    edit: Edit, table: Table, text: str, player1: str | None, seating: str | None, author: str
) -> tuple[Games, bool]:
    """Store the record. Return its games, and whether the table did not have it yet."""
    if seating not in (None, table.seating):
        raise ConflictError(
            "table_changed",
            gettext_noop("The players at this table have changed. Look at it and upload again."),
        )
    found = game_records.preview(table, text)
    reading = found.reading(player1)
    own = table.pod.records.filter(author=author)
    if same := own.filter(text=found.text).first():
        return reading.games, edit.update(same, players=dict(reading.uids))
    if author and own.count() >= MOST_FROM_A_PLAYER:
        raise RuleError(
            "too_many_records",
            gettext_noop("You have handed in %(count)s records for this table. Give any more to staff."),
            count=MOST_FROM_A_PLAYER,
        )
    edit.add([GameRecord(pod=table.pod, text=found.text, players=dict(reading.uids), author=author)])
    return reading.games, True


def _record_upload(edit: Edit, table: Table, reason: str = "") -> None:
    message = Message(gettext_noop("Handed in a game record."))
    results.record_at_table(edit, table, Action.KEEP_RECORD, message, reason=reason, affects_play=False)
