"""Round 1 of an event whose players have starting seeds."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import interchange
import pairing
import scoring
from pairing import Inputs, add_round, gather_inputs, pair
from pairing.simulation import play_round
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from tests.events import event, letters, uid, uids, with_players
from tests.pairing.support import (
    ALPHABET,
    always,
    by_hand,
    compromises,
    everyone_in,
    made_up,
    paired,
    partitions,
    pods_of,
)

TOGETHER = {"seeded_round": "together"}


def seeded(preset, order, unseeded="", **config):
    """The players of `order` have the seeds 10, 20 and so on."""
    tournament = event(preset, sorted(order + unseeded), **config)
    for seed, name in enumerate(order, 1):
        tournament = with_players(tournament, name, starting_seed=10 * seed)
    return tournament


def shared_tags(tournament, tables):
    tags = {player.uid: set(player.tags) for player in tournament.players}
    return sum(bool(tags[one] & tags[other]) for table in tables for one, other in combinations(table, 2))


@pytest.mark.parametrize(
    ("preset", "order", "options", "tables"),
    [
        ("mtg", "HGFEDCBA", {}, "DH CG BF AE"),
        ("netrunner", "HGFEDCBA", {}, "DH CG BF AE"),
        ("mtg", "AHBGCFDE", TOGETHER, "AH BG CF DE"),
        ("commander", ALPHABET[:16], {}, "AHIP BGJO CFKN DELM"),
        ("commander", ALPHABET[:10], {}, "AFG BEH CDIJ"),
        ("commander", "JIHGFEDCBA", TOGETHER, "GHIJ DEF ABC"),
    ],
)
def test_seeds_decide_who_meets_in_round_one(preset, order, options, tables):
    tournament = seeded(preset, order, options=options)
    for seed in range(5):
        assert pods_of(paired(tournament, seed)) == set(tables.split())


def test_seeds_replace_the_logic_that_the_settings_name_for_round_one_only():
    tournament = add_round(seeded("commander", ALPHABET[:8], pairing_rounds=always("PairingRandom")), 1)
    tournament = add_round(play_round(tournament, Random(1)), 1)
    assert [round_.logic for round_ in tournament.rounds] == ["PairingSeedsApart", "PairingRandom"]
    assert pairing.logic_label("PairingSeedsApart") == "Seeded, with the strong apart"


def test_those_with_no_seed_come_last_by_lot():
    rounds = [pods_of(paired(seeded("mtg", "AB", "CD"), seed)) for seed in range(20)]
    assert set(map(frozenset, rounds)) == {frozenset({"AC", "BD"}), frozenset({"AD", "BC"})}


def test_neither_table_numbers_nor_byes_give_seeds_away():
    rounds = [paired(seeded("mtg", "ABCDE"), seed) for seed in range(60)]
    assert {letters(round_.byes) for round_ in rounds} == set("ABCDE")
    assert {r.pod_of[uid("A")].table for r in rounds if uid("A") in r.pod_of} == {1, 2}


def test_drops_awarded_byes_reservations_and_pins_are_honoured():
    tournament = with_players(seeded("mtg", ALPHABET[:10]), "A", status=Status.DROPPED)
    tournament = with_players(with_players(tournament, "B", awarded_byes=1), "C", pinned_table=9)
    round_ = paired(tournament, arrangement=by_hand("DE"))
    assert pods_of(round_) == {"DE", "CH", "FI", "GJ"}
    assert (letters(round_.byes), round_.pod_of[uid("C")].table) == ("B", 9)


def test_a_group_seated_by_hand_is_filled_up_with_its_like():
    round_ = paired(seeded("commander", ALPHABET[:12], options=TOGETHER), arrangement=by_hand("FG"))
    assert pods_of(round_) == {"ABCD", "EFGH", "IJKL"}


def test_a_shared_tag_moves_only_the_nearest_seeds():
    tournament = with_players(seeded("mtg", ALPHABET[:12]), "AG", tags=("club",))
    assert pods_of(paired(tournament)) == {"AH", "BG", "CI", "DJ", "EK", "FL"}


def test_the_bye_goes_to_a_team_that_would_otherwise_meet_itself():
    tournament = with_players(seeded("mtg", "ABCDE"), "ABC", tags=("club",))
    for seed in range(10):
        assert letters(paired(tournament, seed).byes) in "ABC"
        assert not compromises(tournament, paired(tournament, seed), "tag")


@pytest.mark.parametrize("options", [{}, TOGETHER])
@pytest.mark.parametrize(("preset", "size"), [("mtg", 8), ("commander", 10)])
def test_no_seating_has_fewer_shared_tags(preset, size, options):
    random = Random(size)
    for seed in range(6):
        tournament = seeded(preset, "".join(random.sample(ALPHABET[:size], size)), options=options)
        for tag in "xy":
            tournament = with_players(tournament, random.sample(ALPHABET[:size], 5), tags=(tag,))
        inputs = gather_inputs(tournament)
        round_ = pair(inputs, seed)
        tables = [pod.players for pod in round_.pods]
        every = partitions(list(uids(ALPHABET[:size])), list(map(len, tables)))
        assert shared_tags(tournament, tables) == min(shared_tags(tournament, each) for each in every)
        assert all(found.forced for found in compromises(tournament, round_, "tag"))
        assert pair(Inputs.from_json(json.loads(json.dumps(inputs.to_json()))), seed) == round_


@pytest.mark.parametrize("options", [{}, TOGETHER])
@pytest.mark.parametrize("preset", ["mtg", "commander"])
def test_any_field_and_arrangement_places_everyone_once(preset, options):
    random = Random(preset)
    for size in range(7, 24):
        names = random.sample(ALPHABET[:size], size)
        tournament = seeded(preset, "".join(names[:5]), "".join(names[5:]), options=options)
        tournament = with_players(tournament, random.sample(names, 3), tags=("club",))
        together = "".join(random.sample(names, 2))
        round_ = paired(tournament, size, by_hand(together))
        assert everyone_in(round_) == sorted(uids(names))
        assert round_.pod_of[uid(together[0])] == round_.pod_of[uid(together[1])]


@pytest.mark.parametrize("options", [{}, TOGETHER])
def test_a_large_field_keeps_widely_shared_tags_apart(options):
    tournament = made_up("commander", 1000, 0, options=options)
    players = (
        replace(player, starting_seed=seed, tags=(str(Random(seed).randrange(8)),))
        for seed, player in enumerate(tournament.players, 1)
    )
    tournament = replace(tournament, players=tuple(players))
    assert not shared_tags(tournament, [pod.players for pod in paired(tournament).pods])


def test_an_event_without_seeds_stores_no_trace_of_them():
    tournament = event("mtg", "ABCD")
    assert "seed" not in json.dumps(gather_inputs(tournament).to_json()).replace('"seeds": []', "")
    assert b"seed" not in interchange.write_log(tournament)


@pytest.mark.parametrize(
    ("preset", "cut", "order", "tables"),
    [
        ("mtg", 8, "HGFEDCBA", "AH BG CF DE"),
        ("netrunner", 4, "CADB", "BC AD"),
        ("commander", 10, "JIHGFEDCBA", "ADEH BCFG"),
    ],
)
def test_an_event_with_no_swiss_rounds_is_seeded_by_them(preset, cut, order, tables):
    tournament = add_round(seeded(preset, order, n_rounds=0, top_cut=cut), 3)
    assert (letters(tournament.seeds), pods_of(tournament.rounds[0])) == (order, set(tables.split()))
    drawn = {e.uid: e.seed for slot in pairing.bracket(tournament)[0].slots for e in slot.entries}
    assert drawn == {uid(name): seed for seed, name in enumerate(order, 1)}


@pytest.mark.parametrize("preset", ["mtg", "netrunner", "commander"])
def test_the_best_seeds_who_are_present_make_the_cut(preset):
    tournament = seeded(preset, "GFEDCB", "A", n_rounds=0, top_cut=4)
    tournament = with_players(tournament, "F", status=Status.DROPPED)
    while pairing.upcoming_stage(tournament) is not None:
        tournament = play_round(add_round(tournament, 1), Random(1))
    standings = scoring.compute_standings(tournament)
    assert letters(tournament.seeds) == "GEDC"
    assert letters(row.uid for row in standings.rows[4:]) == "FBA"
    assert str(scoring.explain(tournament, standings, uid("B")).below.message) == "B is seeded ahead of A."


def test_those_with_no_seed_fill_a_bracket_last_by_lot():
    tournament = seeded("mtg", "DC", "AB", n_rounds=0, top_cut=4)
    assert {letters(add_round(tournament, seed).seeds) for seed in range(20)} == {"DCAB", "DCBA"}


def test_no_lot_sends_anyone_home():
    with pytest.raises(RuleError, match="the seeds do not say who gets the last place"):
        gather_inputs(seeded("mtg", "ABC", "DE", n_rounds=0, top_cut=4))


def test_only_an_event_with_no_swiss_rounds_shows_its_seeds_to_the_public():
    for rounds, order, is_public in ((3, "ABCD", False), (0, "DCBA", True)):
        tournament = seeded("mtg", "DCBA", n_rounds=rounds, top_cut=4)
        assert letters(row.uid for row in scoring.compute_standings(tournament).rows) == order
        assert (b"starting_seed" in interchange.write_log(tournament, public=True)) == is_public


def test_a_log_keeps_the_seeds_and_names_a_logic_that_other_programs_know():
    tournament = add_round(seeded("commander", "HGFEDC", "AB", options=TOGETHER), 1)
    written = interchange.write_log(tournament)
    assert json.loads(written)["rounds"][0]["logic"] == "PairingRandom"
    read = interchange.read_log(written).tournament
    assert (read.players, read.rounds, read.config.options) == (
        tournament.players,
        tournament.rounds,
        TOGETHER,
    )
