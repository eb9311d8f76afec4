"""The roster: entering, editing, dropping and removing players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from interchange.player_lists import Entry, as_team
from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity, labelled, tidy
from tournaments.core.access import Actor, Right, require
from tournaments.core.actions import Action
from tournaments.core.credentials import new_uid
from tournaments.core.editing import Edit, editing, refuse_if_shut, refuse_if_waiting
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_fields, check_reason
from tournaments.core.lookups import draft_round, find_player, find_players
from tournaments.core.storing import name_columns, tell_names_apart
from tournaments.core.text import listed
from tournaments.decks.commanders import commander_with, spelled
from tournaments.divisions.commands.players import clean_division, keeping_cuts, move
from tournaments.divisions.queries.regulars import last_divisions
from tournaments.judging.commands.penalty_record import supersede_penalties
from tournaments.models import Account, Mark, Player, Reservation, TeamMember, Tournament
from tournaments.prizes.commands.keeping import refuse_if_ticked
from tournaments.registration.commands.deck_details import changed_details
from tournaments.registration.commands.validation import (
    check_pin,
    check_player_fields,
    clean_name,
    clean_tags,
)
from tournaments.registration.commands.waitlist import (
    fill_places_and_record,
    set_aside,
    statuses_for_newcomers,
)
from tournaments.registration.queries.waitlist import PLACE_HOLDERS, has_started, headcount
from tournaments.rounds.commands.seating import vacate
from tournaments.standings.commands.adjustments import check_adjustment
from tournaments.teams.commands.lineups import add_lineups, as_team_of_one, check_lineup

_PAIRING_DETAILS = {"awarded_byes", "tags", "pinned_table", "adjustment", "adjustment_reason"}

_STATUS_MESSAGES = {
    Player.Status.ACTIVE: gettext_noop("Brought %(name)s back into the event."),
    Player.Status.DROPPED: gettext_noop("Dropped %(name)s."),
    Player.Status.BENCHED: gettext_noop("Stopped pairing %(name)s."),
    Player.Status.DISQUALIFIED: gettext_noop("Disqualified %(name)s."),
}


def enter(
    edit: Edit, names: Sequence[str], label: str = "", *, by_staff: bool = True, division: str = ""
) -> Sequence[Player]:
    entries = [
        as_team(Entry(name, label=label, division=division), edit.tournament.team_size) for name in names
    ]
    return enter_entries(edit, entries, by_staff=by_staff)


def enter_people(edit: Edit, entries: Mapping[str, Entry], *, by_staff: bool) -> Sequence[Player]:
    """Enter the people with these UIDs. Staff tick only those who are here, so that checks them in.

    Whoever is given no division has the one that they played in last.
    """
    last = last_divisions(edit.tournament, entries.keys())
    divided = [replace(entry, division=entry.division or last.get(uid, "")) for uid, entry in entries.items()]
    return enter_entries(edit, divided, list(entries), by_staff=by_staff, checked_in=by_staff)


def enter_entries(
    edit: Edit,
    entries: Sequence[Entry],
    person_uids: Sequence[str] = (),
    *,
    by_staff: bool,
    checked_in: bool = False,
) -> Sequence[Player]:
    refuse_if_shut(edit.tournament)
    member_people: Sequence[str] = ()
    if edit.tournament.has_teams and person_uids:  # These are people, and a team is not one.
        entries, member_people, person_uids = list(map(as_team_of_one, entries)), person_uids, ()
    names = [clean_name(entry.name) for entry in entries]
    for entry in entries:
        check_lineup(edit.tournament, entry.name, entry.members)
        check_player_fields(
            label=entry.label,
            commander=entry.commander,
            archetype=entry.archetype,
            decklist=entry.decklist,
            awarded_byes=entry.awarded_byes,
        )
    divisions = {
        text: clean_division(edit.tournament, text) for text in {entry.division for entry in entries}
    }
    if edit.tournament.players.count() + len(names) > MAX_PLAYERS:
        raise RuleError(
            "too_many_players", gettext_noop("An event holds %(limit)s players."), limit=MAX_PLAYERS
        )
    statuses = statuses_for_newcomers(edit.tournament, len(names), by_staff=by_staff)
    if checked_in:
        statuses = [Player.Status.ACTIVE if each == Player.Status.REGISTERED else each for each in statuses]
    person_uids = person_uids or [new_uid() for _ in entries]
    rows = [
        Player(
            tournament=edit.tournament,
            uid=new_uid(),
            person_uid=person_uid,
            name=name,
            label=entry.label,
            division=divisions[entry.division],
            commander=entry.commander,
            archetype=entry.archetype,
            decklist=entry.decklist,
            awarded_byes=entry.awarded_byes,
            tags=list(entry.tags),
            details=dict(entry.details),
            status=status.value,
            **name_columns(labelled(name, entry.label)),
        )
        for entry, name, status, person_uid in zip(entries, names, statuses, person_uids, strict=True)
    ]
    with keeping_cuts(edit.tournament):
        players = edit.add(rows)
    add_lineups(edit, players, entries, member_people)
    tell_names_apart(edit)
    return find_players(edit.tournament, [player.uid for player in players])


def add_players(
    actor: Account, tournament: Tournament, names: Sequence[str], division: str = ""
) -> Sequence[Player]:
    """Add players by name. Namesakes are told apart by UID until staff label them.

    In a team event each name is a team's, and one that spells out a whole team gives it those members.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        return add_entries(
            edit, [as_team(Entry(name, division=division), edit.tournament.team_size) for name in names]
        )


