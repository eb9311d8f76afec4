"""Whose page the public may see, and so where a name may link. Pages and the API ask here."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from tournaments.core.visibility import standings_shown
from tournaments.models import Person, Placement, Store
from tournaments.regulars.queries.lookups import with_merged


def public_placements() -> QuerySet[Placement]:
    event = "results__tournament"
    listed = Placement.objects.filter(results__tournament__listed=True, results__tournament__deleted_at=None)
    return listed.filter(standings_shown(event))


def with_public_page(people: QuerySet[Person]) -> QuerySet[Person]:
    """Keep those who have a page if their store is public: not private, and in an event that it lists."""
    own = public_placements().filter(person=OuterRef("pk"))
    merged = public_placements().filter(person__merged_into=OuterRef("pk"))
    asked_for_privacy = Person.objects.filter(merged_into=OuterRef("pk"), private=True)
    shown = people.filter(merged_into=None, erased=False, private=False)
    return shown.filter(~Exists(asked_for_privacy), Exists(own) | Exists(merged))


def has_public_page(store: Store, person: Person) -> bool:
    return store.public and with_public_page(Person.objects.filter(pk=person.pk)).exists()


def is_private(person: Person) -> bool:
    """Return whether the person, or anyone merged with them, is private."""
    return with_merged(person).filter(private=True).exists()


def page_urls(store: Store, people: Iterable[Person], *, for_staff: bool) -> dict[int, str]:
    """Return where these people's names may link, by id, in one query at most. Some may link nowhere."""
    if for_staff:
        return {p.pk: reverse("store:person", args=[store.pk, p.uid]) for p in people if not p.erased}
    if not store.public:
        return {}
    shown = with_public_page(Person.objects.filter(pk__in=[person.pk for person in people]))
    return {pk: reverse("person", args=[store.slug, uid]) for pk, uid in shown.values_list("pk", "uid")}
