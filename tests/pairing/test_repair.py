from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from pairing import add_round
from pairing.repair import Way, exchange, pair_again, seat_arrivals, seat_the_rest, situation_of
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, letters, play, uids, with_players
from tests.pairing.support import everyone_in, made_up, partitions, pods_of, seats_of


def arriving(tournament, names, locked=()):
    return seat_arrivals(situation_of(tournament, locked), uids(names))


def without(tournament, absent, seed):
    """The next round, paired while these players were dropped."""
    players = tuple(replace(p, status=Status.DROPPED) if p.uid in absent else p for p in tournament.players)
    return replace(add_round(replace(tournament, players=players), seed), players=tournament.players)


def test_two_latecomers_fill_the_short_pods_and_nobody_moves():
    friday = play(event("commander", "ABCDEFGHIJKL"), "ABCD", "EFG", "HIJ")
    fill, table, byes = arriving(friday, "KL")
    assert (fill.way, table.way, byes.way) == (Way.FILL, Way.NEW_TABLE, Way.BYE)
    assert [seats[:3] for seats in seats_of(fill.round)] == ["ABC", "EFG", "HIJ"]
    assert [len(seats) for seats in seats_of(fill.round)] == [4, 4, 4]
    assert (fill.price.moved, table.price.moved) == (0, 1)
    assert [len(seats) for seats in seats_of(table.round)] == [3, 3, 3, 3]


def test_a_latecomer_meets_the_bye_or_another_latecomer_but_takes_no_awarded_bye():
    odd = play(event("mtg", "ABCD"), "AB", byes="C")
    best = arriving(odd, "D")[0]
    assert (best.way, pods_of(best.round), best.round.byes) == (Way.MEET_THE_BYE, {"AB", "CD"}, ())
    assert letters(arriving(with_players(odd, "C", awarded_byes=1), "D")[0].round.byes) == "CD"
    best = arriving(play(event("mtg", "ABCD"), "AB"), "CD")[0]
    assert (best.way, pods_of(best.round)) == (Way.NEW_TABLE, {"AB", "CD"})


def test_locked_tables_pinned_players_and_the_last_usable_table_are_respected():
    full = play(event("commander", "ABCDEFGHIJ"), "ABCD", "EFGH")
    assert seats_of(arriving(full, "IJ", locked=[2])[0].round)[1] == "EFGH"
    pinned = with_players(full, "EFG", pinned_table=2)
    assert pods_of(arriving(pinned, "IJ", locked=[1])[0].round) == {"ABCD", "EFG", "HIJ"}
    assert arriving(with_players(full, "I", pinned_table=9), "IJ")[0].round.pod_of[uids("I")[0]].table == 9
    crowded = replace(full, config=replace(full.config, options={"last_table": 2}))
    assert [repair.way for repair in arriving(crowded, "IJ")] == [Way.BYE]


def test_those_left_by_two_no_shows_play_each_other():
    best = seat_the_rest(situation_of(play(event("mtg", "ABCDEF"), "AB", "CD", "EF")), uids("AF"))[0]
    assert (pods_of(best.round), best.price.moved) == ({"BE", "CD"}, 1)


def test_a_pod_left_with_two_borrows_a_player_or_plays_on():
    situation = situation_of(play(event("commander", "ABCDEFG"), "ABCD", "EFG"))
    best, *_, last = seat_the_rest(situation, uids("G"))
    assert [len(seats) for seats in seats_of(best.round)] == [3, 3]
    assert (last.way, seats_of(last.round)) == (Way.AS_IT_IS, ["ABCD", "EF"])


def test_nobody_leaves_a_table_with_a_result():
    with pytest.raises(RuleError, match="Table 1 cannot change"):
        seat_the_rest(situation_of(play(event("mtg", "ABCD"), "AB 2-0", "CD")), uids("A"))


def test_players_paired_on_each_others_points_exchange_places():
    first = play(event("mtg", "ABCDEFGH"), "AB 0-2", "CD 2-0", "EF 2-0", "GH 2-0")
    second = play(first, "AC", "EG", "BF", "DH")
    assert seats_of(exchange(situation_of(second), uids("AB")).round) == ["BC", "EG", "AF", "DH"]
    assert exchange(situation_of(second, locked=[3]), uids("AB")) is None
    assert exchange(situation_of(second), uids("CD")) is None


def test_pairing_some_tables_again_leaves_the_others_and_the_bye():
    first = play(event("mtg", "ABCDEFG"), "AB 2-0", "CD 2-0", "EF 2-0", byes="G")
    situation = situation_of(play(first, "AD", "CB", "EG", byes="F"))
    after = pair_again(situation, [1, 2], seed=1).round
    assert (seats_of(after), letters(after.byes)) == (["AC", "BD", "EG"], "F")
    assert everyone_in(pair_again(situation, None, seed=1).round) == list(uids("ABCDEFG"))