def add_entries(edit: Edit, entries: Sequence[Entry], person_uids: Sequence[str] = ()) -> Sequence[Player]:
    """Add players and record it. Without `person_uids`, one for each entry, they are new people."""
    if not entries:
        raise RuleError("no_name", gettext_noop("A player needs a name."))
    players = enter_entries(edit, entries, person_uids, by_staff=True)
    edit.record(
        Action.ADD_PLAYERS,
        Message(gettext_noop("Added %(names)s."), {"names": listed(players)}),
        players=players,
        affects_play=any(player.is_active for player in players),
    )
    return players


def namesakes_among(tournament: Tournament, players: Sequence[Player]) -> list[str]:
    """Return these players' names that someone else in the event has too, whatever the case and spacing."""
    uses = Counter(identity(labelled(*names)) for names in tournament.players.values_list("name", "label"))
    return sorted({p.name for p in players if uses[identity(labelled(p.name, p.label))] > 1})


def edit_player(actor: Account, tournament: Tournament, uid: str, **changes: Any) -> None:
    """Change a name, label, division, deck, awarded byes, tags, pinned table, adjustment or details."""
    if "name" in changes:
        changes["name"] = clean_name(changes["name"])
    changes |= {name: tidy(changes[name]) for name in ("label", "archetype") if name in changes}
    with editing(actor, tournament, Right.RUN) as edit:
        player = find_player(edit.tournament, uid)
        if "tags" in changes:
            changes["tags"] = clean_tags(changes["tags"], player.tags)
        if "details" in changes:
            changes["details"] = changed_details(edit.tournament, player, changes["details"])
        changes |= _commander_after(edit.tournament, player, changes)
        is_moved = "division" in changes and bool(move(edit, [player], changes.pop("division")))
        changed = {name for name, value in changes.items() if getattr(player, name) != value}
        if "pinned_table" in changed:
            check_pin(edit.tournament, changes["pinned_table"])
        check_player_fields(**{name: changes[name] for name in changed})
        if "adjustment" in changed:
            check_adjustment(edit.tournament, changes["adjustment"])
        if edit.update(player, **changes) or is_moved:
            tell_names_apart(edit)
            # Before round 1 the standings are in order of name.
            reorders = "name" in changed and not edit.tournament.rounds.exists()
            exported = bool(changed & {"name", "label"}) and edit.tournament.config.auto_export
            edit.record(
                Action.EDIT_PLAYER,
                Message(gettext_noop("Edited %(name)s."), {"name": str(player)}),
                players=[player],
                affects_play=not player.is_waiting
                and (reorders or exported or is_moved or bool(changed & _PAIRING_DETAILS)),
            )


