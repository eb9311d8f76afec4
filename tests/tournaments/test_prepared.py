"""A prepared query leans on Django's internals, so each kind is held against the query built as usual."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction
from django.test.utils import CaptureQueriesContext

from tournaments.commands import players
from tournaments.models import Game, Player, Seat, Tournament
from tournaments.prepared import _FIRST_STAND_IN, _LONGEST_LIST, prepared


def seats(round_number, ids):
    found = Seat.objects.filter(round__number=round_number, player__in=ids).order_by("pk")
    return found.select_related("player").defer("player__extra")


def named(name):
    return Player.objects.filter(name=name).values_list("name", flat=True)


def statement_and_rows(read):
    with CaptureQueriesContext(connection) as queries:
        rows = [(seat.pk, seat.player.name, seat.player.tags, seat.outcome) for seat in read()]
    return [query["sql"] for query in queries], rows


def test_any_arguments_give_the_statement_and_rows_of_the_usual_query(pods):
    chance, quick = random.Random(8), prepared(seats)
    ids = [*Player.objects.values_list("pk", flat=True), *range(_FIRST_STAND_IN, _FIRST_STAND_IN + 40)]
    found = 0
    for length in [*range(_LONGEST_LIST + 3)] * 2:
        arguments = chance.choice([1, 1, 1, 2, _FIRST_STAND_IN + 1]), chance.sample(ids, length)
        usual = statement_and_rows(lambda a=arguments: seats(*a))
        assert statement_and_rows(lambda a=arguments: quick(*a)) == usual
        found += len(usual[1])
    assert found > 50


def test_it_is_built_once_and_reads_the_rows_afresh(duels):
    built = []

    @prepared
    def games(pod):
        built.append(pod)
        return Game.objects.filter(pod=pod).order_by("number").values_list("winning_seats", flat=True)

    first, second = (duels.table(number).pod.pk for number in (1, 2))
    assert games(first) == []
    duels.enter(1, "2-0")
    duels.enter(2, "0-2")
    assert (games(first), games(second), len(built)) == ([[1], [1]], [[2], [2]], 1)


@pytest.mark.parametrize("name", ["100% %s", "O'Neil\"; --", str(_FIRST_STAND_IN)])
def test_text_stays_a_value(duels, name):
    duels.do(players.edit_player, duels.player("A").uid, name=name)
    assert prepared(named)(name) == [name]


def test_a_query_that_alters_its_argument_is_refused(db):
    with pytest.raises(TypeError, match="cannot be prepared"):
        prepared(lambda part: Player.objects.filter(name__contains=part))("A")


@pytest.mark.django_db(transaction=True)
def test_each_thread_reads_through_its_own_connection(duels):
    quick = prepared(named)

    def elsewhere():
        try:
            return quick("Z"), quick("A")
        finally:
            connections.close_all()

    with transaction.atomic(), ThreadPoolExecutor(1) as thread:
        Player.objects.filter(name="A").update(name="Z")
        assert (quick("Z"), thread.submit(elsewhere).result()) == (["Z"], ([], ["A"]))


def test_a_lock_is_asked_for_every_time(duels):
    pk, quick = duels.tournament.pk, prepared(lambda pk: Tournament.objects.select_for_update().filter(pk=pk))
    with CaptureQueriesContext(connection) as queries:
        assert quick(pk) == quick(pk) == [Tournament(pk=pk)]
    locks = connection.features.has_select_for_update
    assert ["FOR UPDATE" in query["sql"] for query in queries] == [locks, locks]
