"""Making a person's row for an entry."""

from collections.abc import Sequence

from rulebook.names import fold
from tournaments.models import Participant, Person


def remember_people(store_id: int, players: Sequence[Participant]) -> dict[str, Person]:
    """Return the entries' people by `person_uid`, as they were before any merge, creating those missing."""
    people = Person.objects.filter(store=store_id, uid__in=[player.person_uid for player in players])
    known = set(people.values_list("uid", flat=True))
    missing = [
        Person(store_id=store_id, uid=player.person_uid, name=player.name, search_name=fold(player.name))
        for player in players
        if player.person_uid not in known
    ]
    Person.objects.bulk_create(missing, batch_size=2000, ignore_conflicts=True)
    return {person.uid: person for person in people}
