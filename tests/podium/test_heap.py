import pytest
from django.db import connection, transaction

from podium import heap


def is_connected_after_a_request():
    heap.give_back_after_heavy_work(lambda request: connection.cursor().execute("SELECT 1"))(None)
    return connection.connection is not None


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("threshold", "is_kept"), [(3600, True), (-1, False)])
def test_only_heavy_work_costs_a_thread_its_connection(monkeypatch, threshold, is_kept):
    monkeypatch.setattr(heap, "HEAVY_SECONDS", threshold)
    assert is_connected_after_a_request() == is_kept


@pytest.mark.django_db(transaction=True)
def test_a_transaction_around_the_request_goes_on(monkeypatch):
    monkeypatch.setattr(heap, "HEAVY_SECONDS", -1)
    with transaction.atomic():
        assert is_connected_after_a_request()
        assert not connection.needs_rollback
