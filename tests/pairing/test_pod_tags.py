"""Keep-apart tags in pods, where so many share one that most tables must have some."""

from collections import Counter
from dataclasses import replace
from functools import cache
from hashlib import sha256
from math import comb
from random import Random

import pytest

from pairing import Arrangement, Inputs, gather_inputs, pair, review
from pairing.pods.costs import Costs
from tests.pairing.support import everyone_in, made_up

PLAYERS = 1003  # So that one pod is short.
TAGGINGS = {
    "all": lambda random: ("a",),
    "most": lambda random: ("a",) * (random.random() < 0.9),
    "half": lambda random: ("a",) * (random.random() < 0.5),
    "two": lambda random: (random.choice("ab"),),
    "several": lambda random: tuple(tag for tag in "abc" if random.random() < 0.55),
    "clubs": lambda random: (f"club {random.randrange(20)}",),
    "half and clubs": lambda random: ("a",) * (random.random() < 0.5) + (f"club {random.randrange(150)}",),
}


@cache
def untagged(number, players=PLAYERS):
    return gather_inputs(made_up("commander", players, number - 1, n_rounds=5))


def tagged(number, tagging, players=PLAYERS):
    inputs, random = untagged(number, players), Random(number)
    entrants = tuple(entrant._replace(tags=TAGGINGS[tagging](random)) for entrant in inputs.entrants)
    return replace(inputs, entrants=entrants)


def totals(inputs, round_):
    return {str(label): value for label, value in review(inputs, round_).totals}


def fewest_pairs(holders, round_):
    """Seat each holder in turn at a table with room that has fewest of them."""
    joined = sorted(seat for pod in round_.pods for seat in range(len(pod.players)))
    return sum(joined[:holders])


def digest(round_):
    return sha256(repr([pod.players for pod in round_.pods]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("tagging", ["all", "most", "half", "two", "half and clubs"])
def test_large_tags_are_shared_as_little_as_they_can_be_with_no_repeat(number, tagging):
    inputs = tagged(number, tagging)
    holders = Counter(tag for entrant in inputs.entrants for tag in entrant.tags)

    round_ = pair(inputs, 1)

    assert everyone_in(round_) == sorted(inputs.index_of)
    found = totals(inputs, round_)
    assert found["Unmet tags"] == sum(fewest_pairs(count, round_) for count in holders.values())
    assert found["Repeats"] == 0


def test_a_tag_that_everyone_has_costs_no_spread():
    inputs, plain = tagged(3, "all"), untagged(3)

    assert totals(inputs, pair(inputs, 1))["Points spread"] == totals(plain, pair(plain, 1))["Points spread"]


@pytest.mark.parametrize("number", [1, 3])
def test_overlapping_tags_are_shared_less_than_by_searching_table_by_table(number):
    inputs = tagged(number, "several")

    now, before = pair(inputs, 1), pair(replace(inputs, method=2), 1)

    assert totals(inputs, now)["Unmet tags"] < totals(inputs, before)["Unmet tags"]


def test_shared_tags_that_cannot_be_avoided_are_not_searched_one_by_one(monkeypatch):
    swaps, of_swap = [], Costs.of_swap
    monkeypatch.setattr(Costs, "of_swap", lambda *args: swaps.append(1) or of_swap(*args))
    inputs = tagged(1, "all")

    round_ = pair(inputs, 1)

    assert totals(inputs, round_)["Unmet tags"] == sum(comb(len(pod.players), 2) for pod in round_.pods)
    assert len(swaps) < PLAYERS


def test_players_seated_by_hand_stay_together_although_they_share_the_tag():
    inputs = tagged(3, "half", players=1000)  # No short pod, so the group has a seat to fill.
    group = tuple(entrant.uid for entrant in inputs.entrants if entrant.tags)[::100][:3]

    round_ = pair(replace(inputs, arrangement=Arrangement(groups=(group,))), 1)

    assert set(group) < set(round_.pod_of[group[0]].players)


def test_a_swept_round_follows_from_its_stored_inputs_and_seed():
    inputs = tagged(3, "several")

    assert pair(Inputs.from_json(inputs.to_json()), 1) == pair(inputs, 1)
    assert digest(pair(inputs, 2)) != digest(pair(inputs, 1))


@pytest.mark.parametrize("number", [1, 3])
def test_small_tags_give_the_round_of_the_second_method(number):
    inputs = tagged(number, "clubs")

    assert pair(inputs, 1) == pair(replace(inputs, method=2), 1)


@pytest.mark.parametrize(
    ("method", "number", "then"),
    [
        (2, 1, "53b96fb0ee67"),
        (2, 2, "75b1dd98661c"),
        (2, 3, "6ad6d61c3d97"),
        (3, 1, "d9e55b20f40b"),
        (3, 2, "f6d11141e43f"),
        (3, 3, "31960e8a87d4"),
    ],
)
def test_each_method_gives_the_round_that_it_first_gave(method, number, then):
    """Published rounds must still verify. If this fails, raise `METHOD` and leave these digests alone."""
    inputs = replace(tagged(number, "most", players=563), method=method)

    assert inputs.is_current
    assert digest(pair(inputs, 7)) == then
