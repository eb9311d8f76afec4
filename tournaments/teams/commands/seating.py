"""Giving people seats in teams. Staff's commands and players' own share these steps, and record them."""

from collections.abc import Sequence

from interchange.player_lists import Entry
from rulebook.messages import Message, gettext_noop
from rulebook.names import identity
from tournaments.core.actions import Action
from tournaments.core.editing import Edit
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.lookups import draft_round
from tournaments.core.storing import follow_members, tell_names_apart
from tournaments.models import Claim, DeckCheck, Penalty, Player, TeamMember
from tournaments.prizes.commands.keeping import move_payment, refuse_if_ticked
from tournaments.registration.commands.players import enter_entries
from tournaments.registration.commands.waitlist import fill_places_and_record
from tournaments.registration.queries.phones import was_connected
from tournaments.rounds.commands.seating import vacate
from tournaments.teams.commands.lineups import names_following, new_member
from tournaments.teams.queries.forming import free_seats, has_played
from tournaments.teams.queries.merging import MergedLineup

_STANDING = 0  # The seat of a member while another takes theirs.


def refuse_if_played(team: Player) -> None:
    if has_played(team):
        raise ConflictError(
            "seats_fixed",
            gettext_noop(
                "%(name)s has been in a round, so its members keep their seats. "
                "Staff can replace a member, or drop the team."
            ),
            name=str(team),
        )


def _free_seat(edit: Edit, team: Player, wanted: int | None = None) -> int:
    check_range("seat", wanted, 1, edit.tournament.team_size)
    free = free_seats(edit.tournament, team)
    if not free:
        raise ConflictError("team_full", gettext_noop("%(name)s has no free seat."), name=str(team))
    if wanted not in (None, *free):
        raise ConflictError("seat_taken", gettext_noop("That seat of %(name)s is taken."), name=str(team))
    return wanted or free[0]


def namesake_in(team: Player, name: str) -> TeamMember | None:
    return next((member for member in team.members.all() if identity(member.name) == identity(name)), None)


def refuse_namesake(team: Player, name: str, besides: TeamMember | None = None) -> None:
    if (other := namesake_in(team, name)) and other != besides:
        raise ConflictError(
            "namesake_in_team",
            gettext_noop("%(team)s has a member called %(name)s already. Add an initial to tell them apart."),
            team=str(team),
            name=other.name,
        )


def seat_newcomer(
    edit: Edit, team: Player, name: str, person_uid: str = "", seat: int | None = None
) -> TeamMember:
    refuse_namesake(team, name)
    with names_following(edit, team):
        return edit.add([new_member(team, _free_seat(edit, team, seat), name, person_uid)])[0]


def move(edit: Edit, member: TeamMember, team: Player, seat: int | None = None) -> TeamMember | None:
    """Move a member to a seat, by default the first free one, and return whoever swapped places with them.

    A namesake who never had a phone is how staff entered the same person, so the member takes their place.
    """
    old_team, old_seat = member.player, member.seat
    refuse_if_played(old_team)
    with names_following(edit, *{old_team.pk: old_team, team.pk: team}.values()):
        if team != old_team and (listed := namesake_in(team, member.name)):
            if was_connected(listed) or has_played(team):
                refuse_namesake(team, member.name)
            seat = seat or listed.seat
            absorb(edit, member, listed)
        other = team.members.filter(seat=seat).exclude(pk=member.pk).first() if seat else None
        if other:
            refuse_if_played(team)
            if team != old_team:
                refuse_namesake(old_team, other.name)
            edit.update(other, seat=_STANDING)
        place(edit, member, team, _free_seat(edit, team, seat))
        if other:
            place(edit, other, old_team, old_seat)
    if not TeamMember.objects.filter(player=old_team).exists():
        move_payment(edit, old_team, team)
    return other


def move_out(edit: Edit, member: TeamMember, *, by_staff: bool) -> None:
    """Give a member an entry of their own, which takes a place under the cap as a team does."""
    refuse_if_played(member.player)
    move(edit, member, enter_entries(edit, [Entry(member.name)], by_staff=by_staff)[0])


def place(edit: Edit, member: TeamMember, team: Player, seat: int) -> None:
    """Put a member in a seat that is free. Their penalties go with them."""
    for penalty in member.player.penalties.filter(member_uid=member.uid):
        edit.update(penalty, player_id=team.pk)
    edit.update(member, player_id=team.pk, seat=seat)
    member.player = team


def absorb(edit: Edit, member: TeamMember, duplicate: TeamMember) -> None:
    """Remove a second row of one person. The member gains its record, and its deck if they have none."""
    for model in (Penalty, Claim, DeckCheck):
        for row in model.objects.filter(player=duplicate.player, member_uid=duplicate.uid):
            edit.update(row, member_uid=member.uid)
    edit.update(
        member,
        decklist=member.decklist or duplicate.decklist,
        archetype=member.archetype or duplicate.archetype,
        accepted_list=(member if member.decklist else duplicate).accepted_list,
    )
    edit.remove([duplicate])


def merge_lineups(edit: Edit, team: Player, lineup: MergedLineup) -> None:
    """Bring the members of a duplicate entry into the team that is kept."""
    if not lineup.arrivals and not lineup.doubles:
        return
    with names_following(edit, team):
        for stays, goes in lineup.doubles:
            absorb(edit, stays, goes)
        for member, seat in lineup.arrivals:
            place(edit, member, team, seat)


def record_moves(edit: Edit, message: Message, teams: Sequence[Player]) -> None:
    """Remove those of these teams that the moves have emptied, bring the phones along, and record it all."""
    affects_play = not all(team.is_waiting for team in teams)
    kept = [team for team in teams if TeamMember.objects.filter(player=team).exists()]
    if emptied := [team for team in teams if team not in kept]:
        refuse_if_ticked(edit.tournament.players.filter(pk__in=[team.pk for team in emptied]))
        if draft := draft_round(edit.tournament):
            for team in emptied:
                vacate(edit, draft, team)
        edit.remove(emptied)
        tell_names_apart(edit)
    follow_members(edit.tournament)
    fill_places_and_record(edit, Action.CHANGE_TEAM, message, players=kept, affects_play=affects_play)
