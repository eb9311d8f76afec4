"""Moving an event to another server in one file, in mid-round if need be."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import DatabaseError, models, transaction
from django.utils import timezone

import interchange
from interchange.formats import HAND_OVER_KEY as KEY
from interchange.log.versions import NEWEST, version_for
from pairing.open_play import Offer
from rulebook.config import Config
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.teams import seat_letter
from scoring.prizes.table import PrizeTable, checked
from tournaments.announcements.commands import resume_announcements
from tournaments.core import dumps
from tournaments.core.access import Right, require, rights_of, store_for_new_event
from tournaments.core.actions import Action
from tournaments.core.credentials import new_join_code, new_slug
from tournaments.core.editing import Edit, editing
from tournaments.core.loading import consistent_read, load_snapshot
from tournaments.core.signals import results_changed
from tournaments.core.storing import follow_members
from tournaments.history.commands.snapshots import dump_in, find_snapshot
from tournaments.models import Account, Change, Credential, Store, Tournament
from tournaments.privacy.commands.anonymising import anonymise_as_in_copies
from tournaments.rounds.commands.clock_skew import allow_for_skew
from tournaments.rounds.queries.drafts import inputs_of

_DAMAGE = (
    ValidationError,
    DatabaseError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
)
# A draft can stand beside the round that it replaces.
_MOST_ROWS = {"player": MAX_PLAYERS, "round": MAX_ROUNDS + 1}


def hand_over_file(actor: Account, tournament: Tournament, snapshot_id: int | None = None) -> bytes:
    """Return the hand-over file of the event, or of one of its snapshots. It holds credentials as digests."""
    require(actor, tournament, Right.OWN)
    with consistent_read():
        play = (
            dump_in(find_snapshot(tournament, snapshot_id))
            if snapshot_id
            else dumps.dump(tournament, dumps.PLAY)
        )
        data = play | dumps.dump(tournament, dumps.LASTING)
    # As text, so that the server which opens the file never formats with a template that came in it.
    column = data["change"]["columns"].index("message")
    data["change"]["rows"] = [
        (*row[:column], _as_text(Message.from_json(row[column])), *row[column + 1 :])
        for row in data["change"]["rows"]
    ]
    data["tournament"]["written_at"] = timezone.now()
    config = Config.from_json(next(dumps.rows_in(data, "tournament"))["settings"])
    return dumps.encoded({KEY: version_for(config), **data})


def _as_text(message: Message) -> dict[str, str]:
    """Return a message as text, with its plain values: a repair lists the tables it replaced there."""
    return {name: value for name, value in message.params.items() if isinstance(value, str)} | {
        "text": str(message)
    }


def set_frozen(actor: Account, tournament: Tournament, frozen: bool) -> None:
    """Freeze or thaw the event. A frozen copy is read-only, and tells players that the event has moved."""
    with editing(actor, tournament, Right.OWN, even_frozen=True) as edit:
        if edit.tournament.frozen != frozen:
            edit.tournament.frozen = frozen
            edit.tournament.save(update_fields=["frozen"])
            summary = (
                gettext_noop("Froze this copy of the event.") if frozen else gettext_noop("Thawed this copy.")
            )
            edit.record(Action.FREEZE, Message(summary), affects_play=False)


def event_in(data: Mapping[str, Any]) -> Tournament:
    """Return the event's own row in a hand-over file, unsaved and in no store."""
    if isinstance(data[KEY], int) and data[KEY] > NEWEST:
        raise RuleError(
            "newer_file", gettext_noop("A newer Podium wrote this hand-over file. Upgrade this one first.")
        )
    try:
        (values,) = dumps.rows_in(data, "tournament")
        tournament = Tournament(**_checked("tournament", values))
        tournament.created_at = tournament.created_at.astimezone(UTC)
        # A missing value passes its field's validators, and these are compared before anything is saved.
        if None in (tournament.uid, tournament.name, tournament.play_revision):
            raise _damaged("tournament")
    except _DAMAGE as error:
        raise _damaged("tournament") from error
    return tournament


def _damaged(place: str) -> RuleError:
    template = gettext_noop("This hand-over file is damaged at “%(place)s”. Download it again.")
    return RuleError("damaged_file", template, place=place)


def open_hand_over(
    owner: Account, data: Mapping[str, Any], *, store: Store | None = None, uid: str = ""
) -> tuple[Tournament, Sequence[Message]]:
    """Create an event from a hand-over file.

    It replaces a frozen or deleted copy that the account owns, and takes that one's place in its store.
    A `uid` stands in for the file's.
    """
    store = store_for_new_event(owner, store)
    tournament = event_in(data)
    tournament.owner_id, tournament.store, tournament.uid = store.founder_id, store, uid or tournament.uid
    place = "tournament"
    try:
        with transaction.atomic():
            warnings = _save_event(owner, tournament)
            ids = {"tournament": {next(dumps.rows_in(data, "tournament"))["id"]: tournament.pk}}
            for place in list(dumps.PLAY | dumps.LASTING)[1:]:
                _check_size(data, place)
                ids[place] = _store_table(data, place, ids)
            place = "tournament"
            _check(tournament)
            follow_members(tournament)
            written_at = _written_at(data, tournament)
            warnings += allow_for_skew(tournament, written_at)
            resume_announcements(tournament, timezone.now() - written_at)
            edit = Edit(owner, tournament)
            edit.record(
                Action.HAND_OVER,
                Message(gettext_noop("Opened the event here from a hand-over file.")),
                affects_play=False,
            )
            edit.take_snapshot(Message(gettext_noop("On arriving from another server")))
            for warning in warnings:
                edit.record(
                    Action.IMPORT_WARNING, warning, severity=Change.Severity.WARNING, affects_play=False
                )
    except _DAMAGE as error:
        raise _damaged(place) from error
    anonymise_as_in_copies(owner, tournament)
    return tournament, warnings


