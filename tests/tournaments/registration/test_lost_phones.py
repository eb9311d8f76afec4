"""Getting back in with a re-entry code, and the links that end with whoever issued them."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from tests.events import event, uid
from tests.tournaments.room import Room, text_of
from tournaments.accounts.commands import staffing
from tournaments.accounts.security.throttling import Caller
from tournaments.core.credentials import new_token, reentry_code
from tournaments.core.errors import ConflictError
from tournaments.files.commands import hand_over
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.undo import undo
from tournaments.models import Credential
from tournaments.registration.commands import joining
from tournaments.registration.commands.cards import issue_cards

ANYONE = Caller("", "")


def works(room, token):
    return joining.player_with_token(room.tournament, token) is not None


def types(code):
    phone = Client()
    return phone, text_of(phone.post("/code/", {"code": code}, follow=True))


def test_joining_shows_the_code_without_a_further_tap(store, client):
    room = store(event("mtg", "AB"))
    page = client.post(f"/j/{room.tournament.join_code}/", {"name": "Zoë"}, follow=True)
    in_sight = page.content.decode().partition("<details")[0]
    assert "Zoë You're in" in types(re.search(r'class="code">(\w{4} \w{4})<', in_sight)[1])[1]


def test_someone_who_joins_in_mid_event_is_told_their_code(duels, client):
    duels.do(joining.set_joining, True)
    page = text_of(client.post(f"/j/{duels.tournament.join_code}/", {"name": "Zoë"}, follow=True))
    assert "Zoë" in types(re.search(r"Your re-entry code is (\w{4} \w{4})\.", page)[1])[1]


def test_the_code_disconnects_the_lost_phone_says_so_and_can_be_typed_again(duels):
    lost, neighbour = (duels.do(joining.issue_link, uid(name)) for name in "AB")
    borrowed, page = types(reentry_code(lost))
    assert "Any other phone of yours is now disconnected" in page
    assert (works(duels, lost), works(duels, neighbour)) == (False, True)
    assert "Table 1" in types(reentry_code(lost))[1]
    assert "Get back in" in text_of(borrowed.get(duels.public_url("me")))
    assert duels.player("A").credentials.count() == 2


@pytest.mark.parametrize("disconnect", [False, True])
def test_the_api_ends_earlier_keys_when_asked_and_says_whether_it_did(duels, client, disconnect):
    lost = duels.do(joining.issue_link, uid("A"))
    answer = client.post(
        "/api/v1/reenter/", {"code": reentry_code(lost), "disconnect_others": disconnect}
    ).json()
    assert answer["others_disconnected"] is disconnect
    assert (works(duels, answer["key"]), works(duels, lost)) == (True, not disconnect)


def test_following_an_event_that_moved_keeps_the_phone_for_its_return(duels, owner):
    token = duels.do(joining.issue_link, uid("A"))
    duels.do(hand_over.set_frozen, True)
    moved = Room(owner, import_file(owner, duels.do(hand_over.hand_over_file), "")[0])
    assert "Your earlier phone stays connected" in types(reentry_code(token))[1]
    assert works(moved, token)
    assert "now disconnected" in types(reentry_code(token))[1]
    assert not works(moved, token)


@pytest.mark.parametrize("dismiss", [staffing.remove_member, staffing.renew_link])
def test_a_judges_links_end_with_their_access_and_the_owner_is_told_first(duels, desk, dismiss):
    judge, other = duels.hire("judge"), duels.hire("judge")
    link = joining.issue_link(judge, duels.tournament, uid("A"))
    further = joining.reenter(ANYONE, reentry_code(link))[1]
    replaced = joining.replace_phone(
        ANYONE, reentry_code(joining.issue_link(judge, duels.tournament, uid("B")))
    ).token
    spared = [joining.issue_link(other, duels.tournament, uid("C")), duels.do(joining.issue_link, uid("D"))]
    assert "will need new ones: A, B." in text_of(desk.get(duels.staff_url("team")))
    duels.do(dismiss, judge.posts.get().pk)
    assert not any(works(duels, token) for token in (link, further, replaced))
    assert "not known here" in types(reentry_code(link))[1]
    assert all(works(duels, token) for token in spared)
    assert str(duels.tournament.changes.latest("pk")).endswith("issued: A, B.")


def test_undoing_a_judges_joining_ends_their_links(duels):
    invitation = duels.do(staffing.invite, "Kim", "judge")[1].split("/")[-2]
    judge = staffing.accept(duels.tournament, invitation, None)
    joined = duels.tournament.changes.latest("pk")
    link = joining.issue_link(judge, duels.tournament, uid("A"))
    duels.do(undo, joined.pk)
    assert not works(duels, link)


def test_printed_cards_end_too_and_leave_no_entry_to_claim(store):
    room = store(event("mtg", "AB"))
    room.set({"options.claim_entries": True})
    scorekeeper, own = room.hire("scorekeeper"), new_token()
    joining.join(room.tournament, own, "Zoë")
    cards = issue_cards(scorekeeper, room.tournament, everyone=False)
    room.do(staffing.remove_member, scorekeeper.posts.get().pk)
    assert [works(room, token) for _, token in cards] == [False, False]
    assert works(room, own)
    with pytest.raises(joining.NameTakenError):
        joining.join(room.tournament, new_token(), "A", claim=True)


def test_an_upgrade_finds_who_issued_the_links_that_are_already_out(duels):
    judge = duels.hire("judge")
    for name in "AB":
        joining.issue_link(judge, duels.tournament, uid(name))
    duels.do(joining.issue_link, uid("B"))
    Credential.objects.update(issuer=None)
    import_module("tournaments.migrations.0003_link_issuers_and_standings").name_issuers(apps, None)
    assert [player.name for player in staffing.linked_by(judge.posts.get())] == ["A"]


def test_staff_are_told_apart_by_marks_and_not_by_case(duels):
    for name in ("Hùng", "Hưng"):
        duels.do(staffing.invite, name, "judge")
    with pytest.raises(ConflictError, match="already"):
        duels.do(staffing.invite, "HÙNG", "judge")
