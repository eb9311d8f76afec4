"""Phones are rendered from a copy of the round in memory, which must never differ from the database."""

from datetime import timedelta

import pytest
from django.db.models import F

from tests.events import uid
from tests.tournaments.achievements.night import Night
from tests.tournaments.remembered import assert_memory_is_current
from tests.tournaments.room import text_of
from tournaments.achievements.commands import ruling
from tournaments.core.actions import Action, Scope
from tournaments.decks.commands import accept_list
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import calls, tables
from tournaments.models import Claim, Extension, JudgeCall, Player, Report, Tournament
from tournaments.playing import room
from tournaments.prizes.commands.fees import mark_paid
from tournaments.registration.commands import decklists, players
from tournaments.results.commands import reports, results


@pytest.fixture
def full_reads(monkeypatch):
    made, read_room = [], room.read_room
    monkeypatch.setattr(room, "read_room", lambda tournament: made.append(1) or read_room(tournament))
    return made


def test_each_change_at_a_table_is_caught_up_with_and_nothing_else_is_read(pods, full_reads):
    def call():
        return JudgeCall.objects.get().pk

    def offer_a_draw():
        table = pods.table(2)
        seat = pods.player("E"), pods.tournament, table.pod.uid, table.seating
        reports.submit_report(*seat, (), "offer", stance=Report.Stance.AGREE)

    def claim():
        return Claim.objects.latest("pk")

    night = Night(pods)
    pods.set({"options.reporting": "two"})
    Tournament.objects.update(fee=5)
    assert_memory_is_current(pods.tournament)
    start = pods.tournament.changes.latest("pk").pk
    for step in (
        lambda: pods.report("A", "1"),
        lambda: pods.report("B", "1"),
        lambda: pods.report("C", "3"),
        lambda: pods.do(results.clear_result, 1, 1),
        lambda: pods.enter(1, "2"),
        lambda: pods.report("A", "1"),
        lambda: pods.do(reports.dismiss_report, Report.objects.get(state=Report.State.STRAY).pk),
        offer_a_draw,
        lambda: calls.call_judge(pods.player("F"), pods.tournament),
        lambda: calls.cancel_call(pods.player("F"), pods.tournament),
        lambda: calls.call_judge(pods.player("G"), pods.tournament),
        lambda: pods.do(calls.take_call, call()),
        lambda: pods.do(calls.release_call, call()),
        lambda: pods.do(calls.close_call, call()),
        lambda: pods.do(tables.add_time, 1, 2, 5),
        lambda: pods.do(tables.take_back_time, 1, 2, Extension.objects.get().pk),
        lambda: pods.do(tables.assign_judge, 1, 2, pods.owner.pk),
        lambda: pods.do(tables.note_sighting, 1, 2, "playing"),
        lambda: night.claim("A"),
        lambda: night.answer("B", claim()),
        lambda: night.answer("C", claim(), agrees=False),
        lambda: night.withdraw("A", claim()),
        lambda: night.claim("E"),
        lambda: pods.do(ruling.confirm_claims, [claim().pk]),
        lambda: pods.do(ruling.reject_claims, [claim().pk]),
        lambda: night.give("AF"),
        lambda: pods.do(ruling.reject_claims, [claim().pk]),
        lambda: decklists.submit_deck(pods.player("H"), pods.tournament, "3 Island", "Atraxa"),
        lambda: pods.do(accept_list, uid("H")),
        lambda: pods.do(mark_paid, uid("H")),
        lambda: pods.do(players.set_status, uid("H"), Player.Status.DROPPED),
    ):
        step()
        assert_memory_is_current(pods.tournament)
    tried = pods.tournament.changes.filter(pk__gt=start).values_list("action", flat=True)
    followed = {action for action in Action if action.scope in (Scope.TABLE, Scope.RESULT, Scope.ENTRY)}
    assert (set(tried), len(full_reads)) == (followed - {Action.KEEP_RECORD}, 1)


def test_a_correction_to_an_earlier_round_and_its_undoing_reach_the_memory(duels):
    duels.finish_round()
    duels.start_round()
    assert_memory_is_current(duels.tournament)
    duels.enter(1, "0-2", round_number=1)
    assert room.room_and_standings(duels.tournament)[0].situation_of(duels.player("A")).news_round == 1
    assert_memory_is_current(duels.tournament)
    duels.do(undo, duels.tournament.changes.latest("pk").pk)
    assert_memory_is_current(duels.tournament)


def test_a_restored_database_that_reuses_ids_is_read_afresh(duels, full_reads):
    room.room_and_standings(duels.tournament)
    duels.tournament.changes.update(at=F("at") - timedelta(days=1))
    duels.enter(1, "2-0")
    assert_memory_is_current(duels.tournament)
    assert len(full_reads) == 2


def test_a_page_takes_three_queries_once_another_phone_has_loaded_its_own(duels, django_assert_num_queries):
    first, second, address = duels.phone("A"), duels.phone("C"), duels.public_url("me")
    for _ in range(2):  # The first load has the standings computed.
        first.get(address)
    with django_assert_num_queries(3):
        assert "Table 2" in text_of(second.get(address))


def test_phones_at_one_table_each_read_their_own_language(duels):
    pages = [
        text_of(duels.phone(name).get(duels.public_url("me"), headers={"Accept-Language": language}))
        for name, language in (("A", "es"), ("B", "en"))
    ]
    assert [("Games won by A" in page, "No connection" in page) for page in pages] == [
        (False, False),
        (True, True),
    ]


def test_the_form_for_other_results_names_each_table_as_text(duels):
    duels.do(players.edit_player, uid("C"), name="<b>[seat 1]")
    pages = [duels.phone(name).get(duels.public_url("me")) for name in "AD"]
    assert "Games won by A Games won by B" in text_of(pages[0])
    assert "Games won by <b>[seat 1] Games won by D" in text_of(pages[1])


def test_the_usual_results_are_each_readers_own(duels):
    duels.do(players.edit_player, uid("C"), name="<b>[seat 1]")
    pages = {name: text_of(duels.phone(name).get(duels.public_url("me"))) for name in "ABD"}
    assert "I won 2-0 I won 2-1 B won 2-0 B won 2-1" in pages["A"]
    assert "A won 2-0 A won 2-1 I won 2-0 I won 2-1" in pages["B"]
    assert "<b>[seat 1] won 2-0 <b>[seat 1] won 2-1 I won 2-0" in pages["D"]
