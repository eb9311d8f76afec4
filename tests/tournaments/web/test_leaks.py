"""What is private reaches no public page, API answer, file or live update. Staff show that it is there."""

import json
import re

import pytest
from django.conf import settings
from django.test import Client

from tests.events import event, play, uid
from tests.tournaments.crawling import content, crawl
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import signed_in
from tests.tournaments.traces import places_holding
from tournaments.accounts.commands import accounts, staffing
from tournaments.accounts.commands.passwords import reset_path
from tournaments.core.credentials import digest, reentry_code
from tournaments.judging.commands import penalties, tables
from tournaments.registration.commands import joining, players

# What differs between two looks at the same thing.
_PASSING = re.compile(
    r'"csrfmiddlewaretoken" value="\w+"|X-CSRFToken[^}]*|name="key" value="[^"]*"'
    r'|data-(position|now|revision)="[^"]*"'
    r"|'(ETag|Expires|Content-Length)': '[^']*'|\"(revision|position|updated_at)\": ?[^,}]*"
)


@pytest.fixture
def room(store):
    """Round 1 is over: A beat B at table 1, and C beat D at table 2."""
    return store(play(event("mtg", "ABCD", n_rounds=3, top_cut=2, auto_export=True), "AB 2-0", "CD 2-0"))


@pytest.fixture
def outsiders(room):
    """Anyone at all, and B with their phone and their token."""
    token = room.do(joining.issue_link, uid("B"))
    player = Client(headers={"Authorization": f"Player {token}"})
    player.get(room.public_url("personal-link", token))
    return Client(), player


def seen_by(clients, room):
    for client in clients:
        client.get("/")  # Takes any message that is waiting to be shown.
    return {
        (number, address): _PASSING.sub("", content(response))
        for number, client in enumerate(clients)
        for address, response in crawl(client, room).items()
    }


def differences(before, after):
    return [place for place in before.keys() & after.keys() if before[place] != after[place]]


def test_a_draft_changes_nothing_that_outsiders_can_get(room, outsiders, desk):
    before = seen_by(outsiders, room)
    pages = [
        OpenPage(outsiders[0], room.public_url("pairings")),
        OpenPage(outsiders[1], room.public_url("me")),
    ]
    pod_uids = list(room.pair().pods.values_list("uid", flat=True))
    after = seen_by(outsiders, room)
    assert differences(before, after) == []
    assert [page.poll() for page in pages] == [None, None]
    asked_for = map(content, crawl(outsiders[1], room, round=2).values())
    everything = "".join([*after.values(), *asked_for, content(desk.get(room.staff_url("log")))])
    assert not any(table in everything for table in pod_uids)
    assert "Round 2</h1>" not in everything
    assert pod_uids[0] in content(desk.get(room.staff_url("hand-over")))
    assert places_holding(pod_uids[0]).keys().isdisjoint({"pods.txt", "round-2.txt"})


@pytest.mark.parametrize(("audience", "shows"), [("everyone", True), ("staff", False)])
def test_with_standings_hidden_outsiders_cannot_tell_who_won_another_table(room, outsiders, audience, shows):
    room.set({"options.standings_shown_to": audience})
    page = OpenPage(outsiders[1], room.public_url("me"))
    before = seen_by(outsiders, room)
    room.enter(2, "0-2", reason="Misread slip")
    assert bool(differences(before, seen_by(outsiders, room))) == shows
    assert page.poll() is None


def test_notes_tags_and_hidden_decks_reach_staff_alone(room, outsiders, desk):
    room.set({"options.commanders_shown_to": "staff", "options.decklists_shown_to": "staff"})
    page = OpenPage(outsiders[1], room.public_url("me"))
    room.do(players.edit_player, uid("A"), commander="secret-1", decklist="secret-2", tags=["secret-3"])
    room.start_round()
    room.do(penalties.give_penalty, uid("A"), "warning", "secret-4", "secret-5")
    room.do(tables.add_time, 2, 1, 3, reason="secret-6")
    room.enter(1, "2-1", round_number=1, reason="secret-7")

    def secrets_in(*texts):
        return "".join(sorted(set(re.findall(r"secret-(\d)", "".join(texts)))))

    assert secrets_in(*map(content, crawl(desk, room, staff=True).values())) == "1234567"
    assert secrets_in(*seen_by(outsiders, room).values(), json.dumps(page.poll())) == ""


def test_no_credential_is_stored_logged_or_shown_again(room, owner, caplog):
    caplog.set_level("DEBUG")
    owner.is_superuser = True
    owner.set_password("right horse battery")
    owner.save()
    link, api_token = room.do(joining.issue_link, uid("A")), accounts.create_api_token(owner)
    staff_link = room.do(staffing.invite, "Judy", "judge")[1].split("/")[-2]
    invitation, reset = (
        path.split("/")[-2] for path in (accounts.invite_organizer(owner), reset_path("owner"))
    )
    visitor = Client()
    visitor.get(reset_path("owner"))
    visitor.post(
        f"/sign-in/?next=/staff/{staff_link}/",
        {"username": "owner", "password": "wrong horse battery", "next": f"/staff/{staff_link}/"},
    )
    visitor.post("/code/", {"code": reentry_code(link)})
    key = visitor.cookies[f"player_{room.tournament.slug}"].value  # It has taken the link's place.
    Client(enforce_csrf_checks=True).post(room.public_url("personal-link", link))
    visitor.get(room.public_url("personal-link", link) + "cut-off/")
    desk = signed_in(owner)
    session = desk.cookies[settings.SESSION_COOKIE_NAME].value
    secrets = (
        *(link, key, reentry_code(link), api_token),
        *(staff_link, invitation, reset, session, "horse battery"),
    )
    assert places_holding(
        *(digest(s) for s in (key, api_token, staff_link, invitation)), files=False
    ).keys() == {*("credential", "apitoken", "staffmember", "invitation")}
    assert places_holding(*secrets) == {}
    shown = "".join(map(content, crawl(desk, room, staff=True).values())) + caplog.text
    assert "answered 403" in caplog.text
    assert [secret for secret in secrets if secret in shown] == []
    assert room.tournament.join_code in shown
    assert room.tournament.join_code not in "".join(seen_by([Client(), visitor], room).values())
