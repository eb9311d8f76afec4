"""Inviting scorekeepers and judges, and ending their access."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.accounts.commands import staffing
from tournaments.core.access import require_organizer
from tournaments.core.credentials import digest
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.judging.commands import calls
from tournaments.models import Account, JudgeCall
from tournaments.registration.commands import joining


def joined(path, client=None):
    client = client or Client()
    client.post(path)
    return client


def has_access(room, client):
    return client.get(room.staff_url("desk")).status_code == 200


def test_one_tap_on_the_link_makes_an_account_and_opens_the_desk(duels, desk):
    path = desk.post(duels.staff_url("team"), {"name": "Zoë K", "role": "judge"}).context["path"]
    phone = Client()
    assert "Zoë K Judge" in text_of(phone.get(path))
    assert not has_access(duels, phone)
    assert phone.post(path).url == duels.staff_url("desk")
    assert has_access(duels, phone)
    assert phone.post(duels.staff_url("pair")).status_code == 403
    assert "Joined as zoë-k" in text_of(desk.get(duels.staff_url("team")))


def test_a_link_works_once(duels):
    _, path = duels.do(staffing.invite, "J", "judge")
    joined(path)
    latecomer = Client()
    assert latecomer.post(path).status_code == 404
    assert not has_access(duels, latecomer)


def test_someone_signed_in_joins_with_their_account(duels, stranger):
    _, path = duels.do(staffing.invite, "S", "scorekeeper")
    assert has_access(duels, joined(path, signed_in(stranger)))
    assert duels.tournament.staff.get().account == stranger


def test_the_owner_trying_a_link_does_not_use_it_up(duels, desk):
    _, path = duels.do(staffing.invite, "J", "judge")
    assert "Pass the link on to J" in text_of(desk.post(path, follow=True))
    assert has_access(duels, joined(path))


def test_a_name_that_is_someones_username_does_not_open_their_account(duels, owner):
    joined(duels.do(staffing.invite, "Owner", "judge")[1])
    joined(duels.do(staffing.invite, "🃏", "judge")[1])
    assert set(Account.objects.values_list("username", flat=True)) == {"owner", "owner-2", "staff"}


def test_two_members_cannot_share_a_name(duels):
    duels.do(staffing.invite, "Jo", "judge")
    with pytest.raises(ConflictError, match="on the staff already"):
        duels.do(staffing.invite, " jo ", "judge")


def test_removal_ends_access_at_once_and_frees_their_call(duels, desk):
    member, path = duels.do(staffing.invite, "J", "judge")
    phone = joined(path)
    account = duels.tournament.staff.get().account
    api = api_for(account)
    calls.call_judge(duels.player("A"), duels.tournament)
    calls.take_call(account, duels.tournament, JudgeCall.objects.get().pk)
    desk.post(duels.staff_url("remove-member", member.pk))
    assert not has_access(duels, phone)
    assert api.get(duels.api_url()).status_code == 404
    assert JudgeCall.objects.get().judge is None


def test_a_new_link_replaces_the_old_link_and_the_old_phone(duels):
    member, unused = duels.do(staffing.invite, "J", "judge")
    lost_phone = joined(duels.do(staffing.renew_link, member.pk)[1])
    assert Client().get(unused).status_code == 404
    new_phone = joined(duels.do(staffing.renew_link, member.pk)[1])
    assert (has_access(duels, lost_phone), has_access(duels, new_phone)) == (False, True)


def test_a_removed_invitation_is_dead_and_the_history_never_held_it(duels):
    member, path = duels.do(staffing.invite, "J", "judge")
    duels.do(staffing.remove_member, member.pk)
    assert Client().post(path).status_code == 404
    history = json.dumps(list(duels.tournament.changes.values_list("rows", "message")))
    token = path.split("/")[-2]
    assert "staffmember" in history
    assert token not in history
    assert digest(token) not in history


def test_a_change_of_role_holds_from_the_next_request(duels, desk):
    browser = signed_in(duels.hire("judge"))
    desk.post(duels.staff_url("change-role", duels.tournament.staff.get().pk), {"role": "scorekeeper"})
    assert browser.get(duels.staff_url("files")).status_code == 200


def test_only_the_owner_manages_staff_and_nobody_is_invited_as_owner(duels, api):
    scorekeeper = duels.hire("scorekeeper")
    assert signed_in(scorekeeper).get(duels.staff_url("team")).status_code == 403
    with pytest.raises(ForbiddenError):
        staffing.invite(scorekeeper, duels.tournament, "J", "judge")
    assert api.post(duels.api_url("staff/"), {"name": "O", "role": "owner"}).status_code == 400


def test_the_api_invites_promotes_and_removes(duels, api):
    member = api.post(duels.api_url("staff/"), {"name": "J", "role": "judge"}).json()
    address = duels.api_url(f"staff/{member['id']}/")
    phone = joined(api.post(f"{address}link/").json()["path"])
    api.patch(address, {"role": "scorekeeper"})
    assert [row["role"] for row in api.get(duels.api_url("staff/")).json()["results"]] == ["scorekeeper"]
    assert has_access(duels, phone)
    api.delete(address)
    assert not has_access(duels, phone)


def test_an_account_made_by_a_staff_link_is_an_organizers_only_where_sign_up_is_open(duels, settings):
    joined(duels.do(staffing.invite, "Jo", "judge")[1])
    account = Account.objects.get(username="jo")
    with pytest.raises(ForbiddenError):
        require_organizer(account)
    settings.PODIUM_OPEN_SIGNUP = True
    require_organizer(account)


def test_a_judge_can_set_a_password_later(duels):
    phone = joined(duels.do(staffing.invite, "Jo", "judge")[1])
    phone.post("/account/", {"new_password1": "seven hills of Rome", "new_password2": "seven hills of Rome"})
    laptop = Client()
    laptop.post("/sign-in/", {"username": "jo", "password": "seven hills of Rome"})
    assert has_access(duels, laptop)
    assert "old_password" in phone.get("/account/").context["form"].fields


def test_the_staff_page_makes_as_many_queries_for_five_members_as_for_one(pods, desk):
    def hire_judge_who_links(names):
        judge = pods.hire("judge")
        for name in names:
            joining.issue_link(judge, pods.tournament, pods.player(name).uid)

    url = pods.staff_url("team")
    hire_judge_who_links("BA")
    with CaptureQueriesContext(connection) as with_one:
        desk.get(url)
    expected = len(with_one)
    for names in ("C", "D", "E", ""):
        hire_judge_who_links(names)
    with CaptureQueriesContext(connection) as with_five:
        members = desk.get(url).context["members"]
    assert len(with_five) == expected
    assert sorted(linked for _, linked in members) == ["", "A, B", "C", "D", "E"]
