"""Whether someone has had a phone in the event."""

from tournaments.core.actions import Action, Trait
from tournaments.models import Participant

CONNECTIONS = Action.with_trait(Trait.CONNECTS_PHONE)


def was_connected(who: Participant) -> bool:
    """Return whether they have, or ever had, a phone or a link. Then their name alone connects no other."""
    return who.credentials.exists() or who.changes.filter(action__in=CONNECTIONS).exists()
