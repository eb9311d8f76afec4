"""Work at a table in the round being played: its time, its deck check and its judge."""

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right, require, rights_of
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_choice, check_fields, check_range
from tournaments.core.lookups import find_pod, find_round
from tournaments.judging.queries.desk import staff_names
from tournaments.models import Account, DeckCheck, Extension, Pod, Round, Tournament
from tournaments.results.commands.results import record_at_table
from tournaments.results.queries.tables import Table, load_table
from tournaments.rounds.queries.progress import is_being_played
from tournaments.teams.queries.lineups import in_seat

MAX_EXTENSION = 99  # Minutes in one grant.
SHUFFLING_MINUTES = 3  # What a deck check adds to the time that it took.


def round_in_play(edit: Edit, number: int) -> Round:
    refuse_if_shut(edit.tournament)
    round_ = find_round(edit.tournament, number)
    if not is_being_played(edit.tournament, round_):
        raise ConflictError(
            "round_over", gettext_noop("Round %(number)s is over. Go back to the desk."), number=number
        )
    if round_.unfilled:
        raise RuleError("round_unfilled", gettext_noop("Finish pairing this round first."))
    return round_


def table_in_play(edit: Edit, number: int, table_number: int) -> Table:
    return load_table(edit.tournament.config, find_pod(round_in_play(edit, number), table_number))


def add_time(
    actor: Account,
    tournament: Tournament,
    number: int,
    table_number: int,
    minutes: int,
    reason: str = "",
    *,
    deck_check: bool = False,
    seen: int | None = None,
    team_seat: int | None = None,
) -> Extension:
    """Give a table extra time.

    With `deck_check`, everyone playing there was checked, and gets time to shuffle on top of `minutes`.
    In a team match, `team_seat` narrows that to the members in one seat.
    Open play has no clock, so there a deck check adds no time, and nothing else can be given.
    `seen` is the table's extra minutes as a form showed them, so that a second tap adds nothing.
    """
    check_fields(Extension, reason=reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = table_in_play(edit, number, table_number)
        has_clock = table.round.format.has_rounds
        check_range("minutes", minutes, 1 if has_clock else 0, MAX_EXTENSION)
        _refuse_if_not_extendable(table, seen)
        check_range("team_seat", team_seat, 1, edit.tournament.team_size)
        minutes += SHUFFLING_MINUTES if deck_check else 0
        if not has_clock:
            _refuse_unless_first_deck_check(table, deck_check=deck_check)
            minutes = 0
        judge = staff_names(edit.tournament)[actor.pk]
        (extension,) = edit.add([Extension(pod=table.pod, minutes=minutes, reason=reason, judge=judge)])
        edit.update(table.pod, extra_minutes=table.pod.extra_minutes + minutes)
        template = gettext_noop("Added %(minutes)s min.")
        if deck_check:
            present = [line.player for line in table.lines if not line.penalized]
            checked = [who for player in present for who in in_seat(edit.tournament, player, team_seat)]
            edit.add(
                [
                    DeckCheck(extension=extension, player=who.entry, member_uid=who.member_uid)
                    for who in checked
                ]
            )
            template = gettext_noop("Checked the decks and added %(minutes)s min.")
        message = Message(template if has_clock else gettext_noop("Checked the decks."), {"minutes": minutes})
        record_at_table(edit, table, Action.ADD_TIME, message, reason=reason, affects_play=False)
        return extension


def _refuse_if_not_extendable(table: Table, seen: int | None) -> None:
    pod = table.pod
    if table.is_over:
        raise ConflictError(
            "table_finished",
            gettext_noop("Table %(table)s has a result. Clear it if they are still playing."),
            table=pod.table,
        )
    if seen not in (None, pod.extra_minutes):
        raise ConflictError(
            "stale_form",
            gettext_noop("Table %(table)s now has %(minutes)s min extra. Add more only if it needs more."),
            table=pod.table,
            minutes=pod.extra_minutes,
        )


def _refuse_unless_first_deck_check(table: Table, *, deck_check: bool) -> None:
    if not deck_check:
        raise ConflictError("open_play", gettext_noop("Open play has no clock, so no table needs more time."))
    if table.pod.extensions.exists():
        raise ConflictError("stale_form", gettext_noop("This pod has had its deck check."))


def take_back_time(
    actor: Account, tournament: Tournament, number: int, table_number: int, extension_id: int
) -> None:
    """Remove a time extension, and any deck check that it was given for."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = table_in_play(edit, number, table_number)
        extension = table.pod.extensions.filter(pk=extension_id).first()
        if extension is None:
            raise MissingError("no_such_extension", gettext_noop("That time has been taken back already."))
        edit.update(table.pod, extra_minutes=table.pod.extra_minutes - extension.minutes)
        edit.remove([extension])
        message = Message(gettext_noop("Took back %(minutes)s min."), {"minutes": extension.minutes})
        if not extension.minutes:
            message = Message(gettext_noop("Took back the deck check."))
        record_at_table(edit, table, Action.TAKE_BACK_TIME, message, affects_play=False)


def assign_judge(
    actor: Account, tournament: Tournament, number: int, table_number: int, judge: int | None
) -> None:
    """Set a table's judge, by account id.

    A judge takes a free table or leaves their own; a scorekeeper assigns anyone.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = table_in_play(edit, number, table_number)
        names = staff_names(edit.tournament)
        if judge is not None and judge not in names:
            raise MissingError("no_such_member", gettext_noop("That person is not on this event's staff."))
        watching = table.pod.judge_id
        if not {judge, watching} <= {actor.pk, None}:
            if judge == actor.pk and Right.RUN not in rights_of(actor, edit.tournament):
                raise ConflictError(
                    "table_watched",
                    gettext_noop("Another judge has table %(table)s. Choose another."),
                    table=table_number,
                )
            require(actor, edit.tournament, Right.RUN)
        if edit.update(table.pod, judge_id=judge):
            message = Message(gettext_noop("No judge is watching the table."))
            if judge:
                message = Message(gettext_noop("%(name)s is watching the table."), {"name": names[judge]})
            record_at_table(edit, table, Action.ASSIGN_JUDGE, message, affects_play=False)


_SIGHTINGS: dict[str, str] = {
    Pod.Sighting.PLAYING: gettext_noop("Found the table still playing."),
    Pod.Sighting.LEFT: gettext_noop("Found that the players left without reporting."),
}


def note_sighting(
    actor: Account, tournament: Tournament, number: int, table_number: int, sighting: str
) -> None:
    check_choice("sighting", sighting, Pod.Sighting.values)
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = table_in_play(edit, number, table_number)
        if edit.update(table.pod, sighting=sighting):
            record_at_table(edit, table, Action.SIGHTING, Message(_SIGHTINGS[sighting]), affects_play=False)
