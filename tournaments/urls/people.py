"""A store's regulars."""

from django.urls import URLPattern, URLResolver, path

from tournaments.privacy.views import erase_person
from tournaments.regulars.views import matches, people, person

# Under a store's id.
staff: list[URLPattern | URLResolver] = [
    path("people/", people.people_list, name="people"),
    path("people/matches/", matches.matches, name="matches"),
    path("people/ratings/", people.ratings, name="ratings"),
    path("people/<slug:person_uid>/", person.for_staff, name="person"),
    path("people/<slug:person_uid>/merges/", people.merges, name="person-merges"),
    path("people/<slug:person_uid>/merge/", people.merge, name="merge-person"),
    path("people/<slug:person_uid>/split/", people.split, name="split-person"),
    path("people/<slug:person_uid>/erase/", erase_person, name="erase-person"),
]
outside: list[URLPattern | URLResolver] = [
    path("s/<slug:store_slug>/ratings/", people.ratings, name="ratings"),
    path("s/<slug:store_slug>/people/<slug:person_uid>/", person.by_slug, name="person"),
    path("s/<slug:store_slug>/people/<slug:person_uid>/privacy/", person.own_privacy, name="own-privacy"),
]
