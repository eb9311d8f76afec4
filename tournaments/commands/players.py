"""The roster: entering, editing, dropping and removing players."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from interchange.player_lists import Entry
from rulebook.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold, identity, labelled, tidy
from tournaments.access import Actor, Right, require
from tournaments.commands.adjustments import check_adjustment
from tournaments.commands.details import changed_details
from tournaments.commands.editing import Edit, editing, refuse_if_shut, refuse_if_waiting
from tournaments.commands.penalty_record import supersede_penalties
from tournaments.commands.places import fill_places_and_record, set_aside, statuses_for_newcomers
from tournaments.commands.seating import vacate
from tournaments.commands.storing import name_columns, tell_names_apart
from tournaments.errors import ConflictError
from tournaments.models import Account, Mark, Player, Reservation, Tournament
from tournaments.queries.lookups import draft_round, find_player, find_players
from tournaments.queries.places import PLACE_HOLDERS, has_started, headcount
from tournaments.wording import listed

_PAIRING_DETAILS = {"awarded_byes", "tags", "pinned_table", "adjustment", "adjustment_reason"}

_STATUS_MESSAGES = {
    Player.Status.ACTIVE: gettext_noop("Brought %(name)s back into the event."),
    Player.Status.DROPPED: gettext_noop("Dropped %(name)s."),
    Player.Status.BENCHED: gettext_noop("Stopped pairing %(name)s."),
    Player.Status.DISQUALIFIED: gettext_noop("Disqualified %(name)s."),
}


def _checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise RuleError("no_name", gettext_noop("A player needs a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError(
            "long_name",
            gettext_noop("“%(start)s…” is longer than %(limit)s characters. Is it one name per line?"),
            start=name[:30],
            limit=MAX_NAME_LENGTH,
        )
    return name


def enter(edit: Edit, names: Sequence[str], label: str = "", *, by_staff: bool = True) -> Sequence[Player]:
    return _enter(edit, [Entry(name, label=label) for name in names], by_staff=by_staff)


def _enter(edit: Edit, entries: Sequence[Entry], *, by_staff: bool) -> Sequence[Player]:
    refuse_if_shut(edit.tournament)
    names = [_checked_name(entry.name) for entry in entries]
    if edit.tournament.players.count() + len(names) > MAX_PLAYERS:
        raise RuleError(
            "too_many_players", gettext_noop("An event holds %(limit)s players."), limit=MAX_PLAYERS
        )
    statuses = statuses_for_newcomers(edit.tournament, len(names), by_staff=by_staff)
    players = edit.add(
        [
            Player(
                tournament=edit.tournament,
                uid=str(uuid4()),
                name=name,
                label=entry.label,
                commander=entry.commander,
                decklist=entry.decklist,
                awarded_byes=entry.awarded_byes,
                tags=list(entry.tags),
                details=dict(entry.details),
                status=status.value,
                **name_columns(labelled(name, entry.label)),
            )
            for entry, name, status in zip(entries, names, statuses, strict=True)
        ]
    )
    tell_names_apart(edit)
    return find_players(edit.tournament, [player.uid for player in players])


def add_players(actor: Account, tournament: Tournament, names: Sequence[str]) -> Sequence[Player]:
    """Namesakes are let in and told apart by UID until staff label them."""
    with editing(actor, tournament, Right.RUN) as edit:
        return add_entries(edit, [Entry(name) for name in names])


def add_entries(edit: Edit, entries: Sequence[Entry]) -> Sequence[Player]:
    if not entries:
        raise RuleError("no_name", gettext_noop("A player needs a name."))
    players = _enter(edit, entries, by_staff=True)
    edit.record(
        "add_players",
        Message(gettext_noop("Added %(names)s."), {"names": listed(players)}),
        players=players,
        affects_play=any(player.is_active for player in players),
    )
    return players


def namesakes_among(tournament: Tournament, players: Sequence[Player]) -> list[str]:
    """The names of these that someone else in the event has too, whatever the case and spacing."""
    uses = Counter(identity(labelled(*names)) for names in tournament.players.values_list("name", "label"))
    return sorted({p.name for p in players if uses[identity(labelled(p.name, p.label))] > 1})


def edit_player(actor: Account, tournament: Tournament, uid: str, **changes: Any) -> None:
    """Change a name, label, commander, decklist, awarded byes, tags, pinned table, adjustment or details."""
    if "name" in changes:
        changes["name"] = _checked_name(changes["name"])
    if "label" in changes:
        changes["label"] = tidy(changes["label"])
    if "tags" in changes:
        changes["tags"] = sorted({fold(tidy(tag)) for tag in changes["tags"]} - {""})
    with editing(actor, tournament, Right.RUN) as edit:
        player = find_player(edit.tournament, uid)
        if "details" in changes:
            changes["details"] = changed_details(edit.tournament, player, changes["details"])
        changed = {name for name, value in changes.items() if getattr(player, name) != value}
        if "pinned_table" in changed:
            _check_pin(edit.tournament, changes["pinned_table"])
        if "adjustment" in changed:
            check_adjustment(edit.tournament, changes["adjustment"])
        if edit.update(player, **changes):
            tell_names_apart(edit)
            # Before round 1 the standings are in order of name.
            reorders = "name" in changed and not edit.tournament.rounds.exists()
            exported = bool(changed & {"name", "label"}) and edit.tournament.config.auto_export
            edit.record(
                "edit_player",
                Message(gettext_noop("Edited %(name)s."), {"name": str(player)}),
                players=[player],
                affects_play=not player.is_waiting
                and (reorders or exported or bool(changed & _PAIRING_DETAILS)),
            )


def _check_pin(tournament: Tournament, table: int | None) -> None:
    first, last = (tournament.config.option(name) for name in ("first_table", "last_table"))
    if table is not None and (table < first or 0 < last < table):
        raise RuleError(
            "pin_out_of_range",
            gettext_noop(
                "Table %(table)s is outside this event's tables. Change the pin or the table range."
            ),
            table=table,
        )


def change_status(edit: Edit, player: Player, status: Player.Status, reason: str = "") -> None:
    """A table that is already published keeps the player; a draft does not."""
    refuse_if_waiting(player)
    if status in Player.WAITING:
        raise RuleError(
            "not_a_status", gettext_noop("Only check-in and the cap make a player wait. Drop them instead.")
        )
    if player.status == status:
        return
    if _has_lost_place(edit.tournament, player, status):
        set_aside(edit, player, Player.Status.WAITLISTED)
        template = gettext_noop("Brought %(name)s back onto the waitlist, since the event is full.")
        edit.record(
            "status_waitlisted", Message(template, {"name": str(player)}), players=[player], reason=reason
        )
        return
    supersede_penalties(edit, player, status)
    edit.update(player, status=status.value, cut_after=None)
    if not player.is_active:
        edit.remove(Reservation.objects.filter(player=player))
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, player)
    message = Message(_STATUS_MESSAGES[status], {"name": player.display_name})
    fill_places_and_record(edit, f"status_{status.value}", message, players=[player], reason=reason)


def _has_lost_place(tournament: Tournament, player: Player, status: Player.Status) -> bool:
    returns = status in PLACE_HOLDERS and player.status not in PLACE_HOLDERS
    return returns and not has_started(tournament) and headcount(tournament).is_full


def set_status(
    actor: Account,
    tournament: Tournament,
    uid: str,
    status: Player.Status,
    reason: str = "",
    *,
    seen: str = "",
) -> None:
    """`seen` is the status that a form showed, so that a drop never replaces a disqualification unawares."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        player = find_player(edit.tournament, uid)
        if seen and player.status not in (seen, status):
            raise ConflictError(
                "stale_form",
                gettext_noop("The status of %(name)s changed just now, so nothing was saved."),
                name=str(player),
            )
        # A judge disqualifies, and takes it back, as a penalty.
        is_grave = {player.status, status} & {Player.Status.BENCHED, Player.Status.DISQUALIFIED}
        if is_grave or edit.tournament.finished:
            require(actor, edit.tournament, Right.RUN)
        change_status(edit, player, status, reason)


