"""What holds for every tiebreaker, over seeded random events and any settings."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from interchange import write_log
from rulebook.config import SWISS
from rulebook.messages import RuleError
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import DOUBLE_LOSS, Game, Status
from scoring import TIEBREAKERS, compute_standings, explain, scoring_for
from scoring.arithmetic import Exact
from scoring.odds.future import Future
from scoring.tiebreakers import Figures
from tests.events import event, play, with_groups
from tests.scoring.builders import NAMES, order, random_round, with_params
from tests.scoring.test_explain import text, why
from tests.scoring.test_odds import as_played
from tests.scoring.tiebreakers.naive import Naive, mean, share

KEYS = [key for key in TIEBREAKERS if hasattr(Naive, key)]
PRESETS = ("mtg", "commander", "commander-places", "catan")  # Between them, they offer every tiebreaker.
SETTINGS = {"commander-places": {"game_params": {"table_report": "highest_score"}}}
# How far lines that are shown rounded can be from their exact sum.
ROUNDING = {"sos": 5.1e-4, "esos": 5.1e-4, "vp_share": 2.1e-4, "ctb": 7e-3, "buchholz": 0.06}
each_scoring = pytest.mark.parametrize("preset", PRESETS)


def offered(tournament):
    return next(p for p in scoring_for(tournament.config).params if p.name == "tiebreak_order").choices


def with_tables_played(random, played, round_, pending):
    ruleset, pods = ruleset_for(played.config), []
    for pod in round_.pods:
        match = ruleset.match(played.config, round_.number, SWISS, pod.players)
        games = () if random.random() < pending else ruleset.simulate_games(played.config, match, random)
        games = DOUBLE_LOSS if len(pod.players) == 2 and random.random() < 0.1 else games
        pods.append(replace(pod, games=games, result=ruleset.result(pod.players, games)))
    return replace(round_, pods=tuple(pods), unfilled=False)


def untidy_event(seed, preset, keys=tuple(TIEBREAKERS), pending=0.1):
    """With drops, late entries, byes, match losses, double losses, rematches and an adjustment."""
    random = Random(seed)
    played = event(preset, NAMES[:13], n_rounds=6, top_cut=4, **SETTINGS.get(preset, {}))
    stays = {
        p.uid: range(random.choice([0, 0, 0, 1, 2]), random.choice([1, 2, 3, 9, 9, 9, 9]))
        for p in played.players
    }
    for index in range(4):
        present = replace(played, players=tuple(p for p in played.players if index in stays[p.uid]))
        round_ = random_round(random, present, pending=1, mishaps=0.08).rounds[-1]
        round_ = with_tables_played(random, played, round_, pending if index == 3 else 0)
        played = replace(played, rounds=(*played.rounds, round_))
    players = [p if 4 in stays[p.uid] else replace(p, status=Status.DROPPED) for p in played.players]
    players[0] = replace(players[0], adjustment=random.choice([0, 1, -3]))
    chain = [key for key in random.sample(keys, len(keys)) if key in offered(played)]
    # Far down a chain nobody is level any more.
    for key in ("head_to_head", "head_to_head_of_two") if seed % 2 else ():
        chain.insert(random.randrange(2), chain.pop(chain.index(key)))
    return with_params(
        replace(played, players=tuple(players)),
        win_points=random.choice([3, 3, 1]),
        loss_points=random.choice([0, 0, 1]),
        tiebreak_order=chain,
        tiebreak_floor=random.choice(["0", "0.25", "1/3"]),
        tiebreak_cap=random.choice([None, "0.9", "0.3"]),
        dropped_cap=random.choice([None, "0.75", "0.5"]),
        freeze_dropped=random.random() < 0.6,
    )


def test_these_events_reach_every_tiebreaker():
    assert {key for preset in PRESETS for key in offered(event(preset, ""))} == set(TIEBREAKERS)


@pytest.mark.parametrize("preset", ["mtg", "commander"])
def test_every_value_and_the_order_are_those_of_a_naive_implementation(preset):
    for seed in range(16):
        played = untidy_event(seed, preset, KEYS)
        for as_of in (0, 2, 4):
            naive, standings = Naive(played, as_of), compute_standings(played, as_of)
            for row in standings.rows:
                assert row.tiebreakers == {k: naive.value(k, row.uid, as_of) for k in row.tiebreakers}, seed
            keys = [
                [-row.points, *(row.value(c) * (1 if c.lower_is_better else -1) for c in standings.columns)]
                for row in standings.rows
            ]
            assert keys == sorted(keys)


@each_scoring
def test_simulated_values_are_the_exact_ones(preset):
    for seed in range(8):
        played = untidy_event(seed, preset, pending=0.5)
        scoring = scoring_for(played.config)
        swiss, active = scoring.swiss(played), [player.uid for player in played.active_players]
        sheets = Future(scoring, swiss, active, seed % 3, seed).play(3)
        simulated = np.array([np.broadcast_to(a, (14, 3)) for a in scoring.simulate(swiss, sheets)])
        for version in range(3):
            standings = compute_standings(written_back(played, sheets, version))
            for row in standings.rows:
                exact = [row.points, *map(float, row.tiebreakers.values())]
                assert simulated[:, swiss.index[row.uid], version] == pytest.approx(exact, abs=1e-9), seed


def written_back(played, sheets, version):
    """One simulated version as a snapshot, with its scores and the double losses that were already in."""
    index, rounds = {player.uid: index for index, player in enumerate(played.players)}, []
    lost = {(r.number, pod.players) for r in played.rounds for pod in r.pods if pod.double_loss}
    for round_, sheet in zip(as_played(played, sheets, version).rounds, sheets, strict=True):
        *_, score, has_score = np.broadcast_to(sheet.tallies(), (4, 14, 3))[..., version].tolist()
        pods = []
        for pod in round_.pods:
            scores = {uid: score[index[uid]] for uid in pod.players if has_score[index[uid]]}
            games = (Game(pod.result, scores=scores),) if scores else pod.games
            pods.append(replace(pod, games=DOUBLE_LOSS if (round_.number, pod.players) in lost else games))
        rounds.append(replace(round_, pods=tuple(pods), unfilled=False))
    return replace(played, rounds=tuple(rounds))


def numbers(lines, column):
    cells = [line[column] for line in lines if line[column] not in ("", "Not counted")]
    return [Fraction(cell[:-1]) / 100 if cell.endswith("%") else Fraction(cell) for cell in cells]


def added_up(key, lines, naive):
    """The value that a reader would get from a section's lines."""
    if key in ("omw", "ogw", "opponent_win_rate", "owp"):
        return mean(numbers(lines, -2), 0 if key == "owp" else naive.floor)
    if key in ("oomw", "oowp", "sos", "esos", "pml", "opml", "octb", "opponent_point_rate", "average_seat"):
        return mean(numbers(lines, -1), {"oomw": naive.floor, "average_seat": 0.5}.get(key, 0))
    if key == "gw":
        return naive.held(share(sum(numbers(lines[:-1], 2)), sum(numbers(lines[:-1], 3))))
    if key.startswith("pooled"):
        return min(999, int(1000 * share(sum(numbers(lines, -2)), sum(numbers(lines, -1)))))
    if key == "vp_share":
        return sum(numbers(lines, -2))
    if key == "ctb":
        return sum(points / 4**age for age, points in enumerate(reversed(numbers(lines, 1))))
    return len(lines) if key in ("games", "beaten") else sum(numbers(lines, -1))


