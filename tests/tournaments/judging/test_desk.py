"""The judges' desk: calls, finding, time, deck checks and the tables still out."""

import pytest

import pairing
from rulebook.presets import PRESETS
from tests.events import event, play, uid, with_players
from tests.tournaments.core.test_queries import count_queries
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.core.errors import ConflictError, ForbiddenError, MissingError
from tournaments.judging.commands import calls, penalties, tables
from tournaments.judging.queries.desk import tables_to_check
from tournaments.models import JudgeCall


def call_from(room, name):
    calls.call_judge(room.player(name), room.tournament)
    return JudgeCall.objects.get(pod__seats__player=room.player(name)).pk


def test_a_table_sees_its_call_wait_be_taken_and_end(duels, desk):
    caller, opponent, neighbour = map(duels.phone, "ABC")
    me = duels.public_url("me")
    assert "A judge has been called" in text_of(caller.post(duels.public_url("call-judge"), follow=True))
    assert "Call a judge" in text_of(neighbour.get(me))
    for page in ("desk", "console"):
        assert "Call at table 1" in text_of(desk.get(duels.staff_url(page)))
    call = JudgeCall.objects.get().pk
    judge = signed_in(duels.hire("judge"))
    assert judge.post(duels.staff_url("take-call", call)).url == duels.staff_url("table", 1, 1)
    assert "A judge is on the way" in text_of(opponent.get(me))
    judge.post(duels.staff_url("close-call", call))
    assert "Call a judge" in text_of(caller.get(me))


def test_a_table_has_one_call_and_only_its_caller_cancels_it(duels):
    assert call_from(duels, "A") == call_from(duels, "B")
    duels.phone("B").post(duels.public_url("call-judge"), {"cancel": ""})
    assert JudgeCall.objects.count() == 1
    duels.phone("A").post(duels.public_url("call-judge"), {"cancel": ""})
    assert JudgeCall.objects.count() == 0


def test_a_visitor_who_is_no_player_calls_nobody(duels, client):
    client.post(duels.public_url("call-judge"))
    assert not JudgeCall.objects.exists()


def test_two_judges_cannot_both_have_a_call(duels):
    first, second, call = duels.hire("judge"), duels.hire("judge"), call_from(duels, "A")
    calls.take_call(first, duels.tournament, call)
    with pytest.raises(ConflictError, match=f"{first.username} has already taken"):
        calls.take_call(second, duels.tournament, call)
    with pytest.raises(ForbiddenError):
        calls.close_call(second, duels.tournament, call)
    calls.release_call(first, duels.tournament, call)
    assert calls.take_call(second, duels.tournament, call).judge == second
    duels.do(calls.close_call, call)


def test_a_call_belongs_to_its_event_and_lapses_with_its_round(duels, pods):
    call = call_from(duels, "A")
    with pytest.raises(MissingError):
        pods.do(calls.take_call, call)
    duels.finish_round()
    duels.start_round()
    with pytest.raises(MissingError):
        duels.do(calls.take_call, call)


def test_a_dispute_is_on_the_desk_until_a_judge_decides_it(duels):
    duels.report("A", "2-0")
    duels.report("B", "0-2")
    judge = signed_in(duels.hire("judge"))
    page = text_of(judge.get(duels.staff_url("desk")))
    assert "A says: A won 2-0" in page
    assert "B says: B won 2-0" in page
    judge.post(duels.staff_url("result", 1, 1), {"result": "2-1"})
    assert not judge.get(duels.staff_url("desk")).context["disputes"]
    assert duels.report("B", "0-2").state == "stray"
    assert duels.table().summary == "A won 2-1"


def test_the_desk_finds_a_table_or_a_name_whatever_its_accents(store, desk):
    played = play(event("mtg", "ABCDE"), "AB", "CD", byes="E")
    room = store(with_players(with_players(played, "C", name="Zoë Ångström"), "E", name="ZOE Bye"))

    def found(search):
        context = desk.get(room.staff_url("desk"), {"q": search}).context
        return [table.pod.table for table in context["found"]], list(map(str, context["unseated"]))

    assert found("zoe") == ([2], ["ZOE Bye"])
    assert found("ANGSTROM") == ([2], [])
    assert found("1") == ([1], [])
    assert found("9" * 100) == ([], [])


def test_extensions_add_up_each_with_its_author_and_reason(duels, desk):
    judge = duels.hire("judge")
    signed_in(judge).post(duels.staff_url("add-time", 1, 1), {"minutes": 4, "reason": "Long ruling"})
    duels.do(tables.add_time, 1, 1, 2, "Spilled drink")
    page = text_of(desk.get(duels.staff_url("table", 1, 1)))
    assert f"+4 min Long ruling {judge.username}" in page
    assert "+2 min Spilled drink owner" in page
    own_page = text_of(duels.phone("A").get(duels.public_url("me")))
    assert "56:00" in own_page
    assert "Long ruling" not in own_page
    assert "50:00" in text_of(duels.phone("C").get(duels.public_url("me")))


def test_a_second_tap_adds_no_time(duels, desk):
    for _ in range(2):
        desk.post(duels.staff_url("add-time", 1, 1), {"minutes": 5, "seen": 0})
    assert duels.table().pod.extra_minutes == 5


@pytest.mark.parametrize("minutes", ["0", "-3", "100", "five", ""])
def test_senseless_minutes_are_refused(duels, desk, minutes):
    page = desk.post(duels.staff_url("add-time", 1, 1), {"minutes": minutes}, follow=True)
    assert "Minutes:" in text_of(page)
    assert duels.table().pod.extra_minutes == 0


