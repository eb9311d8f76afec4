"""The parts of making and taking back a cut between phases, which several commands share."""

from collections.abc import Sequence

from rulebook.advancing import cuts_made, without_cut
from rulebook.phases import scoring_phases
from tournaments.core.editing import Edit
from tournaments.core.lookups import find_players
from tournaments.groups.commands.tidying import remove_groups
from tournaments.models import Player, Reservation


def bench(edit: Edit, uids: Sequence[str], after: int) -> list[Player]:
    """Bench those who do not go on after that round, and return them."""
    players = find_players(edit.tournament, uids) if uids else []
    edit.remove(Reservation.objects.filter(player__in=players))
    for player in players:
        edit.update(player, status=Player.Status.BENCHED.value, cut_after=after)
    return players


def clear_groups_after(edit: Edit, number: int) -> bool:
    """Remove the groups of the phases that begin after that round. Return whether there were any."""
    later = [phase.number for phase in scoring_phases(edit.tournament.config) if phase.first_round > number]
    return remove_groups(edit, later)


def take_back_cut(edit: Edit, after: int, played: int) -> list[Player]:
    """Bring back those whom the cut after that round benched, and return them.

    A planned cut is due again, unless more rounds than that have been `played`.
    """
    tournament = edit.tournament
    players = list(tournament.players.filter(status=Player.Status.BENCHED, cut_after=after))
    for player in players:
        edit.update(player, status=Player.Status.ACTIVE.value, cut_after=None)
    if played <= after:
        clear_groups_after(edit, after)
    if after in cuts_made(tournament.config):
        # Joining two phases would renumber those that follow, whose groups go by their number.
        has_later_groups = any(
            phase.format.has_groups and after < phase.first_round <= played + 1
            for phase in scoring_phases(tournament.config)
        )
        may_join = played <= after or not has_later_groups
        config = without_cut(tournament.config, after, for_good=played > after, may_join=may_join)
        edit.set_config(config)
    return players
