"""Anonymising and erasing reach a member's name and deck wherever they are stored."""

import pytest

from tests.tournaments.room import text_of
from tests.tournaments.teams.room import TeamRoom
from tests.tournaments.traces import places_holding
from tournaments.events.commands.events import finish_event
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.judging.commands.penalties import give_penalty
from tournaments.models import Person, Placement
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.commands.erasing import erase_event
from tournaments.privacy.commands.erasing_people import erase_person
from tournaments.privacy.queries.people import former_entries
from tournaments.seasons import computing
from tournaments.teams.commands import members

HERS = ("Zenobia", "Quill", "Misspelt", "Thoughtseize", "Looked nervous")


@pytest.fixture
def night(giants):
    """Zenobia Quill joined alone under a typo, and has been through two teams that were named after her."""
    giants.set({"n_rounds": 1, "top_cut": 0})
    giants.phone_of_hers = giants.join("Zenobia Misspelt")
    giants.uid = giants.member("Zenobia Misspelt").uid
    giants.join("Ann Lee", team_code=giants.code("Zenobia Misspelt"))
    giants.do(take_snapshot_now)
    giants.do(members.edit_member, giants.uid, name="Zenobia Quill")
    giants.join("Bo Park")
    giants.do(members.move_member, giants.uid, giants.player("Bo Park").uid)
    giants.phone_of_hers.post(giants.public_url("deck"), {"decklist": "4 Thoughtseize"})
    giants.do(members.edit_member, giants.member("Bo Park").uid, decklist="60 Island")
    giants.start_round()
    giants.phone_of_hers.post(giants.public_url("call-judge"))
    giants.do(give_penalty, giants.uid, "warning", "Slow play", "Looked nervous")
    giants.do(give_penalty, giants.member("Bo Park").uid, "warning", "Tardiness", "Parking")
    giants.finish_round()
    giants.do(finish_event)
    computing.refresh(giants.tournament.store_id)
    assert {"teammember", "player", "change", "snapshot", "person"} <= places_holding(
        *HERS, files=False
    ).keys()
    return giants


def test_anonymising_a_member_leaves_nothing_of_them_and_all_of_their_teammate(night, desk):
    bo = night.phone("Bo Park")
    assert "Anonymise Zenobia Quill?" in text_of(desk.get(night.staff_url("anonymise", night.uid)))
    page = desk.post(night.staff_url("anonymise", night.uid), follow=True)
    alias = f"Anonymous {night.uid[:4]}"
    assert page.context["member"].name == alias
    assert places_holding(*HERS, files=False) == {}
    assert night.whose(night.phone_of_hers) is None
    assert night.whose(bo) == (f"Bo Park / {alias}", "Bo Park")
    assert night.member("Bo Park").decklist == "60 Island"
    assert [penalty.note for penalty in night.member("Bo Park").player.penalties.order_by("pk")] == [
        "",
        "Parking",
    ]
    assert Placement.objects.get(member_uid=night.uid).person.erased
    night.do(restore_snapshot, night.tournament.snapshots.earliest("pk").pk)
    assert night.teams == {f"{alias} / Ann Lee": [alias, "Ann Lee"]}


def test_anonymising_a_team_reaches_each_member_who_stays_a_person_of_their_own(night, desk):
    team = night.member("Bo Park").player
    assert "all its members" in text_of(desk.get(night.staff_url("anonymise", team.uid)))
    night.do(anonymise_player, team.uid)
    assert places_holding(*HERS, "Bo Park", "Island", "Parking", files=False) == {}
    assert len({member.person_uid for member in team.members.all()}) == 2
    assert night.teams["Ann Lee"] == ["Ann Lee"]


def test_erasing_a_regular_reaches_the_teams_that_they_were_in(night, owner):
    erase_person(owner, night.tournament.store, night.member("Zenobia Quill").person_uid, "Zenobia Quill")
    assert places_holding(*HERS, files=False) == {}


def test_erasing_the_event_takes_the_people_who_were_only_in_its_teams(night, owner):
    erase_event(owner, night.pk, "Team night")
    assert not Person.objects.exists()
    assert places_holding(*HERS, "Bo Park", files=False) == {}


def test_a_member_s_earlier_name_is_found_after_a_hand_over(night, owner):
    file = night.do(hand_over_file)
    night.do(set_frozen, True)
    erase_event(owner, night.pk, "Team night")
    TeamRoom(owner, import_file(owner, file, "")[0]).do(anonymise_player, night.uid)
    assert places_holding(*HERS, files=False) == {}


def test_a_replaced_member_is_among_the_former_entries(trios):
    uid = trios.member("Bo Park").uid
    trios.do(members.replace_member, uid, "Gus")
    assert [entry.name for entry in former_entries(trios.tournament)] == ["Bo Park"]
    trios.do(anonymise_player, uid)
    assert places_holding("Bo Park", files=False) == {}


def test_a_namesake_in_another_team_keeps_their_name(giants):
    first = giants.add("", "Alex", "Ann").members.first()
    giants.add("", "Alex", "Bo")
    alias = giants.do(anonymise_player, first.uid).name
    assert giants.teams == {f"{alias} / Ann": [alias, "Ann"], "Alex / Bo": ["Alex", "Bo"]}
    history = [
        str(change.message["params"].get("names")) for change in giants.tournament.changes.order_by("pk")
    ]
    assert history[1:3] == [f"{alias} / Ann", "Alex / Bo"]


@pytest.mark.parametrize(
    ("team", "becomes"),
    [
        ("Zenobia & Ann", "{} & Ann"),
        ("zenobia quill + ann quill", "{} + ann quill"),
        ("Team QUILL", "Team {}"),
        ("Zenobia's Angels", "{}'s Angels"),
        ("Zenobia", "{}"),
    ],
)
def test_any_part_of_a_member_s_name_leaves_the_name_of_their_team(giants, team, becomes):
    hers = giants.add(team, "Zenóbia Quill", "Ann Quill").members.first()
    giants.add("Quill Pens", "Bo Park", "Cy Diaz")
    giants.start_round()
    giants.do(give_penalty, hers.uid, "warning", "Slow play")
    giants.finish_round()
    giants.do(take_snapshot_now)
    alias = giants.do(anonymise_player, hers.uid).name
    assert giants.teams == {becomes.format(alias): [alias, "Ann Quill"], "Quill Pens": ["Bo Park", "Cy Diaz"]}
    assert places_holding("Zenobia", "zenobia", "Zenóbia", "Team QUILL", files=False) == {}