def _commander_after(tournament: Tournament, player: Player, changes: Mapping[str, Any]) -> dict[str, str]:
    decklist, typed = changes.get("decklist", player.decklist), changes.get("commander", player.commander)
    if decklist == player.decklist and typed == player.commander:
        return {}
    check_player_fields(decklist=decklist, commander=typed)
    if decklist == player.decklist or (typed and typed != player.commander):
        return {"commander": spelled(tournament, typed)}
    return {"commander": commander_with(tournament, player, decklist, typed)}


def change_status(edit: Edit, player: Player, status: Player.Status, reason: str = "") -> None:
    """Set a player's status and record it. A published table keeps a player who leaves; a draft does not."""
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
            Action.STATUS_WAITLISTED,
            Message(template, {"name": str(player)}),
            players=[player],
            reason=reason,
        )
        return
    supersede_penalties(edit, player, status)
    edit.update(player, status=status.value, cut_after=None)
    if not player.is_active:
        edit.remove(Reservation.objects.filter(player=player))
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, player)
    message = Message(_STATUS_MESSAGES[status], {"name": player.display_name})
    fill_places_and_record(
        edit, Action.of(f"status_{status.value}"), message, players=[player], reason=reason
    )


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
    """Drop, bench, disqualify or bring back a player.

    `seen` is the status that a form showed, so that a drop never replaces a disqualification unawares.
    """
    check_fields(Player, status=status)
    check_reason(reason)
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


def drop_self(actor: Actor, tournament: Tournament, member: TeamMember | None = None) -> None:
    """Drop from the event. One member's drop is their whole team's."""
    with editing(actor, tournament, Right.PLAY) as edit:
        edit.member = member
        refuse_if_shut(edit.tournament)
        player = edit.tournament.players.get(pk=actor.pk)
        if player.is_active:
            change_status(edit, player, Player.Status.DROPPED)


def remove_player(actor: Account, tournament: Tournament, uid: str) -> None:
    """Remove an entry that was a mistake. Anyone who has been in a round must be dropped instead."""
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
        _remove(edit, player, Action.REMOVE_PLAYER, gettext_noop("Removed %(name)s."))


def withdraw(actor: Actor, tournament: Tournament) -> None:
    """Remove a waiting player's own entry, unless it has paid. A drop would put them in the standings."""
    with editing(actor, tournament, Right.PLAY) as edit:
        player = edit.tournament.players.filter(pk=actor.pk, status__in=Player.WAITING).first()
        if player is None:
            raise ConflictError("entered", gettext_noop("You are no longer waiting. To leave, drop instead."))
        if player.paid:
            withdraw_paid(edit, player)
        else:
            _remove(edit, player, Action.WITHDRAW, gettext_noop("%(name)s withdrew."))


def withdraw_paid(edit: Edit, player: Player) -> None:
    """Free a waiting entry's place by dropping it, so that its payment stays on record for a refund."""
    refuse_if_shut(edit.tournament)
    edit.update(player, status=Player.Status.DROPPED.value)
    message = Message(gettext_noop("%(name)s withdrew."), {"name": str(player)})
    fill_places_and_record(edit, Action.STATUS_DROPPED, message, players=[player])


def _remove(edit: Edit, player: Player, action: Action, template: str) -> None:
    refuse_if_ticked([player])
    message = Message(template, {"name": str(player)})
    with keeping_cuts(edit.tournament):
        edit.remove([player])
    tell_names_apart(edit)
    fill_places_and_record(edit, action, message, affects_play=not player.is_waiting)
