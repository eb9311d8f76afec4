"""What the tests of a store's people share."""

from django.test import Client
from django.urls import reverse

from tests.tournaments.league import League, person_uid
from tournaments.core.credentials import as_regular_token, new_token
from tournaments.models import Account, PersonCredential, PersonRecord, Rating, SeasonRow, Store


def url(league, name, *args):
    return reverse(f"store:{name}", args=[league.store.pk, *args])


def api_url(league, path):
    return f"/api/v1/stores/{league.store.pk}/{path}"


def public_url(league, name):
    return reverse("person", args=[league.store.slug, person_uid(name)])


def set_store(league, **values):
    Store.objects.filter(pk=league.store.pk).update(**values)
    league.store.refresh_from_db()


def member(league, role):
    account = Account.objects.create(username=role)
    league.store.members.create(account=account, name=role, role=role)
    return account


def phone_of(person):
    token, phone = as_regular_token(new_token()), Client()
    PersonCredential.for_token(person, token).save()
    phone.cookies[f"regular_{person.store_id}"] = token
    return phone


def person_in(room, name):
    return room.tournament.store.people.get(uid=room.player(name).person_uid)


def computed(league):
    """The season's table, the records and the ratings, after a recount."""
    league.count()
    own = {"person__store": league.store}
    return (
        list(SeasonRow.objects.filter(**own).order_by("position").values_list("person", "data")),
        list(PersonRecord.objects.filter(**own).order_by("person").values()),
        list(
            Rating.objects.filter(**own).order_by("person", "game").values_list("person", "value", "history")
        ),
    )


def strangers(owner, *nights):
    """A league in which every entry is a person of its own, as after an import."""
    league = League(owner)
    return league, [league.night(night, known=False) for night in nights]
