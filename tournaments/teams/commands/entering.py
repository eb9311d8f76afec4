"""Staff entering teams."""

from collections.abc import Mapping, Sequence

from interchange.player_lists import Entry
from rulebook.messages import Message, gettext_noop
from rulebook.names import tidy
from rulebook.teams import name_after
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.text import listed
from tournaments.models import Account, Player, Tournament
from tournaments.registration.commands.players import add_entries
from tournaments.teams.commands.lineups import add_lineups, check_lineup, require_teams


def add_team(actor: Account, tournament: Tournament, name: str, members: Sequence[str]) -> Player:
    """Add a team with these members, in order of seat. With no `name` it is named after them."""
    return add_teams(actor, tournament, [(name, members)])[0]


def add_teams(
    actor: Account, tournament: Tournament, teams: Sequence[tuple[str, Sequence[str]]]
) -> Sequence[Player]:
    entries = [
        Entry(tidy(name) or name_after(filter(None, map(tidy, members))), members=tuple(members))
        for name, members in teams
    ]
    with editing(actor, tournament, Right.RUN) as edit:
        require_teams(edit.tournament)
        return add_entries(edit, entries)


def fill_teams(edit: Edit, listed_as: Mapping[Player, Entry]) -> list[Player]:
    """Give teams that have no members those of a list, and record it."""
    teams = list(listed_as)
    for entry in listed_as.values():
        check_lineup(edit.tournament, entry.name, entry.members)
    add_lineups(edit, teams, list(listed_as.values()))
    message = Message(gettext_noop("Entered the members of %(names)s."), {"names": listed(teams)})
    edit.record(Action.CHANGE_TEAM, message, players=teams, affects_play=False)
    return teams
