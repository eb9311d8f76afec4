"""A match loss is on the record for as long as the round holds it, and nothing lifts it in silence."""

import pytest

from tests.events import event, play, uid, uids
from tests.tournaments.room import signed_in, text_of
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.events.commands import events
from tournaments.history.commands import undo
from tournaments.judging.commands import penalties, tables
from tournaments.models import Player, Reservation
from tournaments.registration.commands import players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.corrections import preview_correction
from tournaments.results.commands import results
from tournaments.rounds.commands import reservations, seating
from tournaments.rounds.commands.unpublishing import take_back_round


def record(room, name):
    return list(room.player(name).penalties.order_by("pk").values_list("kind", "round_number"))


def take_back(room, name, kind):
    room.do(penalties.take_back, [room.player(name).penalties.get(kind=kind).pk])


def test_the_page_asks_first_and_the_loss_goes_on_the_record(duels, desk, client):
    page = desk.get(duels.staff_url("player", uid("A")))
    assert "Match loss in round 1 A loses the whole round" in text_of(page)
    desk.post(duels.staff_url("game-loss", 1, uid("A")), {"reason": "Left the room"})
    assert record(duels, "A") == [("loss", 1)]
    public = text_of(client.get(duels.public_url("pairings")))
    assert "Loss" in public
    assert "Match loss" not in public
    desk.post(duels.staff_url("game-loss", 1, uid("A")), {"lift": ""})
    assert (record(duels, "A"), duels.table().result) == ([], ())


@pytest.mark.parametrize(
    ("played", "loser", "summary", "points"),
    [("2-1", "A", "B won 2-0", (0, 3)), ("1-1", "A", "B won 2-0", (0, 3)), ("2-1", "B", "A won 2-1", (3, 0))],
)
def test_a_forfeit_at_a_finished_table_leaves_one_winner(duels, played, loser, summary, points):
    duels.enter(1, played)
    duels.do(results.give_game_loss, 1, uid(loser))
    assert f"Confirmed: {summary}" in text_of(duels.phone("A").get(duels.public_url("me")))
    assert (duels.points("A"), duels.points("B")) == points
    assert ("overrules" in str(duels.tournament.changes.get(action="give_game_loss"))) == (loser == "A")


def test_a_pods_winner_who_forfeits_is_not_called_the_winner(pods):
    pods.enter(1, "1")
    pods.do(results.give_game_loss, 1, uid("A"))
    assert (pods.table().summary, pods.points("A")) == ("Nobody won", 0)


def test_a_forfeit_from_a_page_drawn_before_the_result_is_refused(duels):
    version = duels.table().pod.version
    duels.enter(1, "2-1")
    with pytest.raises(ConflictError, match="changed table 1"):
        duels.do(results.give_game_loss, 1, uid("A"), version=version)


@pytest.mark.parametrize("shorthand", ["1-1", "id", "2-0"])
def test_no_result_lifts_a_match_loss(duels, shorthand):
    duels.do(penalties.give_penalty, uid("A"), "loss", "Deck problem")
    with pytest.raises(ConflictError, match="A has a match loss"):
        duels.enter(1, shorthand)
    assert (duels.table().summary, record(duels, "A")) == ("B won 2-0", [("loss", 1)])
    assert not duels.table().draws


def test_a_waiting_report_of_the_losers_win_is_set_aside(pods):
    pods.set({"options.reporting": "two"})
    pods.report("A", "1")
    pods.do(results.give_game_loss, 1, uid("A"))
    assert not pods.table().reports


@pytest.mark.parametrize("later", ["disqualification", "no_show"])
@pytest.mark.parametrize("from_a_file", [False, True])
def test_taking_back_a_later_penalty_leaves_an_earlier_loss(store, later, from_a_file):
    room = store(play(event("commander", "ABCD"), "ABCD", losses="A" if from_a_file else ""))
    room.do(results.give_game_loss, 1, uid("A"))
    if later == "no_show":
        room.do(penalties.record_no_show, 1, uids("A"))
    else:
        room.do(penalties.give_penalty, uid("A"), later, "Cheating")
    take_back(room, "A", later)
    assert (room.event.rounds[0].game_losses, room.player("A").status) == (uids("A"), "active")


