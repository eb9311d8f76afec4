import pytest

from tests.push_service import Subscriber
from tournaments import tasks


@pytest.fixture
def turn_on(receiver):
    """Connects a phone, and does what its page does when the button is tapped."""

    def subscribe(room, name, *, subscriber=None, phone=None, language="en"):
        subscriber = subscriber or Subscriber(receiver)
        subscriber.phone = phone or room.phone(name)
        answer = subscriber.phone.post(
            room.public_url("push"), subscriber.fields, headers={"Accept-Language": language}
        )
        assert answer.status_code == 200, answer.json()
        return subscriber

    return subscribe


@pytest.fixture
def later(waiting_for):
    return waiting_for(tasks.resume_push)
