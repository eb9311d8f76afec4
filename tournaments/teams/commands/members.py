"""Staff changing who is in a team."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulebook.limits import MAX_DECKLIST_LENGTH
from rulebook.messages import Message, gettext_noop
from rulebook.names import tidy
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_fields, check_reason, check_text
from tournaments.core.lookups import find_player
from tournaments.core.storing import follow_members
from tournaments.core.text import listed
from tournaments.models import Account, Player, TeamMember, Tournament
from tournaments.models.team import about
from tournaments.teams.commands import seating
from tournaments.teams.commands.lineups import member_names, names_following, new_member, require_teams
from tournaments.teams.queries.forming import half_formed, is_alone
from tournaments.teams.queries.lineups import find_member


@contextmanager
def _editing_teams(actor: Account, tournament: Tournament) -> Iterator[Edit]:
    with editing(actor, tournament, Right.RUN) as edit:
        require_teams(edit.tournament)
        yield edit


def _record(edit: Edit, message: Message, team: Player, reason: str = "") -> None:
    """Record a change within one team. Names order the standings before round 1, and seasons count people."""
    affects_play = edit.tournament.finished or not (team.is_waiting or edit.tournament.rounds.exists())
    edit.record(Action.CHANGE_TEAM, message, players=[team], reason=reason, affects_play=affects_play)


def add_member(
    actor: Account, tournament: Tournament, team_uid: str, name: str, seat: int | None = None
) -> TeamMember:
    """Put someone new in a free seat. That is possible at any time, so a team can be named after it plays."""
    with _editing_teams(actor, tournament) as edit:
        team = find_player(edit.tournament, team_uid)
        earlier_name = str(team)
        member = seating.seat_newcomer(edit, team, name, seat=seat)
        values = {"name": member.name, "team": earlier_name, **about(member)}
        _record(edit, Message(gettext_noop("Added %(name)s to %(team)s."), values), team)
        return member


def edit_member(
    actor: Account,
    tournament: Tournament,
    uid: str,
    *,
    name: str | None = None,
    decklist: str | None = None,
    archetype: str | None = None,
) -> None:
    """Correct a member's name or enter their deck. They stay the same person."""
    check_text("decklist", decklist, MAX_DECKLIST_LENGTH)
    changes = ({} if name is None else member_names(name)) | (
        {} if decklist is None else {"decklist": decklist}
    )
    if archetype is not None:
        changes["archetype"] = tidy(archetype)
        check_fields(TeamMember, archetype=changes["archetype"])
    with _editing_teams(actor, tournament) as edit:
        member = find_member(edit.tournament, uid)
        if all(getattr(member, column) == value for column, value in changes.items()):
            return
        if name is not None:
            seating.refuse_namesake(member.player, name, besides=member)
        earlier = member.name
        with names_following(edit, member.player):
            edit.update(member, **changes)
        template = (
            gettext_noop("Edited %(name)s.")
            if member.name == earlier
            else gettext_noop("Corrected %(name)s to %(other)s.")
        )
        _record(
            edit, Message(template, {"name": earlier, "other": member.name, **about(member)}), member.player
        )


def replace_member(
    actor: Account, tournament: Tournament, uid: str, name: str, reason: str = ""
) -> TeamMember:
    """Give a member's seat to someone new, who gets neither their phone, their deck nor their penalties."""
    check_reason(reason)
    with _editing_teams(actor, tournament) as edit:
        leaving = find_member(edit.tournament, uid)
        team = leaving.player
        seating.refuse_namesake(team, name, besides=leaving)
        with names_following(edit, team):
            edit.remove([leaving])
            (member,) = edit.add([new_member(team, leaving.seat, name)])
        follow_members(edit.tournament)
        values = {"name": leaving.name, "other": member.name, **about(leaving)}
        _record(edit, Message(gettext_noop("Replaced %(name)s with %(other)s."), values), team, reason)
        return member


def remove_member(actor: Account, tournament: Tournament, uid: str) -> Player | None:
    """Take a member out of the event before their team plays, and return the team unless it went too."""
    with _editing_teams(actor, tournament) as edit:
        member = find_member(edit.tournament, uid)
        team = None if is_alone(member.player) else member.player
        take_out(edit, member, gettext_noop("Removed %(name)s."), keep_team=team is not None)
        return team


def take_out(edit: Edit, member: TeamMember, template: str, *, keep_team: bool) -> None:
    team = member.player
    seating.refuse_if_played(team)
    message = Message(template, {"name": member.name, **about(member)})
    with names_following(edit, team):
        edit.remove(team.penalties.filter(member_uid=member.uid))
        edit.remove([member])
    if keep_team:
        follow_members(edit.tournament)
        _record(edit, message, team)
    else:
        seating.record_moves(edit, message, [team])


def move_member(
    actor: Account, tournament: Tournament, uid: str, team_uid: str = "", seat: int | None = None
) -> None:
    """Move a member to a seat in their own team or another, swapping with whoever has it.

    With no `team_uid` they are left with no team. A team that loses its last member is removed.
    """
    with _editing_teams(actor, tournament) as edit:
        refuse_if_shut(edit.tournament)
        member = find_member(edit.tournament, uid)
        team = find_player(edit.tournament, team_uid) if team_uid else None
        move_and_record(edit, member, team, seat, by_staff=True)


def move_and_record(
    edit: Edit, member: TeamMember, team: Player | None, seat: int | None = None, *, by_staff: bool
) -> None:
    old_team = member.player
    values = {"name": member.name, "team": str(team or old_team), **about(member)}
    if team is None:
        if is_alone(old_team):
            return
        seating.move_out(edit, member, by_staff=by_staff)
        message = Message(gettext_noop("Took %(name)s out of %(team)s."), values)
    elif team == old_team and seat in (None, member.seat):
        return
    elif other := seating.move(edit, member, old_team if team == old_team else team, seat):
        message = Message(gettext_noop("Swapped %(name)s and %(other)s."), values | {"other": other.name})
    elif team == old_team:
        message = Message(gettext_noop("Gave %(name)s another seat."), values)
    else:
        message = Message(gettext_noop("Moved %(name)s to %(team)s."), values)
    if team == old_team:
        _record(edit, message, old_team)
    else:
        seating.record_moves(edit, message, [old_team, member.player])


def form_teams(actor: Account, tournament: Tournament) -> Sequence[Player]:
    """Make teams of the people who are here and have none, in order of entry. Those left over stay alone."""
    with _editing_teams(actor, tournament) as edit:
        refuse_if_shut(edit.tournament)
        size = edit.tournament.team_size
        alone = [each.pk for each in half_formed(edit.tournament) if each.is_active and is_alone(each)]
        # Read again without their members, which are about to change.
        entries = list(edit.tournament.players.filter(pk__in=alone).order_by("pk"))
        if len(entries) < size:
            raise ConflictError(
                "too_few_alone", gettext_noop("Too few players are without a team to make one.")
            )
        del entries[len(entries) - len(entries) % size :]
        teams = entries[::size]
        for index, entry in enumerate(entries):
            if index % size:
                seating.move(edit, entry.members.get(), teams[index // size])
        message = Message(gettext_noop("Formed teams: %(names)s."), {"names": listed(teams)})
        seating.record_moves(edit, message, entries)
        return teams