def _written_at(data: Mapping[str, Any], tournament: Tournament) -> datetime:
    """Return when the file was written. An earlier version's does not say, and counts as just written."""
    if "written_at" in data["tournament"]:
        return datetime.fromisoformat(data["tournament"]["written_at"])
    return max(tournament.active_at, timezone.now())


def _check_size(data: Mapping[str, Any], name: str) -> None:
    """Refuse a file with too many rows before any is built: a short row takes a full one's memory."""
    rows = data[name]["rows"] if name in data else ()
    too_short = rows and 2 * len(data[name]["columns"]) < len(dumps.fields_of(name))
    if too_short or len(rows) > _MOST_ROWS.get(name, len(rows)):
        raise ValueError(name)


def _checked(name: str, values: dict[str, Any]) -> dict[str, Any]:
    for column, field in dumps.fields_of(name).items():
        if (value := values.get(column)) not in (None, "") and not field.is_relation:
            field.run_validators(value)
            if field.choices:
                field.validate(value, None)
    return {column: value for column, value in values.items() if column != "id"}


def _save_event(owner: Account, tournament: Tournament) -> list[Message]:
    everywhere = Tournament.with_deleted
    warnings = []
    if old := everywhere.filter(uid__iexact=tournament.uid).select_for_update().first():
        if Right.OWN in rights_of(owner, old) and (old.frozen or old.deleted_at):
            for column in ("owner_id", *dumps.STORE_COLUMNS):
                setattr(tournament, column, getattr(old, column))
            _make_way(old)
            if tournament.play_revision < old.play_revision:
                warnings.append(Message(_OLDER))
            tournament.revision += old.revision  # Pages left open on the old copy must see it rise.
        else:
            tournament.uid = str(uuid4())
            warnings.append(Message(_ALREADY_HERE))
    if (
        not tournament.slug.isalnum()
        or not tournament.slug.isascii()
        or everywhere.filter(slug=tournament.slug).exists()
    ):
        tournament.slug = new_slug()
    tournament.join_code = tournament.join_code if _is_free(tournament.join_code) else new_join_code()
    tournament.save()
    return warnings


_ALREADY_HERE = gettext_noop(
    "This event is already here and not frozen, so this is a copy, and phones and codes stay with the other. "
    "If that one is yours and should make way, freeze or delete it and import the file again."
)
_OLDER = gettext_noop(
    "This file is older than the copy that it replaces. That copy, with its later results, "
    "is among your deleted events."
)


def _is_free(join_code: str) -> bool:
    return (
        join_code.isascii()
        and join_code.isalnum()
        and not Tournament.with_deleted.filter(join_code=join_code).exists()
    )


def _make_way(old: Tournament) -> None:
    """Delete the old copy, and free its links for the copy that replaces it."""
    old.credentials.all().delete()
    old.uid, old.slug, old.join_code = str(uuid4()), new_slug(), new_join_code()
    old.deleted_at = timezone.now()
    old.save()
    if old.finished:
        results_changed.send(Tournament, store_id=old.store_id)


def _store_table(data: Mapping[str, Any], name: str, ids: Mapping[str, Mapping[int, int]]) -> dict[int, int]:
    """Store one table, and return each row's new id by its id in the file. Links stay within the file."""
    model = dumps.model_named(name)
    links = {
        column: ids[str(field.target_field.model._meta.model_name)]
        for column, field in dumps.fields_of(name).items()
        if isinstance(field, models.ForeignKey)
    }
    rows = {}
    for values in dumps.rows_in(data, name):
        # An older snapshot travels with today's phones and history, which may name players it lacks.
        if name in dumps.LASTING and "player_id" in links and values["player_id"] not in links["player_id"]:
            continue
        linked = {
            column: new[values[column]] for column, new in links.items() if values.get(column) is not None
        }
        if model is Change:
            values["message"] = Message(
                "%(text)s", {"text": ""} | {k: str(v) for k, v in values["message"].items()}
            ).to_json()
        rows[values["id"]] = model(**_checked(name, values) | linked)
    # A phone acts for one player on a server, so one that is known here stays with the player it has.
    model._base_manager.bulk_create(rows.values(), batch_size=2000, ignore_conflicts=model is Credential)
    return {old: row.pk for old, row in rows.items()}


def _check(tournament: Tournament) -> None:
    """Refuse rows that do not make a valid event together. Each column has been checked already."""
    interchange.read_log(interchange.write_log(load_snapshot(tournament.pk).event))
    timezone.now().astimezone(tournament.zone)
    if (prizes := tournament.prize_table) and checked(PrizeTable.from_json(prizes)).to_json() != prizes:
        raise ValueError(prizes)
    members = dumps.rows_of(tournament, "teammember").order_by().values_list("person_uid", flat=True)
    for uid in [*tournament.players.values_list("person_uid", flat=True), *members]:
        validate_slug(uid)  # It becomes a part of their page's address.
    for round_ in tournament.rounds.exclude(paired_at_revision=None):
        inputs_of(round_)
    for reported, disputed in dumps.rows_of(tournament, "pod").values_list(
        "reported_seats", "disputed_seats"
    ):
        list(map(seat_letter, reported + disputed))
    for accepts in dumps.rows_of(tournament, "queueentry").values_list("accepts", flat=True):
        list(map(Offer, accepts))
    for pod in dumps.rows_of(tournament, "pod").filter(reason__isnull=False):
        Message.from_json(pod.reason).render()
