import pytest
from django.db import IntegrityError, InterfaceError, InternalError, OperationalError

from podium.outages import OutageMiddleware


def response_to(error, request):
    return OutageMiddleware(lambda request: None).process_exception(request, error)


@pytest.mark.parametrize("error", [OperationalError, InterfaceError, InternalError])
def test_a_database_that_cannot_answer_or_write_asks_for_another_try(rf, error):
    response = response_to(error(), rf.post("/api/v1/tournaments/"))
    assert (response.status_code, response["Retry-After"]) == (503, "5")


def test_a_broken_constraint_is_no_outage(rf):
    assert response_to(IntegrityError(), rf.post("/api/v1/tournaments/")) is None
