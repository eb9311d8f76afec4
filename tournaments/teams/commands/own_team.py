"""What players do about their own team: joining one, naming it, choosing a seat and leaving."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from interchange.player_lists import Entry
from rulebook.messages import Message, gettext_noop
from rulebook.names import fold, identity, tidy
from rulebook.teams import name_after
from tournaments.accounts.security.throttling import Caller, UnknownCodeError, guessing
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_text
from tournaments.core.lookups import find_player
from tournaments.core.storing import tell_names_apart
from tournaments.models import Player, TeamMember, Tournament
from tournaments.registration.commands.players import enter_people, withdraw_paid
from tournaments.registration.commands.validation import MAX_OWN_NAME_LENGTH
from tournaments.registration.queries.phones import was_connected
from tournaments.regulars.queries.attendance import past_of
from tournaments.teams.commands import seating
from tournaments.teams.commands.lineups import require_teams
from tournaments.teams.commands.members import move_and_record, take_out
from tournaments.teams.queries.forming import has_played, team_with_code
from tournaments.teams.queries.lineups import find_member


class TeamChoice(NamedTuple):
    """The team that someone asks for as they join. With neither, they have none yet."""

    uid: str = ""  # Of the one whose code they have.
    name: str = ""  # For a new one.


NO_TEAM = TeamChoice()


def team_to_join(caller: Caller, tournament: Tournament, code: str) -> Player:
    require_teams(tournament)
    with guessing(caller, named=True):  # The code is looked for in one event only.
        if team := team_with_code(tournament, code):
            return team
        raise UnknownCodeError(
            "unknown_team_code",
            gettext_noop("No team here has that code. Check it against your teammate's phone."),
        )


def chosen_team(caller: Caller, tournament: Tournament, code: str = "", name: str = "") -> TeamChoice:
    """Return the choice that a team code makes, or else a name. Call it outside any transaction."""
    return TeamChoice(team_to_join(caller, tournament, code).uid) if code.strip() else TeamChoice(name=name)


def enter_member(
    edit: Edit, name: str, person_uid: str, choice: TeamChoice, division: str = ""
) -> TeamMember:
    """Seat someone who is joining the event in the team of their choice. The caller records it."""
    if choice.uid:
        team = find_player(edit.tournament, choice.uid)
        return _listed_seat(edit, team, name, person_uid) or seating.seat_newcomer(
            edit, team, name, person_uid
        )
    entry = Entry(_free_name(edit.tournament, choice.name) or name, members=(name,), division=division)
    (team,) = enter_people(edit, {person_uid: entry}, by_staff=False)
    return team.members.get()


def _listed_seat(edit: Edit, team: Player, name: str, person_uid: str) -> TeamMember | None:
    """Give a regular the seat that staff listed under their name, unless somebody has it already."""
    listed = seating.namesake_in(team, name)
    if listed is None or was_connected(listed) or past_of(listed).is_known:
        return None
    edit.update(listed, person_uid=person_uid)
    return listed


def _free_name(tournament: Tournament, typed: str, own: Player | None = None) -> str:
    name = tidy(typed)
    check_text("team_name", name, MAX_OWN_NAME_LENGTH)
    alike = tournament.players.filter(search_name__startswith=fold(name)) if name else ()
    if any(identity(team.name) == identity(name) for team in alike if team != own):
        raise ConflictError(
            "team_name_taken",
            gettext_noop(
                "There is a team called %(name)s already. If it is yours, "
                "get its team code from a teammate or from staff. If not, choose another name."
            ),
            name=name,
        )
    return name


def acting(member: TeamMember | None) -> TeamMember:
    """Return the member whom a phone acts for, and refuse a phone that is nobody's or a whole team's."""
    if member is None:
        raise ConflictError(
            "not_a_member", gettext_noop("This phone is not connected to a member of a team.")
        )
    return member


@contextmanager
def editing_own(member: TeamMember, tournament: Tournament) -> Iterator[tuple[Edit, TeamMember]]:
    """Lock the event, and yield the member as they are now: staff may have moved them."""
    with editing(member.player, tournament, Right.PLAY) as edit:
        edit.member = find_member(edit.tournament, member.uid)
        yield edit, edit.member


def change_team(member: TeamMember, tournament: Tournament, team_uid: str = "") -> None:
    """Move to the team that `team_to_join` found, or with no `team_uid` go on with no team."""
    with editing_own(member, tournament) as (edit, member):
        refuse_if_shut(edit.tournament)
        team = find_player(edit.tournament, team_uid) if team_uid else None
        if team != member.player and not edit.tournament.joining_open:
            raise ConflictError("joining_closed", gettext_noop("Joining is closed. Ask staff to move you."))
        move_and_record(edit, member, team, by_staff=False)


def take_seat(member: TeamMember, tournament: Tournament, seat: int) -> None:
    """Take another seat in one's own team, swapping with the teammate who has it."""
    with editing_own(member, tournament) as (edit, member):
        refuse_if_shut(edit.tournament)
        move_and_record(edit, member, member.player, seat, by_staff=False)


def name_team(member: TeamMember, tournament: Tournament, name: str) -> None:
    """Name one's own team before it plays. With a blank it is named after its members."""
    with editing_own(member, tournament) as (edit, member):
        refuse_if_shut(edit.tournament)
        team = member.player
        name = _free_name(edit.tournament, name, team) or name_after(map(str, team.members.all()))
        if name == team.name:
            return
        if has_played(team):
            raise ConflictError(
                "name_fixed", gettext_noop("Your team has played, so only staff can rename it.")
            )
        edit.update(team, name=name)
        tell_names_apart(edit)
        team.refresh_from_db()
        message = Message(gettext_noop("Named their team %(team)s."), {"team": name})
        affects_play = not (team.is_waiting or edit.tournament.rounds.exists())
        edit.record(Action.CHANGE_TEAM, message, players=[team], affects_play=affects_play)


def withdraw_member(member: TeamMember, tournament: Tournament) -> None:
    """Leave the event while one's team is waiting. The team keeps its place unless nobody is left in it."""
    with editing_own(member, tournament) as (edit, member):
        if not member.player.is_waiting:
            raise ConflictError("entered", gettext_noop("You are no longer waiting. To leave, drop instead."))
        has_teammates = member.player.members.count() > 1
        if member.player.paid and not has_teammates:
            withdraw_paid(edit, member.player)
        else:
            take_out(edit, member, gettext_noop("%(name)s withdrew."), keep_team=has_teammates)
