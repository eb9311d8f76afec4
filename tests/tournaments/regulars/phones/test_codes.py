"""A regular's code connects another phone."""

import re

from django.urls import reverse

from tests.tournaments.crawling import content
from tests.tournaments.regulars.phones.steps import Phone
from tests.tournaments.room import text_of
from tests.tournaments.traces import places_holding
from tournaments.accounts.security import throttling
from tournaments.core.credentials import regular_code
from tournaments.models import Account, Person
from tournaments.regulars.commands import codes


def test_the_code_on_one_phone_works_on_another_and_leads_back_to_joining(phone, ana, room, shop, code):
    phone.scan(room, regular="")
    shown, other = f"{code[:5]} {code[5:]}", Phone()
    assert shown in phone.read(room, "own-code")
    assert "Join as Ana" in other.type(shown.lower(), next=f"/j/{room.tournament.join_code}/")
    page = Phone().type(code, next="//example.invalid/")
    assert shown in page
    assert "Open my page in" in page
    assert phone.person(shop) == other.person(shop) == ana


def test_the_code_makes_tonights_newcomer_count_as_the_regular(ana, room, shop, code):
    phone = Phone()
    phone.scan(room, name="Anita")
    newcomers_code = regular_code(phone.token(shop))
    assert "now counts as yours" in phone.type(code)
    assert phone.person(shop) == shop.people.get(uid=room.player("Anita").person_uid).main == ana
    assert "not known here" in Phone().type(newcomers_code)


def test_the_code_merges_nobody_who_has_a_past(phone, ana, room, shop):
    other = Phone()
    other.scan(room, name="Bo")
    phone.type(regular_code(other.token(shop)))
    assert phone.person(shop).name == "Bo"
    assert not Person.objects.exclude(merged_into=None)


def test_wrong_codes_are_throttled_as_others_are(code, monkeypatch):
    monkeypatch.setattr(throttling, "MOST_PER_NETWORK", 2)
    for _ in range(2):
        Phone().type("2" * 10)
    assert "needs a name" in Phone().type(code)
    assert "do not go together" in Phone().type(code, name="Bo")
    assert "now remembers you" in Phone().type(code, name="ana")


def test_a_new_code_disconnects_the_other_phones_and_is_stored_nowhere(phone, ana, room, shop, desk, code):
    phone.scan(room, regular="")
    earlier = phone.token(shop)
    page = desk.post(reverse("store:person-code", args=[shop.pk, ana.uid]))
    link, token = re.search(r'(/r/link/(\w+)/)"', page.text).groups()
    assert phone.person(shop) is None
    assert "Get back in" in phone.read(room)
    assert "not known here" in phone.type(code)
    new = Phone()
    assert "Remember me as Ana" in text_of(new.get(link))
    assert new.person(shop) is None
    new.post(link)
    assert "Ana You're in" in new.press(room, "connect-regular")
    assert places_holding(token, regular_code(token), new.token(shop), earlier, code) == {}
    digests = [digest for pair in ana.credentials.values_list("digest", "code_digest") for digest in pair]
    assert places_holding(*digests, files=False).keys() == {"personcredential"}
    hand_over = content(desk.get(room.staff_url("hand-over")))
    assert [digest for digest in digests if digest in hand_over] == []


def test_a_code_ends_with_its_phones_when_its_issuer_leaves_the_store(ana, shop):
    manager, phone = Account.objects.create(username="mia"), Phone()
    member = shop.members.create(account=manager, name="Mia", role="manager")
    _, token = codes.issue_code(manager, shop, ana.uid)
    phone.type(regular_code(token))
    assert phone.person(shop) == ana
    member.delete()
    assert phone.person(shop) is None
    assert "has been replaced" in text_of(phone.get(reverse("regular-link", args=[token]), follow=True))
