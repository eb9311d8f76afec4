"""What a regular's phone and the desk do in these tests."""

from django.test import Client

from tests.tournaments.room import text_of
from tournaments.models import UnconfirmedPhone
from tournaments.regulars.queries.phones import person_with_token


class Phone(Client):
    def scan(self, room, **form):
        address = f"/j/{room.tournament.join_code}/"
        page = self.get(address, follow=True)
        return text_of(self.post(address, form, follow=True) if form else page)

    def type(self, code, **more):
        return text_of(self.post("/code/", {"code": code, **more}, follow=True))

    def press(self, room, route):
        return text_of(self.post(room.public_url(route), follow=True))

    def read(self, room, route="me"):
        return text_of(self.get(room.public_url(route), follow=True))

    def token(self, shop):
        cookie = self.cookies.get(f"regular_{shop.pk}")
        return cookie.value if cookie else ""

    def person(self, shop):
        return person_with_token(shop, self.token(shop))


def anas(room):
    return list(
        room.tournament.players.filter(name="Ana").order_by("pk").values_list("person_uid", flat=True)
    )


def confirm(desk, room):
    return text_of(desk.post(room.staff_url("confirm-phone", UnconfirmedPhone.objects.get().pk), follow=True))
