"""What the form on a player's page asks for, and what it says of itself."""

import pytest

from tests.events import uid
from tests.tournaments.room import form_data, text_of


def test_an_adjustment_needs_a_reason(duels, desk):
    address = duels.staff_url("player", uid("A"))
    posted = form_data(desk.get(address).context["form"]) | {"adjustment": -3}
    assert "Say why" in text_of(desk.post(address, posted))
    assert duels.player("A").adjustment == 0
    desk.post(address, posted | {"adjustment_reason": "Late list"})
    assert (duels.player("A").adjustment_reason, duels.points("A")) == ("Late list", -3)


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("first_round", "apart in round 1"),
        ("swiss", "apart before any playoff"),
        ("never", "have no effect"),
    ],
)
def test_the_tags_field_says_what_tags_do_in_this_event(duels, desk, setting, told):
    duels.set({"options.keep_apart": setting})
    assert told in text_of(desk.get(duels.staff_url("player", uid("A"))))
