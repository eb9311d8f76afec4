"""A name proves nothing, so staff confirm a new phone."""

from tests.tournaments.regulars.phones.steps import Phone, anas, confirm
from tests.tournaments.room import signed_in, text_of
from tournaments.core.credentials import reentry_code, regular_code
from tournaments.models import PersonCredential, UnconfirmedPhone
from tournaments.registration.commands import joining, players
from tournaments.regulars.commands import merging, ticking
from tournaments.regulars.commands.people import add_person
from tournaments.regulars.queries.phones import person_with_token


def test_a_regular_whom_staff_typed_in_is_one_person_once_they_confirm(phone, ana, room, desk, shop):
    (entry,) = room.do(players.add_players, ["Ana"])
    assert "If staff entered you" in phone.scan(room)
    assert "Show this number to staff" in phone.scan(room, name="Ana", claim="")
    confirm(desk, room)
    assert "Ana You're in" in phone.scan(room)
    assert anas(room) == [entry.person_uid]
    assert shop.people.get(uid=entry.person_uid).main == ana


def test_a_typed_name_is_a_new_person_until_staff_merge_them_and_again_after_a_split(
    ana, room, night, shop, owner
):
    phone, later = Phone(), night()
    assert "Ana You're in" in phone.scan(room, name="Ana")
    newcomer = phone.person(shop)
    assert newcomer != ana
    merging.merge_people(owner, shop, newcomer.uid, ana.uid)
    assert phone.person(shop) == ana
    phone.scan(later, regular="")
    merging.split_person(owner, shop, newcomer.uid)
    assert (phone.person(shop), anas(later)) == (newcomer, [newcomer.uid])


def test_a_claim_gives_tonight_only_until_staff_confirm_it(ticked, ana, shop, desk):
    ticked.set({"options.claim_entries": True})
    phone, other = Phone(), Phone()
    page = phone.scan(ticked, name="Ana", claim="")
    number = UnconfirmedPhone.objects.get().number
    assert "Ana You're in" in page
    assert f"show staff the number {number}" in page
    assert "not known here" in other.type(regular_code(phone.token(shop)))
    assert (phone.person(shop), PersonCredential.objects.count()) == (None, 1)
    assert f"The phone that shows {number} asks" in text_of(desk.get(ticked.staff_url("console")))
    confirm(desk, ticked)
    assert phone.person(shop) == ana
    other.type(reentry_code(phone.cookies[f"player_{ticked.tournament.slug}"].value))
    assert "Ana You're in" in other.read(ticked)
    assert other.person(shop) is None


def test_where_claims_are_off_a_new_phone_has_nothing_until_staff_confirm_it(ticked, ana, shop, desk):
    phone = Phone()
    assert "That's me" not in phone.scan(ticked, name="Y")
    assert "That's me" in phone.scan(ticked, name="Ana")
    assert "Show this number to staff" in phone.scan(ticked, name="Ana", claim="")
    assert "Get back in" in phone.read(ticked)
    ticked.start_round()
    assert "Show this number to staff" in phone.scan(ticked)
    assert "That phone now remembers Ana" in confirm(desk, ticked)
    assert "My table" in phone.scan(ticked)
    assert phone.person(shop) == ana


def test_a_phone_that_is_dismissed_or_has_joined_as_someone_else_waits_no_longer(ticked, shop, desk):
    dismissed, impatient = Phone(), Phone()
    dismissed.scan(ticked, name="Ana", claim="")
    desk.post(ticked.staff_url("dismiss-phone", UnconfirmedPhone.objects.get().pk))
    assert "Show this number" not in dismissed.scan(ticked)
    impatient.scan(ticked, name="Ana", claim="")
    impatient.scan(ticked, name="Bo")
    assert "no longer waiting" in confirm(desk, ticked)
    assert impatient.person(shop).name == "Bo"


def test_only_a_few_phones_can_wait_for_one_entry(ticked):
    pages = [Phone().scan(ticked, name="Ana", claim="") for _ in range(4)]
    assert ["Several phones already ask" in page for page in pages] == [False, False, False, True]


def test_a_personal_link_gives_one_event_and_its_judge_cannot_confirm_more(ticked, ana, shop, desk):
    judge, phone = ticked.hire("judge"), Phone()
    link = joining.issue_link(judge, ticked.tournament, ticked.player("Ana").uid)
    phone.get(ticked.public_url("personal-link", link))
    assert "for this event only" in phone.read(ticked, "own-code")
    assert "Show this number" in phone.press(ticked, "ask-to-be-remembered")
    assert "Your role in this store" in confirm(signed_in(ticked.hire("scorekeeper")), ticked)
    assert phone.person(shop) is None
    confirm(desk, ticked)
    assert phone.person(shop) == ana


def test_a_program_asks_and_staff_confirm(ticked, ana, shop, client, api):
    body = {"code": ticked.tournament.join_code, "name": "Ana"}
    assert client.post("/api/v1/join/", body).json()["code"] == "name_taken"
    asked = client.post("/api/v1/join/", body | {"ask_staff": True}).json()
    me, headers = f"/api/v1/public/{asked['slug']}/me/", {"Authorization": f"Player {asked['key']}"}
    assert client.get(me, headers=headers).status_code == 401
    (waiting,) = api.get(ticked.api_url("phones/")).json()["results"]
    assert (waiting["number"], waiting["name"]) == (asked["number"], "Ana")
    api.post(ticked.api_url(f"phones/{waiting['id']}/"))
    assert client.get(me, headers=headers).json()["name"] == "Ana"
    assert person_with_token(shop, asked["regular_key"]) == ana


def test_a_regular_whom_staff_added_can_ask_on_their_first_night(owner, shop, night):
    room = night()
    room.do(ticking.add_regulars, [add_person(owner, shop, "Cy").uid])
    assert "That's me" in Phone().scan(room, name="Cy")
