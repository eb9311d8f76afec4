"""The rows of a team's members, as every command that changes who is in a team writes them."""

from collections.abc import Sequence

from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold
from tournaments.core.credentials import new_uid
from tournaments.models import Player, TeamMember, Tournament
from tournaments.registration.commands.validation import clean_name


def member_names(name: str) -> dict[str, str]:
    name = clean_name(name)
    return {"name": name, "search_name": fold(name)}


def new_member(team: Player, seat: int, name: str, person_uid: str = "") -> TeamMember:
    return TeamMember(
        player=team, uid=new_uid(), seat=seat, person_uid=person_uid or new_uid(), **member_names(name)
    )


def require_teams(tournament: Tournament) -> None:
    if not tournament.has_teams:
        raise RuleError("no_teams", gettext_noop("This event is not played in teams."))


def check_size(tournament: Tournament, team: str, members: Sequence[str]) -> None:
    if members:
        require_teams(tournament)
    if len(members) > tournament.team_size:
        raise RuleError(
            "team_too_large",
            gettext_noop("%(name)s has %(count)s members, and a team here has %(size)s."),
            name=team,
            count=len(members),
            size=tournament.team_size,
        )
