"""Who is in each team."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet

from rulebook.messages import gettext_noop
from rulebook.names import identity
from rulebook.teams import is_named_after, seat_letter
from tournaments.core.actions import Scope
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.event_cache import cached
from tournaments.core.lookups import find_participant
from tournaments.models import Participant, Player, TeamMember, Tournament

_TEAM_NAMES = ("player__uid", "player__name", "player__display_name")


def members_in(tournament: Tournament) -> QuerySet[TeamMember]:
    return TeamMember.objects.filter(player__tournament=tournament).select_related("player")


def find_member(tournament: Tournament, uid: str) -> TeamMember:
    member = members_in(tournament).filter(uid=uid).first() if uid.isprintable() else None
    if member is None:
        raise MissingError("no_such_member", gettext_noop("That player is in no team of this event."))
    return member


def find_in_entry(tournament: Tournament, uid: str, member_uid: str = "") -> Participant:
    """Return the player or member with this UID, or with `member_uid` that member of their team."""
    found = find_participant(tournament, uid)
    if not member_uid:
        return found
    member = find_member(tournament, member_uid)
    if member.player != found.entry:
        raise ConflictError(
            "not_in_team",
            gettext_noop("%(name)s is not in %(team)s."),
            name=member.name,
            team=str(found.entry),
        )
    return member


def lineups(tournament: Tournament) -> Mapping[str, Sequence[TeamMember]]:
    """Return each team's members by seat, under the team's UID. The rows are shared, and have no decks."""
    if not tournament.has_teams:
        return {}

    def build() -> dict[str, list[TeamMember]]:
        teams = defaultdict(list)
        for member in members_in(tournament).only("uid", "seat", "name", *_TEAM_NAMES):
            teams[member.player.uid].append(member)
        return dict(teams)

    return cached(tournament, "lineups", build, ignores=set(Scope) - {Scope.EVENT})


def byline(tournament: Tournament, team_uid: str) -> str:
    """Return the members' names to show with a team's own, or nothing where that is made of them."""
    members = lineups(tournament).get(team_uid, ())
    names = [member.name for member in members]
    return " · ".join(names) if members and not is_named_after(members[0].player.name, names) else ""


def seat_name(tournament: Tournament, seat: int) -> str:
    """Return the marked name of a seat within a team. A file can bring a seat that the game lacks."""
    names = tournament.ruleset.member_seats if tournament.ruleset else ()
    return names[seat - 1] if seat <= len(names) else seat_letter(seat)


def with_members(tournament: Tournament, players: QuerySet[Player]) -> QuerySet[Player]:
    return players.prefetch_related("members") if tournament.has_teams else players


def in_seat(tournament: Tournament, player: Player, seat: int | None = None) -> list[Participant]:
    """Return a team's members, or the one in this seat. An entry that has none stands for itself."""
    members = list(player.members.all()) if tournament.has_teams else []
    return [member for member in members if seat in (None, member.seat)] if members else [player]


def deck_owners(tournament: Tournament, player: Player) -> list[Participant]:
    """Return a team's members, or else the player. A team from a file can have a list of its own."""
    owners = in_seat(tournament, player)
    return [*owners, player] if player.decklist and player not in owners else owners


def people_in(tournament: Tournament) -> Q:
    """Return a filter for the `Person` rows of the event's players and of its teams' members."""
    players = Q(uid__in=tournament.players.values("person_uid"))
    return (
        players | Q(uid__in=members_in(tournament).values("person_uid")) if tournament.has_teams else players
    )


def members_twice(tournament: Tournament, teams: Sequence[Player]) -> list[str]:
    """Return the names of these teams' members that a member of another team has too."""
    if not tournament.has_teams:
        return []
    named = list(members_in(tournament).values_list("player", "name"))
    uses, wanted = Counter(identity(name) for _, name in named), {team.pk for team in teams}
    return sorted({name for team, name in named if team in wanted and uses[identity(name)] > 1})
