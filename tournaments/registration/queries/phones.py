"""Whose a phone is, and whom a phone may say that it is."""

from collections.abc import Iterable

from rulebook.names import fold, identity, labelled
from tournaments.core.actions import Action, Trait
from tournaments.core.visibility import Viewer
from tournaments.models import Credential, Participant, TeamMember, Tournament
from tournaments.teams.queries.lineups import members_in

CONNECTIONS = Action.with_trait(Trait.CONNECTS_PHONE)


def was_connected(who: Participant) -> bool:
    """Return whether they have, or ever had, a phone or a link. Then their name alone connects no other."""
    return who.credentials.exists() or who.changes.filter(action__in=CONNECTIONS).exists()


def member_with(credential: Credential) -> TeamMember | None:
    """Return who in a team holds the credential."""
    if not (credential.member_uid and credential.player):
        return None
    return credential.player.members.filter(uid=credential.member_uid).first()


def holder_of(credential: Credential | None) -> Participant | None:
    return (member_with(credential) or credential.player) if credential else None


def namesakes_in(tournament: Tournament, name: str, label: str) -> list[Participant]:
    """Return who is in the event under this name. A team that has members is not one of them."""
    if not name:
        return []
    typed = labelled(name, label)
    players = tournament.players.filter(search_name__startswith=fold(typed))
    alike: Iterable[Participant] = players
    if tournament.has_teams:
        alike = [*members_in(tournament).filter(search_name=fold(typed)), *players.filter(members=None)]
    return [player for player in alike if identity(labelled(player.name, player.label)) == identity(typed)]


def is_claimable(tournament: Tournament, player: Participant) -> bool:
    """Return whether a phone may take over this entry.

    A name proves nothing, so the entry must never have been connected, and must hide nothing.
    """
    if not tournament.config.option("claim_entries"):
        return False
    anyone, entry = Viewer(tournament), player.entry
    deck_owners = [entry, *(entry.members.all() if tournament.has_teams else ())]
    return not (
        was_connected(player)
        or any(each.decklist and not anyone.decklist_of(each) for each in deck_owners)
        or any(each.archetype and not anyone.archetype_of(each) for each in deck_owners)
        or (entry.commander and not anyone.commander_of(entry))
        or (entry.details and not anyone.details_of(entry))
    )
