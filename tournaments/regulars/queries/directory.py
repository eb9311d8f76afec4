"""The list of a store's regulars, their details, and the lists of ratings."""

from collections.abc import Sequence

from django.db.models import DateField, F, Q, QuerySet
from django.db.models.functions import Cast, Coalesce

from rulebook.names import fold
from rulebook.presets import PRESETS
from rulebook.rulesets import RULESETS
from tournaments.core.text import translated
from tournaments.models import Person, Rating, Store, Tournament
from tournaments.models.person import MAIN_ID
from tournaments.regulars.queries.lookups import regulars_of
from tournaments.regulars.queries.publicity import with_public_page

CONTACT_FIELDS = ("email", "phone", "publisher_id")


def latest_first(store: Store, search: str = "", *, in_details: bool = False) -> QuerySet[Person]:
    """Return the regulars by their last finished event, or else by the day that they were added.

    `search` is a part of any name that they go by, and with `in_details` of their contact details too.
    """
    people = regulars_of(store)
    if search:
        wanted = Q(search_name__contains=fold(search))
        for field in CONTACT_FIELDS if in_details else ():
            wanted |= Q(**{f"{field}__icontains": search})
        people = people.filter(pk__in=store.people.filter(wanted).values(main=MAIN_ID))
    seen = Coalesce("record__last_played", Cast("created_at", DateField()))
    counted = people.annotate(events=Coalesce("record__events", 0), last_played=F("record__last_played"))
    return counted.order_by(seen.desc(), "search_name", "pk")


def details_of(people: Sequence[Person]) -> dict[int, dict[str, str | bool]]:
    """Return each person's contact details and privacy by id. Those merged into them fill in the blanks."""
    fields = (*CONTACT_FIELDS, "private")
    details = {person.pk: {field: getattr(person, field) for field in fields} for person in people}
    merged = Person.objects.filter(merged_into__in=details).exclude(
        private=False, **dict.fromkeys(CONTACT_FIELDS, "")
    )
    for main, *values in merged.order_by("-pk").values_list("merged_into", *fields):
        for field, value in zip(fields, values, strict=True):
            details[main][field] = details[main][field] or value
    return details


def game_label(game: str, store_id: int | None = None) -> str:
    """Return the name of the game with this key. A store's own game is as its latest event spells it."""
    if known := RULESETS.get(game) or PRESETS.get(game):
        return translated(known.label)
    events = Tournament.objects.filter(store=store_id or 0, final_results__game=game)
    latest = events.order_by("final_results__date", "pk").last()
    return latest.game_name if latest else game


def rated_games(store: Store) -> list[str]:
    games = Rating.objects.filter(person__store=store).values_list("game", flat=True)
    return sorted(games.distinct())


def ratings_in(store: Store, game: str, *, for_staff: bool) -> QuerySet[Rating]:
    """Return a game's ratings, the highest first. The public sees those of people with a public page."""
    people = regulars_of(store) if for_staff else with_public_page(store.people.all())
    ratings = Rating.objects.filter(game=game, person__in=people)
    return ratings.select_related("person").defer("history").order_by("-value", "pk")
