"""An event's starting seeds, and what a store has to set them from."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, QuerySet

from scoring.seasons import STARTING_RATING
from tournaments.models import Player, Rating, Season, Tournament
from tournaments.registration.queries.waitlist import PLACE_HOLDERS
from tournaments.regulars.queries.lookups import people_behind


def in_seed_order(tournament: Tournament) -> QuerySet[Player]:
    """Return every entry: the strongest first, and then those with no seed, by name."""
    players = tournament.players.defer("decklist", "extra")
    return players.order_by(F("starting_seed").asc(nulls_last=True), "search_name", "pk")


def seed_numbers(tournament: Tournament) -> dict[str, int]:
    """Return the seeds by UID, best first, without the gaps that removed entries have left."""
    seeded = in_seed_order(tournament).exclude(starting_seed=None).values_list("uid", flat=True)
    return {uid: seed for seed, uid in enumerate(seeded, 1)}


@dataclass(frozen=True)
class Seeding:
    """Of those who have a place in the event."""

    seeded: int
    unseeded: list[str]  # Their names. It is empty where nobody has a seed.


def seeding_of(tournament: Tournament) -> Seeding:
    players = tournament.players.filter(status__in=PLACE_HOLDERS)
    seeded = players.exclude(starting_seed=None).count()
    others = players.filter(starting_seed=None).order_by("search_name")
    return Seeding(seeded, list(others.values_list("display_name", flat=True)) if seeded else [])


def ratings_for(tournament: Tournament) -> QuerySet[Rating]:
    """Return the store's ratings in the event's game."""
    return Rating.objects.filter(person__store=tournament.store_id, game=tournament.config.ruleset)


def ranks_in(season: Season, players: Sequence[Player]) -> dict[str, float]:
    """Return each entry's rank in the table, by UID. Whoever is not in the table is left out."""
    people = _people_ids(season.store_id, players)
    ranks = dict(season.rows.filter(person__in=people.values()).values_list("person", "data__rank"))
    return {uid: ranks[person] for uid, person in people.items() if person in ranks}


def ranks_by_rating(tournament: Tournament, players: Sequence[Player]) -> dict[str, float]:
    """Return a number for each entry, by UID, that is lower for the stronger. It is empty if none is rated.

    A newcomer counts as average, as in the ratings themselves, and not as the weakest.
    """
    people = _people_ids(tournament.store_id, players)
    values = dict(ratings_for(tournament).filter(person__in=people.values()).values_list("person", "value"))
    if not values:
        return {}
    return {player.uid: -values.get(people.get(player.uid, 0), STARTING_RATING) for player in players}


def _people_ids(store_id: int, players: Sequence[Player]) -> dict[str, int]:
    people = people_behind(store_id, players)
    return {player.uid: people[player.person_uid].pk for player in players if player.person_uid in people}
