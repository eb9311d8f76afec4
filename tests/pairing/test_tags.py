"""Keep-apart tags in 1v1, where many players share one."""

from dataclasses import replace
from random import Random

import pytest

from pairing import gather_inputs, pair
from pairing.duels import optimum
from pairing.duels.ladder import BYE
from pairing.field import field_of
from pairing.logics.duel import ladder_of
from tests.events import event, with_players
from tests.pairing.support import eventful, made_up, seats_of
from tests.pairing.test_duels import full_graph_cost


def tagged(tournament, tags_of):
    players = tuple(replace(player, tags=tags_of(place)) for place, player in enumerate(tournament.players))
    return replace(tournament, players=players)


@pytest.mark.parametrize("players", [17, 24, 41])
def test_a_field_of_large_teams_costs_what_full_graph_matching_does(players):
    random = Random(players)
    for state in list(eventful("mtg", players, 6, players, options={"keep_apart": "swiss"}))[1:]:
        inputs = gather_inputs(tagged(state, lambda _: tuple(tag for tag in "xy" if random.random() < 0.55)))
        ladder, round_ = ladder_of(field_of(inputs, random)), pair(inputs, 1)
        pairs = [[inputs.index_of[uid] for uid in pod.players] for pod in round_.pods]
        pairs += [(BYE, inputs.index_of[uid]) for uid in round_.byes]

        least = full_graph_cost(ladder.players + [BYE] * ladder.has_bye, ladder.cost)
        assert sum(ladder.cost(*pair_) for pair_ in pairs) == least


def test_teams_that_all_overlap_are_paired_without_matching_the_whole_field(monkeypatch):
    monkeypatch.setattr(optimum, "cheapest_matching", None)
    start = tagged(made_up("mtg", 301, 0), lambda place: ("abc"[place % 3], "bca"[place % 3]))

    assert len(pair(gather_inputs(start), 1).pods) == 150


def test_inputs_of_the_first_method_give_the_round_that_they_gave_then():
    start = with_players(event("mtg", "ABCDEFGHIJKLMNOPQ"), "ABCDEFGH", tags=("club",))
    inputs = replace(gather_inputs(start), method=1)

    assert inputs.is_current
    assert seats_of(pair(inputs, 7)) == ["NH", "QD", "EJ", "OC", "IP", "KG", "AL", "MF"]