@each_scoring
def test_the_lines_of_every_section_add_up_to_its_value(preset):
    for seed in range(8):
        played = untidy_event(seed, preset)
        standings = compute_standings(played)
        for row in standings.rows:
            _, *sections = explain(played, standings, row.uid).sections
            for column, section in zip(standings.columns, sections, strict=True):
                lines = text(section)
                assert all(len(line) == len(section.headers) for line in lines)
                assert "%(" not in str(section.summary)
                shown_to = ROUNDING.get(column.key, 5.1e-5)
                assert abs(added_up(column.key, lines, Naive(played)) - row.value(column)) < shown_to, (
                    column.key
                )


@each_scoring
def test_a_section_needs_nothing_beyond_its_reach(preset):
    played = untidy_event(0, preset)
    played = with_params(played, freeze_dropped=True, dropped_cap="0.4")
    scoring = scoring_for(played.config)
    swiss, rows = scoring.swiss(played), compute_standings(played).rows
    chain = [each for each in scoring.chain(swiss.params) if each.reach is not None]
    whole = Figures(scoring, swiss, swiss.sheets, Exact(), chain)
    for row, each in product(rows, chain):
        near = swiss.around(row.uid, each.reach)
        assert Figures(scoring, near, near.sheets, Exact(), chain).section(each, row) == whole.section(
            each, row
        )


