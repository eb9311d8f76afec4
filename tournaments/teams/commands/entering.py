"""Staff entering teams."""

from collections.abc import Sequence

from interchange.player_lists import Entry
from rulebook.names import tidy
from rulebook.teams import name_after
from tournaments.core.access import Right
from tournaments.core.editing import editing
from tournaments.models import Account, Player, Tournament
from tournaments.registration.commands.players import add_entries
from tournaments.teams.commands.lineups import require_teams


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
