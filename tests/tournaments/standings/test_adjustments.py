from dataclasses import replace

import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid, with_players
from tests.tournaments.room import text_of
from tournaments.standings.commands.adjustments import check_adjustment

PLAYED = play(event("commander", "ABCD"), "ABCD 1")
ADJUSTED = with_players(PLAYED, "D", adjustment=9, adjustment_reason="<b>Best</b> deck")


def test_why_shows_the_reason_as_text(store, client):
    room = store(ADJUSTED)
    assert "Adjustment: <b>Best</b> deck" in text_of(client.get(room.public_url("why", uid("D"))))


def test_wagers_take_none_but_let_one_be_removed(store):
    wagers = store(replace(ADJUSTED, config=event("hareruya", "").config)).tournament
    check_adjustment(wagers, 0)
    with pytest.raises(RuleError, match="cannot count"):
        check_adjustment(wagers, 1)


def test_a_scoring_that_would_leave_one_out_is_refused(store):
    room = store(ADJUSTED)
    with pytest.raises(RuleError, match="First remove those of: D"):
        room.set({"scoring_logic": "ScoringHareruya"})
    assert room.order[0] == "D"
