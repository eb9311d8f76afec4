"""People form teams on their own phones."""

import html
import re

from django.test import Client
from rest_framework.test import APIClient

from tests.tournaments.room import text_of
from tournaments.core.credentials import reentry_code
from tournaments.models import Player
from tournaments.registration.commands.cards import issue_cards
from tournaments.registration.commands.joining import participant_with_token, set_joining


def team_link(response):
    return html.unescape(re.search(r'id="team-link" href="([^"]+)"', response.text)[1])


def test_one_starts_a_team_and_another_joins_it_with_the_code_on_their_page(giants):
    ann = giants.join("Ann", team_name="Owls")
    code = re.search(r'id="team-code">([^<]+)', ann.response.text)[1]
    bo = giants.join("Bo", team_code=code.lower())
    assert giants.teams == {"Owls": ["Ann", "Bo"]}
    assert (giants.whose(ann), giants.whose(bo)) == (("Owls", "Ann"), ("Owls", "Bo"))
    assert 'id="team-code"' not in bo.response.text
    assert "Owls has no free seat." in text_of(giants.join("Cy", team_code=code).response)


def test_a_team_s_link_needs_only_a_name_and_a_team_with_none_takes_its_members(giants):
    link = team_link(giants.join("Ann").response)
    assert "You are joining the team Ann." in text_of(Client().get(link))
    giants.join("Bo", link)
    assert giants.teams == {"Ann / Bo": ["Ann", "Bo"]}


def test_a_wrong_code_or_a_taken_name_enters_nobody_and_keeps_what_was_typed(pairs):
    wrong = pairs.join("Ed", team_code="AAA AAA").response
    assert "No team here has that code." in text_of(wrong)
    assert 'value="Ed"' in wrong.text
    assert "There is a team called owls already." in text_of(pairs.join("Ed", team_name="owls").response)
    assert len(pairs.teams) == 2


def test_someone_who_joined_alone_moves_to_a_team_by_its_link(giants):
    link, bo = team_link(giants.join("Ann", team_name="Owls").response), giants.join("Bo")
    assert "You have no team yet" in text_of(bo.response)
    offer = bo.get(link, follow=True)
    bo.post(giants.public_url("my-team"), {"code": offer.context["code_form"]["code"].value()})
    assert giants.teams == {"Owls": ["Ann", "Bo"]}
    assert giants.whose(bo) == ("Owls", "Bo")
    giants.undo_last()
    assert giants.whose(bo) == ("Bo", "Bo")


def test_members_name_their_team_choose_seats_and_leave_until_it_plays(pairs):
    di = pairs.phone("Di Roth")
    di.post(pairs.public_url("take-seat"), {"seat": 1})
    assert pairs.teams["Di Roth / Cy Diaz"] == ["Di Roth", "Cy Diaz"]
    di.post(pairs.public_url("my-team"), {"name": "Bats"})
    di.post(pairs.public_url("leave-team"))
    assert (pairs.teams["Bats"], pairs.teams["Di Roth"]) == (["Cy Diaz"], ["Di Roth"])
    pairs.start_round()
    assert "keep their seats" in text_of(di.post(pairs.public_url("take-seat"), {"seat": 2}, follow=True))


def test_a_listed_member_connects_by_the_team_s_code_but_takes_no_seat_that_has_a_phone(pairs):
    pairs.set({"options.claim_entries": False})
    assert "Bo Park (Owls) is already in this event." in text_of(pairs.join("Bo Park", claim="").response)
    assert pairs.whose(pairs.join("bo park", team_code=pairs.code("Owls"))) == ("Owls", "Bo Park")
    assert pairs.whose(pairs.join("Bo Park", team_code=pairs.code("Owls"))) is None


def test_once_joining_has_closed_a_team_s_link_still_connects_its_listed_members(trios):
    link = team_link(trios.phone("Ann Lee").get(trios.public_url("me")))
    assert 'name="name"' in Client().get(link).text
    assert trios.whose(trios.join("Bo Park", link)) == ("Owls", "Bo Park")
    assert "Joining is closed." in text_of(trios.join("Gus", link).response)


