"""Whether the accounts and credentials behind open pages still hold."""

from collections.abc import Collection

from tournaments.core.access import staff_accounts
from tournaments.live.places import MANY_READERS
from tournaments.live.readers import Reader, Ticket
from tournaments.models import Credential


def without_authority(readers: Collection[Reader]) -> set[Reader]:
    """Return the readers whose staff place or credential is gone, in two queries over all their events."""
    staff = staff_accounts({reader.ticket.slug for reader in readers if reader.ticket.account})
    credentials = _credentials_of([reader.ticket for reader in readers if reader.ticket.credential])

    def holds(ticket: Ticket) -> bool:
        return (not ticket.account or (ticket.slug, ticket.account) in staff) and (
            not ticket.credential or (ticket.credential, ticket.player) in credentials
        )

    return {reader for reader in readers if not holds(reader.ticket)}


def _credentials_of(tickets: Collection[Ticket]) -> set[tuple[int, int | None]]:
    if not tickets:
        return set()
    held = Credential.objects.filter(tournament__slug__in={ticket.slug for ticket in tickets})
    if len(tickets) < MANY_READERS:
        held = held.filter(pk__in=[ticket.credential for ticket in tickets])
    return set(held.values_list("pk", "player"))
