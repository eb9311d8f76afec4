"""An open night that counts for a season, where the same four play game after game."""

import pytest

from tests.events import uids
from tests.tournaments.league import League
from tests.tournaments.room import text_of
from tournaments.achievements.commands import claiming, ruling
from tournaments.events.commands.events import finish_event
from tournaments.models import Claim
from tournaments.open_play.commands import evening


@pytest.fixture
def league(owner):
    return League(owner, match_points_factor=0)


@pytest.fixture
def achievement(league, night):
    """ABCD are in their second game, and EFGH still in their first."""
    league.store.tournaments.update(season=league.season)
    night.set({"phases.1.params.hold_minutes": 0, "phases.1.params.counted_games": 1})
    night.win("A")
    return league.season.achievements.create(name="First blood", points=2).uid


def test_an_achievement_from_a_game_past_the_cap_does_not_count(league, night, achievement):
    night.do(ruling.give_achievement, achievement, uids("AB"), 1)
    night.do(ruling.give_achievement, achievement, uids("ACE"), 2)
    past, within = (text_of(night.phone(name).get(night.public_url("me"))) for name in "AE")
    assert "does not score for you" in past
    assert "My achievements: +2" in past
    assert "does not score for you" not in within

    night.do(evening.close_queue)
    night.win("A")
    night.win("E")
    night.do(finish_event)
    league.count()

    assert sorted(line[2:] for line in league.table if not line.endswith(" 0")) == ["A 2", "B 2", "E 2"]


def test_staff_confirm_a_slow_table_s_claim_rather_than_doubling_it(night, achievement):
    player = night.player("E")
    claiming.claim_achievement(player, night.tournament, night.table(2).pod.uid, achievement, player.uid)
    night.do(ruling.give_achievement, achievement, [player.uid], 2)
    assert list(Claim.objects.values_list("round_number", "confirmed")) == [(1, True)]
