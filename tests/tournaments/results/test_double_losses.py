import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid
from tests.tournaments.phones import report_form, send
from tests.tournaments.room import text_of
from tournaments.history.commands.undo import undo
from tournaments.models import Mark, Penalty
from tournaments.repair.queries.corrections import preview_correction
from tournaments.results.commands import results


@pytest.fixture
def room(store):
    """Round 1 of One Piece is being played: A against B at table 1, C against D at table 2."""
    return store(play(event("one-piece", "ABCD", n_rounds=2, top_cut=2), "AB", "CD"))


def test_one_phone_reports_it_and_the_other_confirms(room, desk):
    room.set({"options.reporting": "two", "scoring_params.loss_points": 1})
    first, second = room.phone("A"), room.phone("B")
    page = text_of(first.get(room.public_url("me")))
    assert "I won B won Double loss" in page
    assert "Intentional draw" not in page
    send(room, first, report_form(room, first), result="dl")
    assert "Double loss" in dict(room.table().claims).values()
    send(room, second, report_form(room, second), result=room.table().agreed)

    assert "Confirmed: Double loss" in text_of(first.get(room.public_url("me")))
    assert [room.points(name) for name in "AB"] == [1, 1]
    assert not Penalty.objects.exists()
    assert not Mark.objects.exists()
    for page in (("pairings",), ("player", uid("A")), ("why", uid("B"))):
        assert "Double loss" in text_of(first.get(room.public_url(*page)))
    assert "Reported: Double loss." in text_of(desk.get(room.staff_url("table", 1, 1)))


def test_a_claimed_win_disputes_it(room):
    room.report("A", "dl")
    room.report("B", "2")
    assert room.table().disputed
    assert [claim for _, claim in room.table().claims] == ["Double loss", "B won"]
    assert not room.event.rounds[0].pods[0].decided


def test_a_slip_enters_it_once_and_the_round_goes_on(room, desk):
    assert "Type the winner's seat, or dl for a double loss." in text_of(desk.get(room.staff_url("console")))
    entries = room.tournament.changes.count()
    for typed in ("dl", "DL", "1"):
        desk.post(room.staff_url("slip", 1), {"table": 1, "result": typed})
    assert (room.table().summary, room.tournament.changes.count()) == ("Double loss", entries + 1)
    room.enter(2, "1")
    room.start_round()
    assert preview_correction(room.tournament, 1, 2, room.table(2, 1).parse("dl")).result == "Double loss"


def test_it_is_corrected_and_undone(room):
    room.enter(1, "dl")
    before = room.event.rounds
    room.enter(1, "1")
    change = room.tournament.changes.order_by("pk").last()
    assert room.points("A") == 3
    room.do(undo, change.pk)
    assert room.event.rounds == before
    room.do(results.clear_result, 1, 1)
    assert [line.outcome for line in room.table().lines] == ["pending", "pending"]


def test_the_api_takes_a_game_with_no_winners(room, api):
    address = room.api_url("rounds/1/tables/1/result/")
    table = api.put(address, {"games": [{"winners": []}]}, format="json").json()
    assert (table["finished"], table["result"], table["outcomes"]) == (True, [], ["loss", "loss"])
    refused = api.put(address, {"games": [{"winners": table["players"]}]}, format="json")
    assert (refused.status_code, refused.json()["code"]) == (400, "no_draws")


def test_a_playoff_neither_offers_nor_takes_one(store):
    room = store(play(event("one-piece", "AB", n_rounds=0, top_cut=2), "AB", stage=2))
    assert room.table().double_loss_choice is None
    with pytest.raises(RuleError, match="playoff match"):
        room.enter(1, "dl")