def test_a_loss_for_the_next_round_outlasts_a_disqualification_that_is_taken_back(duels):
    duels.finish_round()
    duels.do(reservations.reserve, uids("A"), Reservation.Kind.GAME_LOSS)
    duels.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating")
    take_back(duels, "A", "disqualification")
    duels.start_round()
    assert (duels.event.rounds[1].game_losses, record(duels, "A")) == (uids("A"), [("loss", 2)])


def test_a_loss_for_the_next_round_is_taken_back_from_the_record_or_the_roster(duels, desk):
    duels.finish_round()
    duels.do(reservations.reserve, uids("AB"), Reservation.Kind.GAME_LOSS)
    take_back(duels, "A", "loss")
    page = desk.post(duels.staff_url("reserve"), {"player": uid("B"), "kind": ""}, follow=True)
    assert "This took back the match loss or no-show of B." in text_of(page)
    duels.start_round()
    assert (duels.event.rounds[1].game_losses, record(duels, "B")) == ((), [])


def test_the_board_puts_a_loss_on_the_record_and_says_when_it_takes_one_off(pods):
    pods.do(seating.move_players, 1, uids("A"), "game_loss")
    assert record(pods, "A") == [("loss", 1)]
    assert pods.do(seating.move_players, 1, uids("A"), "1") == [pods.player("A")]
    assert record(pods, "A") == []
    assert "took back the match loss" in str(pods.tournament.changes.latest("pk"))


def test_a_double_no_show_is_over_everywhere(duels, desk, client, api):
    phone = duels.phone("A")
    duels.enter(2, "2-0")
    duels.do(penalties.record_no_show, 1, uids("AB"))
    pages = [client.get(duels.public_url("pairings")), desk.get(duels.staff_url("table", 1, 1))]
    pages += [desk.get(duels.staff_url("console"), {"show": "all"}), desk.get(duels.staff_url("seating", 1))]
    for page in pages:
        assert "Not played" in text_of(page)
    text = text_of(phone.get(duels.public_url("me")))
    assert "was not played" in text
    assert "Report the result" not in text
    assert api.get(duels.api_url("rounds/1/tables/1/")).json()["finished"]
    with pytest.raises(ConflictError):
        duels.do(tables.add_time, 1, 1, 5)


@pytest.mark.parametrize("shorthand", ["2-0", "1-1", "1-2"])
def test_a_result_that_a_no_show_played_takes_back_the_penalty_and_the_drop(duels, desk, shorthand):
    duels.do(penalties.record_no_show, 1, uids("A"))
    page = desk.post(duels.staff_url("result", 1, 1), {"result": shorthand}, follow=True)
    assert "This took back the match loss or no-show of A." in text_of(page)
    assert (record(duels, "A"), duels.player("A").status, duels.table().penalized) == ([], "active", set())
    duels.do(undo.undo, duels.tournament.changes.latest("pk").pk)
    assert (record(duels, "A"), duels.player("A").status) == ([("no_show", 1)], "dropped")


def test_correcting_an_earlier_rounds_no_show_says_so_first_and_does_the_same(duels, desk):
    duels.do(penalties.record_no_show, 1, uids("A"))
    duels.finish_round()
    duels.start_round()
    address = duels.staff_url("repair-correction", 1, 1)
    assert "A won 2-1" in text_of(desk.get(address))
    assert "takes back the no-show of A" in text_of(desk.get(address, {"result": "2-1"}))
    preview = preview_correction(duels.tournament, 1, 1, duels.table(1, 1).parse("2-1"))
    duels.do(apply_repair, preview.proposals[0].plan)
    assert (record(duels, "A"), duels.player("A").status, duels.points("A")) == ([], "active", 3)


def test_correcting_a_finished_event_names_its_new_winner_first(store, desk):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 2-0"))
    room.do(events.finish_event)
    page = desk.get(room.staff_url("repair-correction", 1, 1), {"result": "0-2"})
    assert "B would become its winner" in text_of(page)