@each_scoring
def test_a_setting_changes_the_tiebreakers_that_say_they_read_it_and_no_others(preset):
    changes = {"tiebreak_floor": "0.45", "tiebreak_cap": "0.5", "dropped_cap": "0.1"}
    events = [untidy_event(seed, preset) for seed in range(4)]
    keys = [key for key in events[0].config.scoring_params["tiebreak_order"] if "head_to_head" not in key]
    plain = {"tiebreak_order": keys, "tiebreak_floor": "0", "tiebreak_cap": None, "dropped_cap": None}
    for name, value in changes.items():
        moved = set()
        for played in (with_params(each, **plain) for each in events):
            before, after = (
                compute_standings(e).row_of for e in (played, with_params(played, **{name: value}))
            )
            moved |= {k for u in before for k in keys if before[u].tiebreakers[k] != after[u].tiebreakers[k]}
        assert moved == {key for key in keys if name in TIEBREAKERS[key].settings}


@pytest.mark.parametrize(
    ("preset", "keys", "error"),
    [
        ("mtg", ["omw", "gw", "omw"], "“omw” twice"),
        ("mtg", ["average_seat"], "not “average_seat”"),
        ("commander", ["gw"], "not “gw”"),
        ("netrunner", ["luck"], "not “luck”"),
    ],
)
def test_repeated_unsuitable_and_unknown_keys_are_refused(preset, keys, error):
    with pytest.raises(RuleError, match=error):
        compute_standings(with_params(event(preset, "AB"), tiebreak_order=keys))


@pytest.mark.parametrize("preset", ["mtg", "commander", "netrunner"])
def test_a_log_states_no_setting_that_the_event_left_alone(preset):
    log = write_log(event(preset, "AB")).decode()
    assert not any(
        name in log for name in ("tiebreak_order", "tiebreak_cap", "dropped_cap", "freeze_dropped")
    )
    assert ("tiebreak_floor" in log) is (preset == "mtg")


def test_a_chosen_order_holds_in_a_round_robin_and_reads_its_matches():
    played = with_groups(event("round-robin", "ABCD"), "ABCD")
    played = play(play(play(played, "AD 2-0", "BC 2-0"), "DC 1-1", "AB 2-1"), "BD 2-0", "CA 2-0")
    assert order(played) == "ABCD"
    chosen = with_params(played, tiebreak_order=["gw", "sonneborn_berger"])
    assert order(chosen) == "BACD"
    assert [each.value for each in why(chosen, "A").sections] == ["6", "57.14%", "2.50"]


def test_the_manual_defines_every_tiebreaker():
    manual = (Path(__file__).parents[3] / "docs" / "tiebreakers.md").read_text(encoding="utf-8")
    assert [key for key in TIEBREAKERS if f"| `{key}` |" not in manual] == []
