"""Staff enter teams, and change who is in them."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.room import text_of
from tournaments.history.commands.undo import undo
from tournaments.judging.commands.penalties import give_penalty
from tournaments.registration.commands.players import add_players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.teams.commands import members


def test_pasted_teams_are_added_at_once(giants, desk):
    page = desk.post(giants.staff_url("players"), {"names": "1. Owls: Ann, Bo\n2. Cy & Di"}, follow=True)
    assert "Added 2 teams." in text_of(page)
    assert giants.teams == {"Owls": ["Ann", "Bo"], "Cy / Di": ["Cy", "Di"]}


def test_a_wrong_line_adds_nobody_and_leaves_the_text_to_correct(giants, desk):
    page = desk.post(giants.staff_url("players"), {"names": "Owls: Ann, Bo\nCy / Di / Ed"})
    assert page.status_code == 400
    assert "Row 2, “Cy / Di / Ed”, has 3 names" in text_of(page)
    assert "Owls: Ann, Bo\nCy / Di / Ed</textarea>" in page.text
    assert giants.teams == {}


def test_a_spreadsheet_s_rows_are_previewed_with_their_members(giants, desk):
    preview = desk.post(giants.staff_url("players"), {"names": "Owls\tAnn\tBo\nBats\tCy\tDi"})
    assert "Ann · Bo" in text_of(preview)
    sent = {"list": preview.context["packed"], "digest": preview.context["preview"].digest, "add": ""}
    desk.post(giants.staff_url("player-list"), sent)
    assert giants.teams == {"Owls": ["Ann", "Bo"], "Bats": ["Cy", "Di"]}


def test_names_from_a_program_are_teams_and_one_with_only_a_name_is_paired(giants, api):
    added = api.post(giants.api_url("players/"), {"names": ["Owls", "Cy & Di"]}, format="json").json()
    assert [[member["name"] for member in team["members"]] for team in added] == [[], ["Cy", "Di"]]
    giants.start_round()
    assert {player.name for player in giants.table().players.values()} == {"Owls", "Cy & Di"}
    api.post(giants.api_url(f"players/{added[0]['uid']}/members/"), {"name": "Ann"})
    assert giants.teams["Owls"] == ["Ann"]


def test_half_formed_teams_are_pointed_out_and_those_alone_can_be_made_into_teams(giants, desk):
    giants.add("Owls", "Ann")
    giants.do(add_players, ["Bats"])
    phones = [giants.join(name) for name in ("Bo", "Cy", "Di")]
    console = text_of(desk.get(giants.staff_url("console")))
    assert "1 team has a free seat Owls 3 players have no team Bo" in console
    desk.post(giants.staff_url("form-teams"))
    desk.post(
        giants.staff_url("move-member"),
        {"member": giants.member("Di").uid, "team": giants.player("Owls").uid},
    )
    assert giants.teams == {"Owls": ["Ann", "Di"], "Bats": [], "Bo / Cy": ["Bo", "Cy"]}
    assert [giants.whose(phone)[0] for phone in phones] == ["Bo / Cy", "Bo / Cy", "Owls"]
    assert "half-formed" not in desk.get(giants.staff_url("console")).text


def test_someone_who_joined_alone_takes_the_seat_that_staff_listed_for_them(giants, desk):
    ann = giants.join("Ann")
    assert "more than one entry: Ann" in text_of(
        desk.post(giants.staff_url("players"), {"names": "Owls: Bo, Ann"}, follow=True)
    )
    alone, owls = giants.player("Ann").members.get(), giants.player("Owls")
    assert owls in desk.get(giants.staff_url("player", alone.uid)).context["with_room"]
    giants.do(members.move_member, alone.uid, owls.uid)
    assert giants.teams == {"Owls": ["Bo", "Ann"]}
    assert giants.whose(ann) == ("Owls", "Ann")


def test_swapping_takes_phones_and_penalties_along_and_can_be_undone(pairs, desk):
    before, bo, uid = pairs.teams, pairs.phone("Bo Park"), pairs.member("Bo Park").uid
    pairs.do(give_penalty, uid, "warning", "Decklist problem")
    desk.post(pairs.staff_url("move-member"), {"member": uid, "swap_with": pairs.member("Cy Diaz").uid})
    assert pairs.teams == {"Owls": ["Ann Lee", "Cy Diaz"], "Bo Park / Di Roth": ["Bo Park", "Di Roth"]}
    assert pairs.whose(bo) == ("Bo Park / Di Roth", "Bo Park")
    assert pairs.player("Bo Park / Di Roth").penalties.count() == 1
    pairs.undo_last()
    assert (pairs.teams, pairs.whose(bo)) == (before, ("Owls", "Bo Park"))


def test_seats_are_kept_once_the_team_has_played_even_against_an_undo(pairs):
    bo, owls = pairs.member("Bo Park").uid, pairs.player("Owls").uid
    pairs.do(members.move_member, bo, owls, 1)
    reseating = pairs.tournament.changes.latest("pk")
    pairs.start_round()
    for command, *arguments in [
        (members.move_member, bo, owls, 2),
        (members.move_member, bo),
        (members.remove_member, bo),
        (undo, reseating.pk),
    ]:
        with pytest.raises(RuleError, match="keep their seats"):
            pairs.do(command, *arguments)


def test_a_replacement_gets_the_seat_and_nothing_else(trios, desk):
    bo, old = trios.phone("Bo Park"), trios.member("Bo Park")
    bo.post(trios.public_url("deck"), {"decklist": "60 Island"})
    trios.do(give_penalty, old.uid, "warning", "Slow play")
    page = desk.post(trios.staff_url("replace-member", old.uid), {"name": "Gus"}, follow=True)
    new = trios.member("Gus")
    assert (new.seat, new.decklist, trios.whose(bo)) == (2, "", None)
    assert new.person_uid != old.person_uid
    assert "No penalties." in text_of(page)
    assert "A former member: Slow play" in text_of(desk.get(trios.staff_url("player", old.player.uid)))
    trios.undo_last()
    assert trios.whose(bo) == ("Owls", "Bo Park")


def test_a_correction_keeps_the_person_and_renames_a_team_that_is_named_after_them(pairs, desk):
    cy, phone = pairs.member("Cy Diaz"), pairs.phone("Cy Diaz")
    desk.post(pairs.staff_url("player", cy.uid), {"name": "Cy Díaz"})
    assert pairs.whose(phone) == ("Cy Díaz / Di Roth", "Cy Díaz")
    assert pairs.member("Cy Díaz").person_uid == cy.person_uid


def test_a_removal_is_not_undone_into_a_seat_that_has_been_taken(pairs):
    pairs.do(members.remove_member, pairs.member("Bo Park").uid)
    removal = pairs.tournament.changes.latest("pk")
    pairs.do(members.add_member, pairs.player("Owls").uid, "Gus")
    with pytest.raises(RuleError, match="has changed since"):
        pairs.do(undo, removal.pk)


def test_each_member_s_deck_is_shown_as_the_event_says(pairs, desk, client):
    pairs.set({"options.decklists_shown_to": "opponents"})
    ann, bo, cy = map(pairs.phone, ("Ann Lee", "Bo Park", "Cy Diaz"))
    ann.post(pairs.public_url("deck"), {"decklist": "60 Island"})
    record = pairs.public_url("player", pairs.player("Owls").uid)
    api = f"/api/v1/public/{pairs.tournament.slug}/players/"

    def readers():
        return [each for each in (bo, cy, client) if "60 Island" in each.get(record).text]

    assert readers() == [bo]
    page = text_of(desk.get(pairs.staff_url("decklists")))
    assert "Ann Lee 60 cards No problems found Bo Park Missing" in page
    pairs.start_round()
    assert readers() == [bo, cy]
    assert "Deck of Owls" in text_of(cy.get(pairs.public_url("me")))
    assert "Island" not in client.get(api).text + client.get(pairs.public_url("log")).getvalue().decode()
    assert "closed" in text_of(ann.post(pairs.public_url("deck"), {"decklist": "60 Swamp"}))
    assert bo.post(pairs.public_url("deck"), {"decklist": "60 Swamp"}).status_code == 302


def test_a_pasted_line_gives_its_members_to_a_team_that_has_only_a_name(giants, desk):
    giants.do(add_players, ["Owls", "Bats"])
    giants.start_round()
    for _ in range(2):
        desk.post(giants.staff_url("players"), {"names": "owls: Ann, Bo"})
    assert giants.teams == {"Owls": ["Ann", "Bo"], "Bats": []}


def test_a_late_team_is_entered_with_its_members(pairs):
    pairs.start_round()
    proposals = repairs.propose_arrival(pairs.tournament, names=["Bats: Ed, Flo"])
    pairs.do(apply_repair, proposals[0].plan)
    assert pairs.teams["Bats"] == ["Ed", "Flo"]
