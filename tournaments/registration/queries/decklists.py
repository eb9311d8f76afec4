"""Whose decklist is missing, and whether a player can still hand one in."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.models import Participant, Player, TeamMember, Tournament
from tournaments.registration.queries.waitlist import has_started


def expected_to_play(tournament: Tournament) -> QuerySet[Player]:
    return tournament.players.filter(status__in=(Player.Status.ACTIVE, Player.Status.REGISTERED))


def without_decklist(tournament: Tournament) -> QuerySet[Player]:
    """Return the players with no list, and the teams in which a member has none."""
    missing = Q(decklist=None) | Q(decklist="")
    if tournament.has_teams:
        members = TeamMember.objects.filter(player=OuterRef("pk"))
        missing = Q(Exists(members.filter(decklist=""))) | (missing & ~Q(Exists(members)))
    return expected_to_play(tournament).filter(missing)


def count_missing(tournament: Tournament) -> int:
    """Return how many lists are missing. A team that has only a name counts as one."""
    missing = without_decklist(tournament)
    if not tournament.has_teams:
        return missing.count()
    return (
        TeamMember.objects.filter(player__in=missing, decklist="").count()
        + missing.filter(members=None).count()
    )


def _fixes_decks(tournament: Tournament) -> bool:
    """In open play, people change decks between games."""
    return not tournament.queue_open and has_started(tournament)


def may_submit(tournament: Tournament, player: Participant) -> bool:
    """Return whether the player can hand in a deck.

    With no deadline, a list can come late, but cannot change once opponents are known.
    """
    if tournament.finished or tournament.is_read_only:
        return False
    if tournament.decklist_deadline:
        return timezone.now() <= tournament.decklist_deadline
    return not player.decklist or player.entry.is_waiting or not _fixes_decks(tournament)


def is_only_chance(tournament: Tournament, player: Participant) -> bool:
    """Return whether a list is fixed as soon as it is handed in."""
    return not (tournament.decklist_deadline or player.entry.is_waiting) and _fixes_decks(tournament)


def fixed_choices(tournament: Tournament, player: Participant) -> dict[str, str]:
    """Return the commander, the archetype and the details, by name, that the player can no longer change.

    Opponents see these at the table, so round 1 fixes them whatever the deadline. A blank can be filled in.
    """
    if player.entry.is_waiting or not _fixes_decks(tournament):
        return {}
    details = player.details if isinstance(player, Player) else {}
    choices = {"commander": player.commander, "archetype": player.archetype, **details}
    return {name: value for name, value in choices.items() if value}
