"""Each verdict of a review, held up against every seating of a small field."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from pairing import Verdict, gather_inputs, pair, review
from tests.events import DISTINCT_PRESETS, event, play, with_players
from tests.pairing.support import (
    by_hand,
    compromises,
    eventful,
    made_up,
    paired,
    partitions,
    pods_of,
    reseated,
)


def amounts(inputs, tables, byes):
    """How much of each kind a seating has, written apart from the engine."""
    entrants = inputs.entrants
    pairs = [pair_ for table in tables for pair_ in combinations(table, 2)]
    exponent = inputs.params.get("rematch_penalty_exponent", 1)
    found = Counter(
        repeat=sum(entrants[a].met.count(b) ** exponent for a, b in pairs),
        tag=sum(bool(set(entrants[a].tags) & set(entrants[b].tags)) for a, b in pairs),
        bye=sum(entrants[player].byes for player in byes),
    )
    if inputs.pod_sizes != (2,):
        found["short_pod"] = sum(entrants[p].short_pods > 0 for t in tables if len(t) < 4 for p in t)
        points = [[entrants[player].points for player in table] for table in tables]
        found["pair_down"] = sum(max(table) - min(table) for table in points)
        return found
    level = sorted({entrant.points for entrant in entrants}).index
    found["pair_down"] = sum((level(entrants[a].points) - level(entrants[b].points)) ** 2 for a, b in pairs)
    found["pair_down"] += sum(level(entrants[player].points) ** 2 for player in byes)
    for a, b in pairs if inputs.sides else ():
        if (lead := entrants[a].first_against.count(b) - entrants[b].first_against.count(a)) == 0:
            lead = entrants[a].bias - entrants[b].bias
        corp, runner = (b, a) if lead > 0 else (a, b)
        found["sides"] += (entrants[corp].bias > 0) + (entrants[runner].bias < 0)
    return found


def every_seating(inputs, round_):
    fewest = min(entrant.byes for entrant in inputs.entrants)
    may_rest = [i for i, e in enumerate(inputs.entrants) if e.byes < max(inputs.max_byes, fewest + 1)]
    for byes in combinations(may_rest, len(round_.byes)):
        seated = [index for index in range(len(inputs.entrants)) if index not in byes]
        for tables in partitions(seated, [len(pod.players) for pod in round_.pods]):
            yield amounts(inputs, tables, byes)


def check_verdicts(inputs, round_, seatings):
    tables = [[inputs.index_of[uid] for uid in pod.players] for pod in round_.pods]
    own = amounts(inputs, tables, [inputs.index_of[uid] for uid in round_.byes])
    found = review(inputs, round_).compromises
    for compromise in found:
        kind, entrants = compromise.kind, [inputs.entrants[inputs.index_of[p]] for p in compromise.players]
        is_first = not any(e.byes if kind == "bye" else e.short_pods for e in entrants)
        if (
            kind not in own
            or (kind in ("bye", "short_pod") and is_first)
            or "Swap" in str(compromise.message)
        ):
            continue
        less = [other for other in seatings if other[kind] < own[kind]]
        if compromise.verdict is Verdict.FORCED and kind in ("tag", "pair_down") and inputs.pod_sizes == (2,):
            assert all(other["repeat"] + other["bye"] > own["repeat"] + own["bye"] for other in less)
        elif compromise.verdict is Verdict.FORCED:
            assert not less, compromise
        elif compromise.verdict is Verdict.AVOIDABLE:
            assert less, compromise
    return {(compromise.kind, compromise.verdict) for compromise in found}


def shuffled(round_, random):
    players = [uid for pod in round_.pods for uid in pod.players]
    random.shuffle(players)
    pods = [replace(pod, players=tuple(players.pop() for _ in pod.players)) for pod in round_.pods]
    return replace(round_, pods=tuple(pods))


@pytest.mark.parametrize(
    ("preset", "players"),
    [("mtg", 7), ("mtg", 8), ("netrunner-single", 7), ("netrunner-single", 8)]
    + [("commander", players) for players in (7, 8, 9, 10)],
)
def test_no_verdict_is_contradicted_by_any_seating(preset, players):
    random, seen = Random(players), set()
    for seed in range(3):
        for state in eventful(preset, players, 6, seed, options={"keep_apart": "swiss"}, max_byes=2):
            tags = [tuple(tag for tag in "xy" if random.random() < seed * 0.2) for _ in state.players]
            people = tuple(replace(p, tags=own) for p, own in zip(state.players, tags, strict=True))
            inputs = gather_inputs(replace(state, players=people))
            draft = pair(inputs, seed)
            seatings = list(every_seating(inputs, draft))

            as_paired = check_verdicts(inputs, draft, seatings)
            seen |= as_paired | check_verdicts(inputs, shuffled(draft, random), seatings)

            assert Verdict.AVOIDABLE not in {verdict for _, verdict in as_paired}
    assert {("repeat", Verdict.AVOIDABLE), ("pair_down", Verdict.FORCED)} <= seen


@pytest.mark.parametrize("seed", range(3))
def test_the_repeats_of_twelve_commander_players_in_round_three_are_forced(seed):
    played = made_up("commander", 12, 2, seed)
    inputs, draft = gather_inputs(played), paired(played, seed)

    assert [found.verdict for found in compromises(played, draft, "repeat")] == [Verdict.FORCED] * 6
    check_verdicts(inputs, draft, list(every_seating(inputs, draft)))


def test_a_single_sided_rematch_that_keeps_sides_or_points_even_is_a_trade_off():
    verdicts = set()
    for state in eventful("netrunner-single", 8, 4, seed=0):
        inputs, draft = gather_inputs(state), paired(state, 0)
        assert any(not other["repeat"] for other in every_seating(inputs, draft))
        verdicts |= {(found.verdict, found.forced) for found in compromises(state, draft, "repeat")}

    assert verdicts == {(Verdict.TRADE_OFF, None)}


def test_a_rematch_that_no_round_avoids_is_forced_with_sides_too():
    played = play(event("netrunner-single", "AB"), "AB 30")

    assert [found.verdict for found in compromises(played, paired(played), "repeat")] == [Verdict.FORCED]


def test_a_pair_down_that_keeps_a_tag_apart_is_a_trade_off():
    start = with_players(event("mtg", "ABCD", options={"keep_apart": "swiss"}), "AC", tags=("club",))
    played = play(start, "AB 20", "CD 20")

    assert {found.verdict for found in compromises(played, paired(played), "pair_down")} == {
        Verdict.TRADE_OFF
    }


def test_a_second_bye_that_staff_swapped_in_is_avoidable():
    played = play(event("mtg", "ABC", max_byes=2), "AB 20", byes="C")
    draft = paired(played)
    edited = replace(reseated(draft, "AB"), byes=played.rounds[0].byes)

    assert [found.verdict for found in compromises(played, edited, "bye", baseline=draft)] == [
        Verdict.AVOIDABLE
    ]


def test_what_staff_asked_for_is_chosen():
    played, asked = play(event("mtg", "ABCDE"), "AB 20", "CD 20", byes="E"), by_hand("AB", byes="C")

    found = review(gather_inputs(played, asked), paired(played, 1, asked)).compromises

    assert {c.kind for c in found if c.verdict is Verdict.CHOSEN} == {"repeat", "bye", "pair_down"}


@pytest.mark.parametrize("preset", DISTINCT_PRESETS)
def test_every_preset_keeps_a_tag_apart_in_round_one(preset):
    start = with_players(event(preset, "ABCDEFGH"), "AB", tags=("family",))

    assert not any({"A", "B"} <= set(pod) for seed in range(40) for pod in pods_of(paired(start, seed)))
