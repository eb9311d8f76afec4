import pytest
from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from rulebook.messages import RuleError
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.accounts.commands import staffing
from tournaments.core.access import rights_of, staff_accounts
from tournaments.events.commands.deleting import bring_back_event, delete_event
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import calls
from tournaments.models import JudgeCall, Store, Tournament
from tournaments.registration.commands.joining import issue_link, player_with_token
from tournaments.stores.commands import members


def test_a_link_works_once_and_only_by_its_button(desk, shop, duels):
    path = desk.post(reverse("store:members", args=[shop.pk]), {"name": "Kim", "role": "manager"}).context[
        "path"
    ]
    kim = Client()
    assert "Join the staff" in text_of(kim.get(path))
    assert "Set a password" in text_of(kim.post(path, follow=True))
    assert kim.get(duels.staff_url("settings")).status_code == 200
    assert Client().post(path).status_code == 404
    assert "have their roles here too: Kim." in text_of(desk.get(duels.staff_url("team")))
    assert list(map(str, shop.changes.order_by("pk"))) == [
        "Invited Kim as manager.",
        "Kim joined as manager.",
    ]


def test_a_member_who_opens_another_link_leaves_it_unused(owner, shop, desk):
    path = members.invite(owner, shop, "Kim", "judge")[1]
    assert "Pass the link on to Kim." in text_of(desk.post(path, follow=True))
    assert shop.members.get().account is None


def test_two_members_cannot_share_a_name(owner, shop):
    members.invite(owner, shop, "Kim", "judge")
    with pytest.raises(RuleError, match="already"):
        members.invite(owner, shop, " kim ", "manager")


def test_a_program_accepts_a_link_and_gets_a_token(api, shop):
    path = api.post(f"/api/v1/stores/{shop.pk}/members/", {"name": "Kim", "role": "judge"}).json()["path"]
    key = APIClient().post("/api/v1/join-staff/store/", {"invitation": path.split("/")[-2]}).json()["key"]
    listed = APIClient(headers={"Authorization": f"Token {key}"}).get("/api/v1/stores/").json()["results"]
    assert [each["id"] for each in listed] == [shop.pk]


@pytest.mark.parametrize("command", [members.remove_member, members.renew_link])
def test_leaving_ends_all_that_a_member_held(owner, shop, duels, hire, command):
    member, event = hire("owner"), duels.tournament
    kim = member.account
    event.staff.create(account=kim, name="Kim", role="judge")
    calls.call_judge(duels.player("A"), event)
    calls.take_call(kim, event, JudgeCall.objects.get().pk)
    hers, owners = issue_link(kim, event, duels.player("A").uid), duels.do(issue_link, duels.player("B").uid)
    her_links = [
        members.invite(kim, shop, "Friend", "owner")[1],
        staffing.invite(kim, event, "Pal", "judge")[1],
    ]
    other_links = [
        members.invite(owner, shop, "Sam", "judge")[1],
        duels.do(staffing.invite, "Jo", "judge")[1],
    ]
    command(owner, shop, member.pk)
    assert not rights_of(kim, event)
    assert JudgeCall.objects.get().judge is None
    assert (player_with_token(event, hers), player_with_token(event, owners)) == (None, duels.player("B"))
    assert [Client().get(path).status_code for path in her_links + other_links] == [404, 404, 200, 200]


def test_a_former_managers_hand_over_file_cannot_take_the_event_away(owner, shop, duels, hire):
    member, event = hire("manager", is_organizer=True), duels.tournament
    kept = hand_over_file(member.account, event)
    set_frozen(member.account, event, True)
    members.remove_member(owner, shop, member.pk)
    theirs, _ = import_file(member.account, kept, "")
    assert theirs.store == member.account.store
    assert not {theirs.uid, theirs.slug, theirs.join_code} & {event.uid, event.slug, event.join_code}
    assert shop.tournaments.get().slug == event.slug
    assert staff_accounts([event.slug]) == {(event.slug, owner.pk)}


def test_a_deleted_event_does_not_bring_a_former_members_links_back(owner, shop, duels, hire):
    member, event = hire("judge"), duels.tournament
    token = issue_link(member.account, event, duels.player("A").uid)
    delete_event(owner, event)
    members.remove_member(owner, shop, member.pk)
    assert player_with_token(bring_back_event(owner, event.pk), token) is None


def test_a_lower_role_ends_only_the_invitations_that_it_could_not_issue(owner, shop, duels, hire, desk):
    member = hire("owner")
    links = [
        members.invite(member.account, shop, "Friend", "owner")[1],
        staffing.invite(member.account, duels.tournament, "Pal", "judge")[1],
    ]
    for role, statuses in (("manager", [404, 200]), ("judge", [404, 404])):
        members.change_role(owner, shop, member.pk, role)
        assert [Client().get(path).status_code for path in links] == statuses
    assert "Their link has ended." in text_of(desk.get(reverse("store:members", args=[shop.pk])))


def test_a_member_gets_no_store_of_their_own_while_sign_up_is_closed(owner, shop, hire, settings):
    settings.PODIUM_OPEN_SIGNUP = False
    member = hire("manager")
    browser, program = signed_in(member.account), api_for(member.account)

    def try_everything():
        browser.get(reverse("own-store"))
        browser.post(reverse("new-event"), {"name": "Page", "start_from": "mtg"})
        program.get("/api/v1/stores/")
        program.post("/api/v1/tournaments/", {"name": "API"})
        return list(Store.objects.all()), Tournament.objects.count()

    assert try_everything() == ([shop], 2)
    members.remove_member(owner, shop, member.pk)
    assert try_everything() == ([shop], 2)
    assert program.get("/api/v1/tournaments/").json()["count"] == 0


def test_staff_of_a_single_event_are_offered_no_store(duels, hire, settings):
    settings.PODIUM_OPEN_SIGNUP = False
    judge = staffing.accept(
        duels.tournament, duels.do(staffing.invite, "Jo", "judge")[1].split("/")[-2], None
    )
    pages = [signed_in(account).get(reverse("home")) for account in (judge, hire("judge").account)]
    assert [f'href="{reverse("own-store")}"' in page.text for page in pages] == [False, True]


def test_an_invitation_to_one_event_can_still_be_undone(duels):
    duels.do(staffing.invite, "Jo", "judge")
    duels.do(undo, duels.tournament.changes.last().pk)
    assert not duels.tournament.staff.exists()


def test_an_owner_who_removes_themselves_lands_on_a_page_they_may_see(shop, hire):
    member = hire("owner")
    url = reverse("store:remove-member", args=[shop.pk, member.pk])
    assert signed_in(member.account).post(url, follow=True).status_code == 200