def drop_self(actor: Actor, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.PLAY) as edit:
        refuse_if_shut(edit.tournament)
        player = edit.tournament.players.get(pk=actor.pk)
        if player.is_active:
            change_status(edit, player, Player.Status.DROPPED)


def remove_player(actor: Account, tournament: Tournament, uid: str) -> None:
    """For an entry that was a mistake. Anyone who has been in a round is dropped instead."""
    with editing(actor, tournament, Right.RUN) as edit:
        player = find_player(edit.tournament, uid)
        played = player.marks.filter(round__draft=False, kind__in=Mark.PLACES)
        if played.exists() or player.seats.filter(round__draft=False).exists():
            raise ConflictError(
                "has_played",
                gettext_noop("%(name)s has been in a round. Drop them instead."),
                name=str(player),
            )
        edit.take_snapshot(Message(gettext_noop("Before removing %(name)s"), {"name": str(player)}))
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, player)
        _remove(edit, player, "remove_player", gettext_noop("Removed %(name)s."))


def withdraw(actor: Actor, tournament: Tournament) -> None:
    """A waiting player leaves no entry behind, where a drop would put them in the standings."""
    with editing(actor, tournament, Right.PLAY) as edit:
        player = edit.tournament.players.filter(pk=actor.pk, status__in=Player.WAITING).first()
        if player is None:
            raise ConflictError("entered", gettext_noop("You are no longer waiting. To leave, drop instead."))
        _remove(edit, player, "withdraw", gettext_noop("%(name)s withdrew."))


def _remove(edit: Edit, player: Player, action: str, template: str) -> None:
    message = Message(template, {"name": str(player)})
    edit.remove([player])
    tell_names_apart(edit)
    fill_places_and_record(edit, action, message, affects_play=not player.is_waiting)
