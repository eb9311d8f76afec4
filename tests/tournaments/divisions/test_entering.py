"""How players come by a division, and how a wrong one is put right."""

import pytest
from django.test import Client
from rest_framework.test import APIClient

from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.tournaments.divisions.divided import JUNIOR, MASTERS, SENIOR, divided_room, play, tables_of
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments.core.dumps import PLAY, dump, encoded
from tournaments.divisions.commands.players import set_division
from tournaments.events.commands.events import create_event
from tournaments.history.commands.undo import undo
from tournaments.models import Person, Reservation
from tournaments.regulars.commands.ticking import add_regulars
from tournaments.repair.commands.merging import merge_players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.repairs import propose_arrival
from tournaments.rounds.commands.reservations import reserve
from tournaments.rounds.commands.unpublishing import take_back_round
from tournaments.standings.queries import computed


def join(phone, room, **posted):
    phone.get(room.tournament.join_url)
    return phone.post(room.tournament.join_url, posted, follow=True)


def test_a_phone_picks_its_division_and_can_change_it_until_round_1(room):
    phone = Client()
    assert "which are Junior, Senior, Masters" in text_of(join(phone, room, name="Ann", division="Cadet"))
    assert "Division: Senior" in text_of(join(phone, room, name="Ann", division=SENIOR))
    phone.post(room.public_url("own-division"), {"division": JUNIOR})
    room.start_round()

    refused = phone.post(room.public_url("own-division"), {"division": MASTERS}, follow=True)

    assert "Ask staff to change your division" in text_of(refused)
    assert room.player("Ann").division == JUNIOR


def test_a_regular_is_offered_their_last_division_and_keeps_it_when_ticked(room, owner):
    phone = Client()
    join(phone, room, name="Ann", division=JUNIOR)
    second, third = (Room(owner, create_event(owner, "Next", PRESETS["pokemon"].config)) for _ in range(2))
    assert b'value="Junior" required checked' in phone.get(second.tournament.join_url).content

    join(phone, second, regular="", division=SENIOR)
    third.do(add_regulars, [Person.objects.get(name="Ann").uid])

    assert [each.player("Ann").division for each in (room, second, third)] == [JUNIOR, SENIOR, SENIOR]


def test_a_list_gives_divisions_and_no_birth_date_is_kept(room, owner):
    text = "Name,Date of birth,Age Division\nAnn,2016-05-03,JR\nBo,2012-01-09,seniors\nCy,1990-02-11,"
    api = api_for(owner)
    added = api.post(room.api_url("player-list/"), {"text": text, "division": "MA"}, format="json").json()

    assert [player["division"] for player in added["added"]] == [JUNIOR, SENIOR, MASTERS]
    assert b"2016-05" not in encoded(dump(room.tournament, [*PLAY, "change"]))


def test_staff_give_a_division_to_typed_names_and_to_many_at_once(room, owner):
    desk = signed_in(owner)
    desk.post(room.staff_url("players"), {"names": "Ann\nBo", "division": SENIOR})
    desk.post(room.staff_url("players"), {"names": "Cy\nDi"})
    assert "2 players have no division, and count in Masters" in text_of(desk.get(room.staff_url("console")))
    without = desk.get(room.staff_url("players"), {"division": ""}).context["page"]

    desk.post(room.staff_url("set-division"), {"player": [p.uid for p in without], "division": JUNIOR})

    assert [room.player(name).division for name in ("Ann", "Bo", "Cy", "Di")] == [SENIOR] * 2 + [JUNIOR] * 2


def test_the_api_carries_the_division(room, owner):
    api, body = api_for(owner), {"code": room.tournament.join_code, "name": "Ann", "division": "jr"}
    uid = APIClient().post("/api/v1/join/", body, format="json").json()["player"]
    url = room.api_url(f"players/{uid}/")

    assert api.get(url).json()["division"] == JUNIOR
    assert api.patch(url, {"division": "Cadet"}, format="json").status_code == 400
    assert api.patch(url, {"division": SENIOR}, format="json").json()["division"] == SENIOR


def test_a_move_takes_results_along_and_can_be_undone(room):
    play(room, 1)
    uid = room.player("J1").uid
    before = computed.standings(room.tournament).value.row_of[uid]

    room.do(set_division, [uid], MASTERS)
    moved, change = computed.standings(room.tournament).value.row_of[uid], room.tournament.changes.last()
    room.pair()
    room.do(undo, change.pk)

    assert (moved.division, moved.points) == (MASTERS, before.points)
    assert computed.standings(room.tournament).value.row_of[uid] == before


def test_a_player_in_a_cut_is_moved_only_after_it_is_taken_back(room):
    play(room, 3)
    room.start_round()
    seeded = room.tournament.players.filter(division=JUNIOR, seed__isnull=False).first()
    unseeded = room.tournament.players.filter(division=JUNIOR, seed=None).first()

    assert room.do(set_division, [unseeded.uid], MASTERS) == [unseeded]
    with pytest.raises(RuleError, match="Take the playoff's rounds back first"):
        room.do(set_division, [seeded.uid], MASTERS)
    room.do(take_back_round, 4)
    assert room.do(set_division, [seeded.uid], MASTERS) == [seeded]


def test_a_move_is_not_undone_once_a_cut_rests_on_it(room):
    room.do(set_division, [room.player("M1").uid, room.player("M2").uid], SENIOR)
    room.do(set_division, [room.player(name).uid for name in ("J1", "J2", "J3")], SENIOR)
    room.do(set_division, [room.player("M3").uid], JUNIOR)
    change = room.tournament.changes.last()
    play(room, 3)
    room.start_round()

    with pytest.raises(RuleError, match="would change a cut"):
        room.do(undo, change.pk)


def test_a_move_frees_a_table_reserved_across_fields(room):
    room.do(reserve, [room.player("J1").uid, room.player("J2").uid], Reservation.Kind.SEAT)
    room.do(set_division, [room.player("J1").uid], MASTERS)

    assert not Reservation.objects.exists()


def test_late_players_are_seated_in_their_own_field(room):
    room.start_round()
    room.do(apply_repair, propose_arrival(room.tournament, names=["J5", "J6"], division="JR")[0].plan)

    assert tables_of(room) == ["JJ"] * 3 + ["MM"] * 3
    assert room.player("J5").division == JUNIOR


def test_a_late_player_loses_no_round_that_their_division_did_not_play(room):
    play(room, 2)
    room.start_round()
    (only,) = propose_arrival(room.tournament, names=["J5"], division=JUNIOR, missed_as_losses=True)
    room.do(apply_repair, only.plan)

    marks = room.player("J5").marks.order_by("round__number").values_list("kind", flat=True)
    assert list(marks) == ["game_loss", "game_loss", "sitting_out"]


def test_a_repair_is_not_applied_after_a_division_has_changed(room):
    room.start_round()
    plan = propose_arrival(room.tournament, names=["J5", "J6"], division=JUNIOR)[0].plan
    room.do(set_division, [room.player("J1").uid], MASTERS)

    with pytest.raises(RuleError, match="Nothing was applied"):
        room.do(apply_repair, plan)


def test_a_merge_keeps_the_division_that_either_entry_has(owner):
    room = divided_room(owner)
    room.do(set_division, [room.player("J1").uid], "")
    room.do(merge_players, room.player("J1").uid, room.player("J2").uid)

    assert room.player("J1").division == JUNIOR