def test_each_listed_member_can_say_that_it_is_them_until_the_team_hides_a_deck(pairs):
    pairs.set({"options.claim_entries": True, "options.decklists_shown_to": "staff"})
    for name in ("Ann Lee", "Bo Park"):
        assert pairs.whose(pairs.join(name, claim="")) == ("Owls", name)
    pairs.phone("Cy Diaz").post(pairs.public_url("deck"), {"decklist": "60 Island"})
    assert pairs.whose(pairs.join("Di Roth", claim="")) is None


def test_the_cap_counts_teams_and_a_teammate_takes_no_place(giants):
    giants.set({"options.player_cap": 2})
    giants.join("Ann", team_name="Owls")
    bo = giants.join("Bo")
    giants.join("Cy", team_name="Bats")
    giants.join("Di", team_code=giants.code("Bats"))
    assert giants.player("Bats").status == Player.Status.WAITLISTED
    bo.post(giants.public_url("my-team"), {"code": giants.code("Owls")})
    assert giants.player("Bats").is_active


def test_a_waiting_team_keeps_its_place_until_its_last_member_withdraws(pairs):
    pairs.set({"options.check_in": True})
    pairs.phone("Cy Diaz").post(pairs.public_url("withdraw"))
    assert pairs.teams["Di Roth"] == ["Di Roth"]
    pairs.phone("Di Roth").post(pairs.public_url("withdraw"))
    assert list(pairs.teams) == ["Owls"]


def test_a_member_s_drop_is_the_team_s_and_their_page_says_so(trios):
    bo = trios.phone("Bo Park")
    assert "This drops your whole team" in text_of(bo.get(trios.public_url("me")))
    bo.post(trios.public_url("drop"))
    assert trios.player("Owls").status == Player.Status.DROPPED
    assert trios.tournament.changes.latest("pk").actor == "Bo Park (Owls)"


def test_a_new_link_or_a_re_entry_ends_only_that_member_s_phones(trios):
    ann, first, second = trios.phone("Ann Lee"), trios.phone("Bo Park"), Client()
    key = trios.key("Bo Park")
    trios.do(set_joining, False)
    second.post("/code/", {"code": reentry_code(key)})
    assert [trios.whose(each) for each in (ann, first, second)] == [
        ("Owls", "Ann Lee"),
        None,
        ("Owls", "Bo Park"),
    ]


def test_each_member_without_a_phone_gets_a_card(pairs):
    ann = pairs.phone("Ann Lee")
    pairs.add("Bats")
    cards = pairs.do(issue_cards, everyone=False)
    holders = [participant_with_token(pairs.tournament, token).name for _, token in cards]
    assert holders == ["Bats", "Cy Diaz", "Di Roth", "Bo Park"]
    assert pairs.whose(ann) == ("Owls", "Ann Lee")


def test_a_program_joins_forms_a_team_and_hands_in_a_deck(giants):
    def join(**body):
        joined = APIClient().post("/api/v1/join/", {"code": giants.tournament.join_code, **body}).json()
        return APIClient(headers={"Authorization": f"Player {joined['key']}"}), joined

    me = f"/api/v1/public/{giants.tournament.slug}/me/"
    (ann, _), (bo, joined) = join(name="Ann", team_name="Owls"), join(name="Bo")
    bo.put(f"{me}team/", {"code": ann.get(me).json()["team_code"]})
    bo.put(f"{me}team/seat/", {"seat": 1})
    seen = bo.put(f"{me}deck/", {"decklist": "60 Island"}).json()
    assert (seen["name"], seen["member"]) == ("Owls", joined["member"])
    assert [(each["name"], each["decklist"]) for each in seen["members"]] == [
        ("Bo", "60 Island"),
        ("Ann", ""),
    ]
    assert bo.delete(f"{me}team/").json()["name"] == "Bo"