@pytest.mark.parametrize(
    ("route", "posted"),
    [
        (("result", 1, 1), {"result": "0-2"}),
        (("game-loss", 1, uid("A")), {"reason": "Ineligible"}),
        (("penalty", uid("A")), {"kind": "disqualification", "infraction": "Theft"}),
    ],
)
def test_a_ruling_in_a_finished_event_names_its_new_winner_first(store, desk, route, posted):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 2-0"))
    room.do(events.finish_event)
    question = desk.post(room.staff_url(*route), posted)
    assert "makes B the winner instead of A" in text_of(question)
    assert room.order[0] == "A"
    for page in (question, desk.get(room.staff_url("desk"))):
        assert not page.context["messages"]
    desk.post(
        room.staff_url(*route), dict(question.context["fields"]) | {"winner": question.context["winner"]}
    )
    assert room.order[0] == "B"


def test_a_judge_drops_nobody_from_a_finished_event(duels):
    duels.finish_round()
    duels.do(events.finish_event)
    judge = duels.hire("judge")
    with pytest.raises(ForbiddenError):
        players.set_status(judge, duels.tournament, uid("A"), Player.Status.DROPPED)
    for address in (duels.staff_url("players"), duels.staff_url("player", uid("A"))):
        assert b'value="dropped"' not in signed_in(judge).get(address).content


@pytest.mark.parametrize("leaves", ["drop", "no_show"])
def test_correcting_a_no_show_leaves_a_later_drop(duels, leaves):
    duels.do(penalties.record_no_show, 1, uids("A"))
    duels.do(players.set_status, uid("A"), Player.Status.ACTIVE)
    duels.finish_round()
    duels.start_round()
    if leaves == "drop":
        duels.do(players.set_status, uid("A"), Player.Status.DROPPED)
    else:
        duels.do(penalties.record_no_show, 2, uids("A"))
    duels.enter(1, "2-0", round_number=1)
    assert (duels.points("A"), duels.player("A").status) == (3, "dropped")


def test_a_no_show_in_a_withdrawn_pairing_explains_no_loss_in_the_new_one(duels):
    duels.do(penalties.record_no_show, 1, uids("A"))
    duels.do(take_back_round, 1)
    duels.do(players.set_status, uid("A"), Player.Status.ACTIVE)
    duels.start_round()
    duels.do(results.give_game_loss, 1, uid("A"))
    assert record(duels, "A") == [("no_show", 1), ("loss", 1)]
    take_back(duels, "A", "loss")
    assert not duels.event.rounds[0].game_losses


def test_undoing_the_first_of_a_pods_match_losses_ends_the_walkover(pods):
    for name in "ABC":
        pods.do(results.give_game_loss, 1, uid(name))
    assert pods.table().summary == "D won"
    pods.do(undo.undo, pods.tournament.changes.filter(action="give_game_loss").earliest("pk").pk)
    assert (pods.table().playing, pods.table().is_over) == (uids("AD"), False)


def test_taking_back_an_earlier_rounds_no_show_says_where_its_loss_is_lifted(duels, desk):
    (no_show,) = duels.do(penalties.record_no_show, 1, uids("A"))
    duels.finish_round()
    duels.start_round()
    page = desk.post(duels.staff_url("take-back-penalties"), {"penalty": no_show.pk}, follow=True)
    assert "Round 1 is over, so its loss stands. Take that back at table 1." in text_of(page)
    assert b'name="lift"' in desk.get(duels.staff_url("table", 1, 1)).content


def test_the_question_answered_after_reopening_leads_to_a_page(store, desk):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 0-2"))
    address = room.staff_url("result", 1, 1)
    page = desk.post(
        address, {"result": "2-0", "winner": uid("A")}, headers={"Referer": address}, follow=True
    )
    assert "Table 1: A won 2-0." in text_of(page)


def test_the_question_answered_with_a_form_that_is_refused_shows_why(store, desk):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 2-0"))
    room.do(events.finish_event)
    page = desk.post(room.staff_url("player", uid("B")), {"name": "", "winner": uid("B")})
    assert page.status_code == 400
    assert "This field is required." in text_of(page)