def price_by_hand(situation, leaving, tables, byes):
    """The definition in the manual, written out without the engine."""
    inputs, before = situation.inputs, situation.round
    entrant = {e.uid: e for e in inputs.entrants}
    gone = {*leaving, *(uid for pod in before.pods if pod.table in situation.locked for uid in pod.players)}
    lowest = min((e.points for e in inputs.entrants if e.uid not in gone), default=0)
    new_byes = [uid for uid in byes if uid not in before.byes]
    clashes = sum(entrant[uid].byes for uid in new_byes)
    gaps = [entrant[uid].points - lowest for uid in new_byes]

    def spans(a, b):
        points = (
            [entrant[uid].points for uid in before.pod_of[a.uid].players] if a.uid in before.pod_of else []
        )
        return bool(points) and min(points) <= b.points <= max(points)

    for table in tables:
        new = [
            (entrant[a], entrant[b])
            for a, b in combinations(table, 2)
            if a not in before.pod_of or b not in before.pod_of[a].players
        ]
        clashes += sum(a.met.count(inputs.index_of[b.uid]) + bool({*a.tags} & {*b.tags}) for a, b in new)
        gaps.append(
            max((abs(a.points - b.points) for a, b in new if not spans(a, b) and not spans(b, a)), default=0)
        )
    overreach = round(sum(max(0, gap - situation.fair_gap) ** 2 for gap in gaps), 3)
    return max(0, len(byes) - len(before.byes)), clashes, overreach


def size_by_hand(before, leaving, tables, byes):
    """Players moved, at the best numbering of the tables, and players told."""
    old = [set(pod.players) for pod in before.pods] + [set()] * (len(tables) - len(before.pods))
    staying = max(
        sum(len(was.intersection(table)) for was, table in zip(order, tables, strict=True))
        for order in permutations(old, len(tables))
    )
    moved = len(before.outcomes.keys() - set(leaving)) - staying - len(set(byes) & set(before.byes))
    return moved, sum(len(t) for t in tables if set(t) not in old) + len(set(byes) - set(before.byes))


def size_plans(players, sizes):
    if not players:
        yield []
    for index, size in enumerate(sizes):
        if size <= players:
            yield from ([size, *rest] for rest in size_plans(players - size, sizes[index:]))


def brute_force(situation, arrivals, leaving):
    before, sizes = situation.round, situation.inputs.pod_sizes
    locked = [pod.players for pod in before.pods if pod.table in situation.locked]
    free = sorted({*before.outcomes, *arrivals}.difference(leaving, *locked))
    seatings = [
        ([*locked, *tables], byes)
        for resting in range(max(min(sizes) - 1, len(before.byes)) + 1)
        for plan in size_plans(len(free) - resting, sizes)
        for byes in combinations(free, resting)
        for tables in partitions([uid for uid in free if uid not in byes], plan)
    ]
    prices = [price_by_hand(situation, leaving, *seating) for seating in seatings]
    fairest = min(prices)
    fair = (seating for seating, price in zip(seatings, prices, strict=True) if price == fairest)
    return fairest, min(size_by_hand(before, leaving, *seating) for seating in fair)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("preset", ["mtg", "commander"])
def test_the_first_option_is_as_fair_and_as_small_as_brute_force_finds(preset, seed):
    random = Random(seed)
    played = made_up(preset, random.randint(8, 10), random.randint(0, 3), seed, n_rounds=6)
    tagged = tuple(replace(p, tags=("team",) * (random.random() < 0.3)) for p in played.players)
    played = replace(played, players=tagged, config=replace(played.config, options={"keep_apart": "swiss"}))
    chosen = random.sample([player.uid for player in played.players], random.randint(1, 2))
    arrivals, leaving = (chosen, []) if seed % 3 else ([], chosen)
    published = without(played, arrivals, seed)
    before = published.rounds[-1]
    locked = [p.table for p in before.pods if random.random() < 0.2 and not set(leaving) & set(p.players)]
    situation = situation_of(published, locked)

    best = (seat_arrivals(situation, arrivals) if arrivals else seat_the_rest(situation, leaving))[0]

    after = best.round
    tables = [pod.players for pod in after.pods]
    found = price_by_hand(situation, leaving, tables, after.byes)
    assert (found, (best.price.moved, best.price.told)) == brute_force(situation, arrivals, leaving)
    assert (best.price.moved, best.price.told) == size_by_hand(before, leaving, tables, after.byes)
    assert everyone_in(after) == sorted({*before.outcomes, *arrivals} - set(leaving))
    assert all(pod in after.pods for pod in before.pods if pod.table in locked)


@pytest.mark.parametrize("preset", ["mtg", "commander"])
@pytest.mark.parametrize("late", [1, 2, 9])
def test_in_a_large_field_the_leaders_are_seated_fairly_with_few_moves(preset, late):
    played = made_up(preset, 200, 3, n_rounds=8)
    leaders = compute_standings(played).swiss_order[:late]
    best = seat_arrivals(situation_of(without(played, leaders, 1)), leaders)[0]
    assert best.price.unfairness == (0, 0, 0)
    assert best.price.moved <= 2 + late
    assert everyone_in(best.round) == sorted(player.uid for player in played.players)
