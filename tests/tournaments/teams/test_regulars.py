"""The store knows a team's members as people, and never the team."""

import pytest

from tests.tournaments.room import text_of
from tests.tournaments.teams.room import TeamRoom
from tournaments.models import Person
from tournaments.regulars.commands.codes import issue_code
from tournaments.regulars.commands.confirming import confirm_phone
from tournaments.regulars.commands.entries import make_someone_else
from tournaments.regulars.commands.ticking import add_regulars
from tournaments.regulars.queries.arrivals import Regulars
from tournaments.stores.commands.repeating import repeat_event
from tournaments.teams.commands.members import edit_member, form_teams


@pytest.fixture
def phones(giants):
    """Ann and Bo joined last week's event on these, as the Owls."""
    return giants.join("Ann", team_name="Owls"), giants.join("Bo", team_code=giants.code("Owls"))


@pytest.fixture
def tonight(giants, phones, owner):
    return TeamRoom(owner, giants.do(repeat_event))


def test_regulars_join_with_one_tap_and_are_the_same_people(giants, phones, tonight):
    ann, bo = phones
    tonight.join("", phone=ann, regular="")
    tonight.join("", f"/j/{tonight.tournament.join_code}/?team={tonight.code('Ann')}", bo, regular="")
    assert tonight.teams == {"Ann / Bo": ["Ann", "Bo"]}
    assert [tonight.member(name).person_uid for name in ("Ann", "Bo")] == [
        giants.member(name).person_uid for name in ("Ann", "Bo")
    ]
    assert sorted(Person.objects.values_list("name", flat=True)) == ["Ann", "Bo"]


def test_last_week_s_members_are_ticked_one_by_one_and_their_phones_find_them(phones, tonight):
    last_time = Regulars(tonight.tournament).last_time
    assert [regular.name for regular in last_time] == ["Ann", "Bo"]
    for _ in range(2):
        tonight.do(add_regulars, [regular.uid for regular in last_time])
    tonight.do(form_teams)
    assert not Regulars(tonight.tournament).anyone_missing
    phones[1].post(tonight.public_url("connect-regular"))
    assert tonight.whose(phones[1]) == ("Ann / Bo", "Bo")


def test_staff_confirm_a_regular_s_phone_for_a_pasted_member(giants, phones, tonight, desk):
    tonight.set({"options.claim_entries": False})
    tonight.add("Bats", "Ann", "Cy")
    tonight.join("Ann", phone=phones[0], claim="")
    assert "asks to be Ann's" in text_of(desk.get(tonight.staff_url("player", tonight.member("Ann").uid)))
    tonight.do(confirm_phone, tonight.tournament.unconfirmed_phones.get().pk)
    assert tonight.whose(phones[0]) == ("Bats", "Ann")
    assert Person.objects.filter(name="Ann", merged_into=None).count() == 1


def test_a_regular_with_the_team_s_code_takes_the_seat_listed_for_them(giants, phones, tonight):
    tonight.add("Bats", "Ann", "Cy")
    tonight.join("", f"/j/{tonight.tournament.join_code}/?team={tonight.code('Bats')}", phones[0], regular="")
    assert tonight.whose(phones[0]) == ("Bats", "Ann")
    assert tonight.member("Ann").person_uid == giants.member("Ann").person_uid


def test_a_new_regular_s_code_disconnects_that_member_only(giants, phones, owner):
    issue_code(owner, giants.tournament.store, giants.member("Ann").person_uid)
    assert [giants.whose(phone) for phone in phones] == [None, ("Owls", "Bo")]


def test_correcting_a_newcomer_corrects_their_person_and_a_member_can_be_made_someone_else(giants, phones):
    ann = giants.member("Ann")
    giants.do(edit_member, ann.uid, name="Anne")
    assert Person.objects.get(uid=ann.person_uid).name == "Anne"
    assert giants.do(make_someone_else, ann.uid, "Eve").person_uid != ann.person_uid
    assert giants.teams == {"Owls": ["Eve", "Bo"]}


def test_a_list_of_people_with_contact_details_enters_each_with_no_team_and_their_deck(giants, api):
    text = "Name,Email,Decklist\nAnn Lee,ann@example.org,60 Island\nBo Park,bo@example.org,"
    api.post(giants.api_url("player-list/"), {"text": text}, format="json")
    assert giants.teams == {"Ann Lee": ["Ann Lee"], "Bo Park": ["Bo Park"]}
    ann = giants.member("Ann Lee")
    assert (Person.objects.get(uid=ann.person_uid).email, ann.decklist) == ("ann@example.org", "60 Island")
