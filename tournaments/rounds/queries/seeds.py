"""An event's starting seeds, and what a store has to set them from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from django.db.models import F, QuerySet

from rulebook.games import game_key
from scoring.seasons import STARTING_RATING
from tournaments.models import Participant, Player, Rating, Season, Tournament
from tournaments.registration.queries.waitlist import PLACE_HOLDERS
from tournaments.regulars.queries.lookups import people_behind
from tournaments.teams.queries.lineups import members_in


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
    return Rating.objects.filter(person__store=tournament.store_id, game=game_key(tournament.config))


def ranks_in(season: Season, players: Sequence[Player]) -> dict[str, float]:
    """Return each entry's rank in the table, by UID. Whoever is not in the table is left out.

    A team has the mean of its members' ranks, where one who is not in the table comes after its last row.
    """
    people = _people_ids(season.store_id, players)
    ranks = dict(season.rows.filter(person__in=_all_of(people)).values_list("person", "data__rank"))
    unranked = season.rows.count() + 1
    return {
        uid: fmean(ranks.get(person, unranked) for person in own)
        for uid, own in people.items()
        if not ranks.keys().isdisjoint(own)
    }


def ranks_by_rating(tournament: Tournament, players: Sequence[Player]) -> dict[str, float]:
    """Return a number for each entry, by UID, that is lower for the stronger. It is empty if none is rated.

    A newcomer counts as average, as in the ratings themselves, and not as the weakest. A team has the mean
    of its members' ratings.
    """
    people = _people_ids(tournament.store_id, players)
    values = dict(ratings_for(tournament).filter(person__in=_all_of(people)).values_list("person", "value"))
    if not values:
        return {}
    return {uid: -fmean(values.get(person, STARTING_RATING) for person in own) for uid, own in people.items()}


def _people_ids(store_id: int, players: Sequence[Player]) -> dict[str, list[int]]:
    """Return the id of the person in each of an entry's seats, by its UID. 0 stands for a newcomer."""
    if not players:
        return {}
    tournament = players[0].tournament
    entered: Sequence[Participant] = list(members_in(tournament)) if tournament.has_teams else players
    people = people_behind(store_id, entered)
    ids: dict[str, list[int]] = {player.uid: [] for player in players}
    for who in entered:
        if who.person_uid in people and who.entry.uid in ids:
            ids[who.entry.uid].append(people[who.person_uid].pk)
    size = tournament.team_size
    return {uid: own + [0] * (size - len(own)) for uid, own in ids.items()}


def _all_of(people: Mapping[str, list[int]]) -> set[int]:
    return {person for own in people.values() for person in own}
