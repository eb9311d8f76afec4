"""The rows of a team's members, as every command that changes who is in a team writes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from interchange.player_lists import Entry
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold, identity, labelled, tidy
from rulebook.teams import is_named_after, name_after
from tournaments.core.credentials import new_uid
from tournaments.core.editing import Edit
from tournaments.core.storing import tell_names_apart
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


def check_lineup(tournament: Tournament, team: str, members: Sequence[str]) -> None:
    if members:
        require_teams(tournament)
    names = [identity(name) for name in members if tidy(name)]
    if len(set(names)) < len(names):
        raise RuleError(
            "namesake_in_team",
            gettext_noop("Two members of %(name)s have one name. Add an initial to tell them apart."),
            name=team,
        )
    if len(members) > tournament.team_size:
        raise RuleError(
            "team_too_large",
            gettext_noop("%(name)s has %(count)s members, and a team here has %(size)s."),
            name=team,
            count=len(members),
            size=tournament.team_size,
        )


def add_lineups(
    edit: Edit, teams: Sequence[Player], entries: Sequence[Entry], person_uids: Sequence[str] = ()
) -> None:
    """Add the members of new teams. `person_uids` say who each team of one is. A blank leaves a seat free."""
    members = []
    for team, entry, person_uid in zip(teams, entries, person_uids or [""] * len(entries), strict=True):
        lineup = [new_member(team, seat, name) for seat, name in enumerate(entry.members, 1) if tidy(name)]
        if person_uid and len(entry.members) == 1:
            lineup[0].person_uid, lineup[0].decklist = person_uid, entry.decklist or ""
            edit.update(team, decklist=None)
        members += lineup
    edit.add(members)


def as_team_of_one(entry: Entry) -> Entry:
    """Return the entry of someone who comes to a team event with no team."""
    name = labelled(tidy(entry.name), entry.label)
    return entry if entry.members else replace(entry, name=name, label="", members=(name,))


@contextmanager
def names_following(edit: Edit, *teams: Player) -> Iterator[None]:
    """Let the teams that are named after their members stay so, through a change to who those are."""
    following = [team for team in teams if is_named_after(team.name, _names_in(team))]
    yield
    for team in following:
        if names := _names_in(team):
            edit.update(team, name=name_after(names))
    tell_names_apart(edit)
    for team in teams:
        team.refresh_from_db(fields=["display_name", "search_name"])


def _names_in(team: Player) -> list[str]:
    return list(TeamMember.objects.filter(player=team).values_list("name", flat=True))
