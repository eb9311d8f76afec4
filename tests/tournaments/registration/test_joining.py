import unicodedata

import pytest
from django.test import Client

from rulebook.presets import PRESETS
from tests.events import event, uid
from tests.tournaments.room import text_of
from tournaments.core.credentials import reentry_code
from tournaments.models import Credential, Player
from tournaments.registration.commands import joining, players
from tournaments.repair.queries.plans import namesakes_of


@pytest.fixture
def room(store):
    return store(event("mtg", "AB"))


def scan(room, phone=None, **form):
    phone = phone or Client()
    address = f"/j/{room.tournament.join_code}/"
    page = phone.get(address, follow=True)
    return phone, text_of(phone.post(address, form, follow=True) if form else page)


def test_a_name_is_all_it_takes_and_a_second_scan_is_the_same_player(room):
    phone, page = scan(room, name="  Zoë\u200b   Quill ")
    assert "Zoë Quill You're in" in page
    assert "Zoë Quill You're in" in scan(room, phone, name="Someone Else")[1]
    assert room.tournament.players.count() == 3


def test_a_join_whose_answer_was_lost_can_be_sent_again(room):
    phone, _ = scan(room)
    cookies = phone.cookies.output(attrs=[], header="", sep=";")
    for _ in range(2):
        Client(headers={"Cookie": cookies}).post(f"/j/{room.tournament.join_code}/", {"name": "Zoë"})
    assert room.tournament.players.filter(name="Zoë").get().credentials.count() == 1


def test_a_namesake_is_asked_for_a_label(room):
    scan(room, name="Alex")
    phone, page = scan(room, name="ALEX")
    assert "Alex is already in this event" in page
    assert "Alex (the tall one) You're in" in scan(room, phone, name="Alex", label="the tall one")[1]


def test_two_players_with_one_name_are_told_apart_and_dropped_apart(room):
    first, second = room.do(players.add_players, ["Adam Shaw", "Adam Shaw"])
    assert first.display_name != second.display_name
    room.do(players.set_status, first.uid, Player.Status.DROPPED)
    assert room.pair().seats.filter(player=first).count() == 0
    assert room.tournament.players.get(pk=second.pk).is_active
    room.do(players.set_status, first.uid, Player.Status.ACTIVE)
    assert room.pair().seats.filter(player__name="Adam Shaw").count() == 2


def test_removing_a_duplicate_gives_the_other_their_plain_name_back(room):
    first, _ = room.do(players.add_players, ["Adam Shaw", "Adam Shaw"])
    room.do(players.remove_player, first.uid)
    assert room.player("Adam Shaw").display_name == "Adam Shaw"


def test_an_entry_can_be_claimed_only_where_allowed_and_only_once(room):
    assert "already in this event" in scan(room, name="A", claim="")[1]
    room.set({"options.claim_entries": True})
    assert "A You're in" in scan(room, name="a", claim="")[1]
    assert "already in this event" in scan(room, name="A", claim="")[1]


MARKED = [("Nguyễn Văn Hùng", "Nguyễn Văn Hưng"), ("カトウ", "ガトウ"), ("มด", "มุด"), ("Jose", "José")]


@pytest.mark.parametrize(("entered", "other"), MARKED)
def test_a_name_that_differs_by_a_mark_is_someone_else(room, entered, other):
    room.set({"options.claim_entries": True})
    room.do(players.add_players, [entered])
    assert namesakes_of(room.tournament, [other]) == []
    assert f"{other} You're in" in scan(room, name=other, claim="")[1]
    assert not room.player(entered).credentials.exists()
    decomposed = unicodedata.normalize("NFD", entered.upper())
    assert f"{entered} You're in" in scan(room, name=decomposed, claim="")[1]


def test_no_preset_lets_a_name_claim_an_entry():
    assert [name for name, preset in PRESETS.items() if preset.config.option("claim_entries")] == []


def test_nobody_claims_an_entry_or_learns_of_one_once_joining_has_closed(room, client):
    room.set({"options.claim_entries": True})
    room.start_round()
    assert scan(room, name="A", claim="")[1] == scan(room, name="Nobody", claim="")[1]
    body = {"code": room.tournament.join_code, "name": "A", "claim": True}
    assert client.post("/api/v1/join/", body).json()["code"] == "joining_closed"
    assert not Credential.objects.exists()


@pytest.mark.parametrize(
    ("deck", "option"),
    [
        ({"decklist": "4 Xyzzy"}, "decklists_shown_to"),
        ({"commander": "Xyzzy"}, "commanders_shown_to"),
        ({"details": {"corp_identity": "Xyzzy"}}, "commanders_shown_to"),
    ],
)
def test_an_entry_that_holds_a_hidden_deck_cannot_be_claimed(room, deck, option):
    room.set({"options.claim_entries": True, f"options.{option}": "opponents"})
    room.tournament.players.filter(name="A").update(**deck)
    assert "ask staff for your link" in scan(room, name="A", claim="")[1]
    room.set({f"options.{option}": "everyone"})
    assert "A You're in" in scan(room, name="A", claim="")[1]


def test_joining_closes_with_round_1_and_staff_can_open_it_again(room):
    room.start_round()
    assert "Joining is closed" in scan(room, name="Late")[1]
    room.do(joining.set_joining, True)
    assert "No table this round" in scan(room, name="Late")[1]


def test_the_public_link_does_not_give_the_join_code_away(room, client):
    for name in ("pairings", "standings", "me"):
        assert room.tournament.join_code not in client.get(room.public_url(name)).content.decode()


def test_a_reentry_code_works_on_a_borrowed_phone_however_it_is_typed(duels, client):
    code = reentry_code(duels.do(joining.issue_link, uid("C")))
    page = client.post("/code/", {"code": f" {code[:4].lower()}-{code[4:]} "}, follow=True)
    assert "Table 2" in text_of(page)


def test_a_new_link_revokes_the_old_phone_link_and_code(duels, client):
    token = duels.do(joining.issue_link, uid("A"))
    client.get(duels.public_url("personal-link", token))
    duels.do(joining.issue_link, uid("A"))
    assert "Get back in" in text_of(client.post(duels.public_url("drop"), follow=True))
    assert "has been replaced" in text_of(client.get(duels.public_url("personal-link", token), follow=True))
    assert client.post("/code/", {"code": reentry_code(token)}).status_code == 400
    assert duels.player("A").is_active


def test_no_secret_is_stored(duels):
    token = duels.do(joining.issue_link, uid("A"))
    stored = str([*Credential.objects.values(), *duels.tournament.changes.values()])
    assert token not in stored
    assert reentry_code(token) not in stored


def test_a_token_from_one_event_opens_no_other(duels, pods, client):
    page = client.get(pods.public_url("personal-link", duels.do(joining.issue_link, uid("A"))), follow=True)
    assert "Get back in" in text_of(page)


def test_pasted_names_are_read_as_people_type_them(room, desk):
    pasted = "\ufeff1. Ann Lee\r\n\r\n2) Bo\u00a0Ek \t\r\n- Zoe\u0308\n   \n50 Cent"
    desk.post(room.staff_url("players"), {"names": pasted})
    assert [player.name for player in room.event.players[2:]] == ["Ann Lee", "Bo Ek", "Zoë", "50 Cent"]


def test_one_overlong_name_adds_nobody_and_keeps_what_was_typed(room, desk):
    page = desk.post(room.staff_url("players"), {"names": "Ann\n" + "x" * 201})
    assert "longer than 200 characters" in text_of(page)
    assert "Ann" in text_of(page)
    assert room.tournament.players.count() == 2
