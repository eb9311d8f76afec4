"""Which teams still have room, and the codes with which teammates join them."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from rulebook.teams import is_named_after
from tournaments.core.credentials import as_issued, team_code
from tournaments.models import Mark, Player, Seat, TeamMember, Tournament

_STILL_COMING = (Player.Status.ACTIVE, *Player.WAITING)


def code_of(team: Player) -> str:
    """Return the team's code. Of the two UIDs that it is made from, only the first is public."""
    return team_code(f"{team.uid}:{team.person_uid}")


def team_with_code(tournament: Tournament, typed: str) -> Player | None:
    teams = tournament.players.filter(status__in=_STILL_COMING).only("tournament", "uid", "person_uid")
    found = next((team for team in teams if code_of(team) == as_issued(typed)), None)
    return found and tournament.players.filter(pk=found.pk).first()


def _has_played() -> Q:
    published = {"player": OuterRef("pk"), "round__draft": False}
    marks = Mark.objects.filter(kind__in=Mark.PLACES, **published)
    return Q(Exists(Seat.objects.filter(**published))) | Q(Exists(marks))


def has_played(team: Player) -> bool:
    """Return whether the team has been in a published round, which fixes its members' seats."""
    return Player.objects.filter(_has_played(), pk=team.pk).exists()


def yet_to_play(tournament: Tournament) -> QuerySet[Player]:
    """Return the teams that are still coming and have been in no round, with their members."""
    teams = tournament.players.filter(~_has_played(), status__in=_STILL_COMING)
    return teams.prefetch_related("members").order_by("pk")


def with_room_for(member: TeamMember) -> QuerySet[Player]:
    """Return the other teams that are still coming, and have a free seat or one under the member's name."""
    event = member.tournament
    teams = event.players.filter(status__in=_STILL_COMING).exclude(pk=member.player_id)
    listed = TeamMember.objects.filter(player=OuterRef("pk"), search_name=member.search_name)
    has_room = Q(size__lt=event.team_size) | Q(Exists(listed))
    return teams.alias(size=Count("members")).filter(has_room).order_by("search_name")


def half_formed(tournament: Tournament) -> list[Player]:
    """Return the teams yet to play that have only some of their members, and not those that have none."""
    if not tournament.has_teams:
        return []
    teams = yet_to_play(tournament).alias(size=Count("members"))
    return list(teams.filter(size__range=(1, tournament.team_size - 1)))


def is_alone(team: Player) -> bool:
    """Return whether the entry is one person who has no team yet."""
    names = [member.name for member in team.members.all()]
    return len(names) == 1 and is_named_after(team.name, names)


def free_seats(tournament: Tournament, team: Player) -> list[int]:
    taken = {member.seat for member in team.members.all()}
    return [seat for seat in range(1, tournament.team_size + 1) if seat not in taken]