def test_a_finished_table_or_round_gets_no_time(duels):
    duels.finish_round()
    with pytest.raises(ConflictError, match="has a result"):
        duels.do(tables.add_time, 1, 1, 5)
    duels.start_round()
    with pytest.raises(ConflictError, match="is over"):
        duels.do(tables.add_time, 1, 1, 5)


def test_a_deck_check_gives_its_time_and_three_minutes_and_can_be_taken_back(duels, desk):
    desk.post(duels.staff_url("add-time", 1, 1), {"minutes": 6, "deck_check": "true"})
    table = duels.table()
    assert (table.pod.extra_minutes, tables_to_check(table.round)) == (9, [2])
    desk.post(duels.staff_url("take-back-time", 1, 1, table.pod.extensions.get().pk))
    assert (duels.table().pod.extra_minutes, tables_to_check(table.round)) == (0, [1, 2])


def test_deck_checks_go_to_players_who_have_had_none_in_any_round(store):
    room = store(play(event("mtg", "ABCDEFGH", n_rounds=3), "AB", "CD", "EF", "GH"))
    room.do(tables.add_time, 1, 1, 5, deck_check=True)
    room.finish_round()
    room.start_round()
    unchecked = [n for n in range(1, 5) if not {uid("A"), uid("B")} & set(room.table(n).players)]
    assert tables_to_check(room.table().round) == unchecked
    assert len(unchecked) == 2


def test_outstanding_tables_come_by_extension_with_their_clock_judge_and_state(store):
    room = store(play(event("mtg", "ABCDEFGH"), "AB", "CD", "EF", "GH 2-0"))
    room.do(tables.add_time, 1, 2, 3)
    room.do(tables.add_time, 1, 3, 8)
    account = room.hire("judge")
    judge = signed_in(account)
    judge.post(room.staff_url("assign-judge", 1, 3), {"judge": account.pk})
    judge.post(room.staff_url("sighting", 1, 3), {"sighting": "playing"})
    judge.post(room.staff_url("sighting", 1, 1), {"sighting": "left"})

    def listed(show):
        return [t.pod.table for t in judge.get(room.staff_url("desk"), {"show": show}).context["outstanding"]]

    assert (listed(""), listed("mine"), listed("left")) == ([3, 2, 1], [3], [1])
    page = text_of(judge.get(room.staff_url("desk")))
    assert "Table 3 E · F 58:00" in page
    assert f"Still playing Judge: {account.username}" in page


def test_only_a_scorekeeper_moves_another_judges_table(duels, stranger):
    first, second = duels.hire("judge"), duels.hire("judge")
    tables.assign_judge(first, duels.tournament, 1, 1, first.pk)
    with pytest.raises(ConflictError):
        tables.assign_judge(second, duels.tournament, 1, 1, second.pk)
    with pytest.raises(ForbiddenError):
        tables.assign_judge(second, duels.tournament, 1, 2, first.pk)
    with pytest.raises(MissingError):
        duels.do(tables.assign_judge, 1, 1, stranger.pk)
    tables.assign_judge(duels.hire("scorekeeper"), duels.tournament, 1, 1, second.pk)
    assert duels.table().pod.judge == second


def test_floor_work_leaves_standings_and_open_result_forms_valid(duels):
    before = duels.tournament.play_revision, duels.table().pod.version
    duels.do(calls.take_call, call_from(duels, "A"))
    duels.do(tables.add_time, 1, 1, 5, deck_check=True)
    duels.do(penalties.give_penalty, uid("A"), "warning", "Slow play")
    assert (duels.tournament.play_revision, duels.table().pod.version) == before


def test_the_api_works_the_desk(duels):
    account = duels.hire("judge")
    api, call, table = api_for(account), call_from(duels, "C"), duels.api_url("rounds/1/tables/2/")
    assert api.put(duels.api_url(f"calls/{call}/judge/")).json()["table"] == 2
    check = api.post(f"{table}extensions/", {"minutes": 4, "deck_check": True}).json()
    api.put(f"{table}judge/", {"judge": account.pk})
    api.put(f"{table}sighting/", {"sighting": "playing"})
    shown = api.get(duels.api_url("rounds/1/desk/")).json()
    assert shown["outstanding"][0] == {
        "round": 1,
        "table": 2,
        "extra_minutes": 7,
        "disputed": False,
        "sighting": "playing",
        "judge": account.pk,
    }
    assert ([call["judge"] for call in shown["calls"]], shown["tables_to_check"]) == ([account.pk], [1])
    assert api.delete(duels.api_url(f"calls/{call}/")).status_code == 204
    api.delete(f"{table}extensions/{check['id']}/")
    assert api.get(f"{table}extensions/").json()["results"] == []


def test_the_desk_costs_as_many_queries_on_a_busy_floor_as_on_a_quiet_one(store, desk):
    def costs(players, busy_tables):
        room = store(pairing.simulate_event(PRESETS["mtg"].config, players, seed=1, rounds=1))
        room.start_round()
        for number in range(1, busy_tables + 1):
            first, second = room.table(number).players.values()
            room.report(first.name, "2-0", number)
            room.report(second.name, "0-2", number)
            room.do(tables.add_time, 2, number, 4, deck_check=True)
            calls.call_judge(first, room.tournament)
            for _ in range(busy_tables):
                room.do(penalties.give_penalty, first.uid, "warning", "Slow play")
        addresses = room.staff_url("desk"), room.staff_url("table", 2, 1), room.staff_url("console")
        return [count_queries(lambda a=address: desk.get(a)) for address in addresses]

    assert costs(10, 1) == costs(40, 4)
