from django.urls import URLPattern, path

from tournaments.privacy.api import ErasePerson
from tournaments.regulars.api import matches, people, profiles

_STORE = "stores/<int:store_id>"
_PERSON = "people/<slug:person_uid>"


def _readings(store: str, prefix: str, *, for_staff: bool) -> list[URLPattern]:
    """What members and the public both read, each under their own address."""
    routes: list[tuple[str, type[profiles.StoreReading], str]] = [
        (f"{_PERSON}/summary/", profiles.Summary, "person-summary"),
        (f"{_PERSON}/events/", profiles.PlayedEvents, "person-events"),
        (f"{_PERSON}/opponents/", profiles.HeadToHead, "person-opponents"),
        ("ratings/", profiles.Ratings, "ratings"),
    ]
    return [
        path(f"{store}/{route}", view.as_view(for_staff=for_staff), name=prefix + name)
        for route, view, name in routes
    ]


urlpatterns: list[URLPattern] = [
    path(f"{_STORE}/people/", people.People.as_view(), name="people"),
    path(f"{_STORE}/{_PERSON}/", people.OnePerson.as_view(), name="person"),
    path(f"{_STORE}/{_PERSON}/merged/", people.Merged.as_view(), name="merged-people"),
    path(f"{_STORE}/{_PERSON}/split/", people.Split.as_view(), name="split-person"),
    path(f"{_STORE}/{_PERSON}/erase/", ErasePerson.as_view(), name="erase-person"),
    path(f"{_STORE}/matches/", matches.Matches.as_view(), name="matches"),
    path(f"{_STORE}/matches/different/", matches.DifferentPeople.as_view(), name="different-people"),
    path(
        "tournaments/<int:event_id>/players/<slug:uid>/person/",
        matches.EntryPerson.as_view(),
        name="entry-person",
    ),
    path("regular/me/", profiles.OwnPerson.as_view(), name="own-person"),
    *_readings(_STORE, "", for_staff=True),
    *_readings("public/stores/<slug:store_slug>", "public-", for_staff=False),
]
