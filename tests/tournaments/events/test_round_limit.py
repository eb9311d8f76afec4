"""Setting the length of an event at the limit of 50 rounds."""

import pytest

import interchange
from rulebook.messages import RuleError
from tests.events import DISTINCT_PRESETS, event, uid
from tests.pairing.test_length import duels_played
from tests.tournaments.events.test_settings import save
from tests.tournaments.room import text_of
from tournaments.rounds.commands.reservations import reserve


@pytest.mark.parametrize("preset", DISTINCT_PRESETS)
def test_fifty_swiss_rounds_are_set_in_the_save_that_removes_the_cut(store, desk, preset):
    room = store(event(preset, "ABCD", top_cut=4))
    save(room, desk, {"n_rounds": "50", "top_cut": "0"})
    assert (room.tournament.config.n_rounds, room.tournament.config.top_cut) == (50, 0)


@pytest.mark.parametrize(
    ("cut", "typed", "told"),
    [(0, "51", "at most 50"), (8, "48", "at most 47 Swiss"), (8, "50", "at most 47 Swiss")],
)
def test_too_many_rounds_are_refused_with_the_limit_for_the_cut(store, desk, cut, typed, told):
    room = store(event("mtg", "ABCD", n_rounds=3, top_cut=cut))
    assert told in text_of(save(room, desk, {"n_rounds": typed}))
    assert room.tournament.config.n_rounds == 3


def test_a_change_to_double_elimination_needs_room_too(store):
    room = store(event("netrunner", "ABCD"))
    room.set({"n_rounds": 46, "top_cut": 16, "game_params.cut_format": "single"})
    with pytest.raises(RuleError, match="at most 41 Swiss"):
        room.set({"game_params.cut_format": "double"})


def test_a_late_cut_that_is_too_long_is_refused_and_a_shorter_one_is_played(store):
    room = store(duels_played(49, top_cut=0))
    with pytest.raises(RuleError, match="round 49 is already published"):
        room.set({"top_cut": 4})
    room.set({"top_cut": 2})
    room.start_round()
    assert [round_.number for round_ in room.event.playoff_rounds] == [50]


def test_an_imported_cut_that_is_too_long_shows_its_way_out(store, desk):
    room = store(duels_played(49, top_cut=4))
    assert "Choose a shorter cut or no cut" in text_of(desk.get(room.staff_url("console")))
    room.set({"max_byes": 3})
    room.set({"top_cut": 2})
    assert "Make the cut" in text_of(desk.get(room.staff_url("console")))


def test_one_more_round_is_offered_up_to_the_fiftieth(store, desk):
    room = store(duels_played(49, top_cut=0))
    assert "Add one more round" in text_of(desk.get(room.staff_url("console")))
    room.set({"n_rounds": 50})
    room.start_round()
    room.finish_round()
    assert "Add one more round" not in text_of(desk.get(room.staff_url("console")))
    assert len(store(room.event).event.swiss_rounds) == 50


def test_a_loss_given_after_the_fiftieth_round_leaves_the_log_readable(store):
    room = store(duels_played(50, top_cut=0))
    room.do(reserve, [uid("A")], "game_loss")
    read = interchange.read_log(interchange.write_log(room.event)).tournament
    assert [penalty.round_number for penalty in read.players_by_uid[uid("A")].penalties] == [51]


def test_the_api_sets_plays_and_exports_the_fiftieth_round(store, api):
    room = store(duels_played(49, top_cut=0))
    refused = api.patch(room.api_url("settings/"), {"n_rounds": 50, "top_cut": 2})
    assert (refused.status_code, refused.json()["code"]) == (400, "too_many_rounds")
    assert api.patch(room.api_url("settings/"), {"n_rounds": 50}).status_code == 200
    assert api.post(room.api_url("rounds/")).json()["number"] == 50
    assert api.post(room.api_url("rounds/50/publish/")).status_code == 200
    log = api.get(room.api_url("export/log/"), headers={"Accept": "application/octet-stream"})
    assert len(interchange.read_log(log.getvalue()).tournament.swiss_rounds) == 50
