import json
from dataclasses import replace

import pytest

from rulebook.config import Division
from rulebook.snapshot import Penalty, PenaltyKind, Status, TeamMember
from scoring.metagame import Counts, Rate, archetype_for, count_event, deck_names, metagame_of
from tests.events import event, play, uid, with_players


def counted(tournament, **decks):
    """`counted(event, Burn="AC")`: who played each deck."""
    return count_event(tournament, {uid(who): (name,) for name, names in decks.items() for who in names})


def field(tournament, **decks):
    (only,) = metagame_of(counted(tournament, **decks)).fields
    return only


def records(found):
    return {d.name: (d.win_rate.successes, d.win_rate.failures, d.draws) for d in found.decks}


def matchups(found):
    cells = (each for row in found.matchups for each in row if each.win_rate.trials or each.draws)
    return {(m.deck, m.opponent): (m.win_rate.successes, m.win_rate.failures, m.draws) for m in cells}


def with_pod(tournament, index, **changes):
    last = tournament.rounds[-1]
    pods = tuple(replace(pod, **changes) if at == index else pod for at, pod in enumerate(last.pods))
    return replace(tournament, rounds=(*tournament.rounds[:-1], replace(last, pods=pods)))


def teams(preset, **lineups):
    tournament = event(preset, lineups)
    for team, names in lineups.items():
        members = tuple(TeamMember(uid(name), seat, name) for seat, name in enumerate(names, 1))
        tournament = with_players(tournament, team, members=members)
    return tournament


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (15, 148), (0, 20), (1, 29), (7, 7), (1, 2)])
def test_the_interval_ends_where_the_score_test_just_rejects(wins, games):
    rate = Rate(wins, games)
    assert 0 <= rate.low <= wins / games <= rate.high <= 1
    assert (rate.low == 0, rate.high == 1) == (wins == 0, wins == games)
    for end in {rate.low, rate.high} - {0, 1}:
        assert abs(wins / games - end) / (end * (1 - end) / games) ** 0.5 == pytest.approx(1.959964)


def test_intervals_are_those_that_scipy_gives():
    found = [end for rate in (Rate(81, 263), Rate(0, 20), Rate(1, 29)) for end in (rate.low, rate.high)]
    assert found == pytest.approx([0.2553, 0.3662, 0.0, 0.1611, 0.0061, 0.1718], abs=1e-4)


def test_only_a_large_enough_sample_leans():
    rates = Rate(9, 9, 0.25), Rate(9, 10, 0.5), Rate(8, 10, 0.5), Rate(1, 10, 0.5)
    assert [rate.lean for rate in rates] == [0, 1, 0, -1]


def test_names_are_grouped_whatever_their_case_and_unknown_decks_are_in_the_share():
    names = {"A": "mono red", "B": "Mono Red", "C": "MONO RED", "D": "Tron"}
    counts = count_event(event("mtg", "ABCDE"), {uid(who): (name,) for who, name in names.items()})
    (found,) = metagame_of(counts).fields
    assert [(deck.name, deck.share) for deck in found.decks] == [("Mono Red", 0.6), ("Tron", 0.2)]
    assert found.unknown_share == 0.2


def test_someone_who_left_without_playing_is_not_in_the_share():
    night = with_players(play(event("mtg", "ABC"), "AB 2-0"), "BC", status=Status.DROPPED)
    assert [deck.name for deck in field(night, Burn="A", Tron="B", Elves="C").decks] == ["Burn", "Tron"]


def test_only_matches_played_out_between_different_decks_are_evidence():
    night = event("mtg", "ABCDEFGHIJKLMNO")
    tables = "AB 2-0", "CD 1-1", "EF 2-0", "GH 0-0-3", "IJ 2-0", "KL 2-0", "MN"
    night = play(night, *tables, byes="O", losses="J")
    night = with_pod(with_pod(night, 3, intentional_draw=True), 5, walkover=True)
    found = field(night, Burn="ACEFGIKMO", Tron="BDHJLN")
    assert records(found) == {"Burn": (1, 0, 1), "Tron": (0, 1, 1)}
    assert matchups(found) == {("Burn", "Tron"): (1, 0, 1), ("Tron", "Burn"): (0, 1, 1)}


def test_in_pods_a_deck_is_compared_with_an_even_share_of_its_tables():
    night = play(event("commander", "ABCDEFG"), "ABCD 1", "EFG 2")
    rate = field(night, Kinnan="AE").decks[0].win_rate
    assert (rate.successes, rate.trials, rate.expected) == (1, 2, pytest.approx((1 / 4 + 1 / 3) / 2))


def test_a_pod_is_a_matchup_only_between_equal_numbers_of_which_one_won():
    night = play(event("commander", "ABCDEFGH"), "ABCD 1", "EFGH 1")
    found = matchups(field(night, Kinnan="AEF", Rog="BG", Tymna="CH"))
    assert {pair: record for pair, record in found.items() if record[0]} == {
        ("Kinnan", "Rog"): (1, 0, 0),
        ("Kinnan", "Tymna"): (1, 0, 0),
    }
    assert ("Rog", "Tymna") not in found


def test_seats_are_counted_by_pod_size_without_forfeits_or_the_playoff():
    night = play(event("commander", "ABCDEFGHIJK"), "ABCD 1", "EFGH 1234", "IJK 3")
    night = play(play(night, "ABCD 2", "EFGH 1", losses="H"), "ABCD 4", stage=4)
    pods = metagame_of(counted(night)).pods
    assert [(pod.size, [seat.successes for seat in pod.seats], pod.draws) for pod in pods] == [
        (4, [1, 1, 0, 0], 1),
        (3, [0, 0, 1], 0),
    ]
    assert pods[0].seats[0] == Rate(1, 2, 0.25)


def test_a_pod_size_with_only_draws_has_no_seats_to_compare():
    night = play(event("commander", "ABCDEFG"), "ABCD 1", "EFG 123")
    assert [pod.size for pod in metagame_of(counted(night)).pods] == [4]


def test_conversion_counts_only_events_whose_cut_has_begun():
    swiss = play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-0")
    parts = [counted(each, Burn="AB", Tron="CD") for each in (swiss, play(swiss, "AC", stage=2))]
    assert metagame_of(parts[0]).fields[0].conversion.trials == 0
    burn = metagame_of(Counts.total(parts)).fields[0].decks[0]
    assert (burn.entries, burn.conversion) == (4, Rate(1, 2, 0.5))


def test_a_division_without_a_cut_has_no_conversion():
    divisions = (Division("Junior", top_cut=0), Division("Open"))
    night = event("mtg", "ABCDEF", n_rounds=1, top_cut=2, divisions=divisions)
    night = with_players(with_players(night, "ABCD", division="Open"), "EF", division="Junior")
    night = play(play(night, "AB 2-0", "CD 2-0", "EF 2-0"), "AC", stage=2)
    assert field(night, Burn="ABEF", Tron="CD").decks[0].conversion == Rate(1, 2, 0.5)


def test_trios_count_seat_against_seat_but_not_a_team_score_or_an_absent_member():
    night = play(play(teams("mtg-trios", A="PQR", B="XYZ"), "AB 20 02 11"), "AB 2-1")
    night = play(night, "AB 20 20 -")
    absent = Penalty(PenaltyKind.NO_SHOW, round_number=3, member_uid=uid("X"))
    found = field(with_players(night, "B", penalties=(absent,)), Burn="PY", Tron="QZ", Elves="RX")
    assert records(found) == {"Burn": (2, 1, 0), "Elves": (0, 1, 1), "Tron": (1, 1, 1)}


def test_two_heads_share_their_result_and_are_no_matchup_for_each_other():
    found = field(play(teams("two-headed-giant", A="PQ", B="XY"), "AB 1-0"), Burn="P", Tron="Q", Elves="X")
    assert records(found) == {"Burn": (1, 0, 0), "Elves": (0, 1, 0), "Tron": (1, 0, 0)}
    assert ("Burn", "Tron") not in matchups(found)


def test_each_side_has_its_own_decks_and_counts_games_whose_sides_are_known():
    night = play(play(play(event("netrunner", "AB"), "AB 6-0"), "AB 3-3c"), "AB 3-3")
    counts = count_event(night, {uid("A"): ("Asa", "Lat"), uid("B"): ("Ob", "Zahya")})
    corp, runner = metagame_of(counts).fields
    assert records(corp) == {"Asa": (2, 0, 0), "Ob": (1, 1, 0)}
    assert matchups(runner) == {("Lat", "Ob"): (1, 1, 0), ("Zahya", "Asa"): (0, 2, 0)}


@pytest.mark.parametrize(
    ("archetype", "names"),
    [
        ("", ("Asa", "Lat")),
        ("Rush / Rig", ("Rush", "Rig")),
        ("/ Rig", ("Asa", "Rig")),
        ("R/G /", ("R/G", "Lat")),
    ],
)
def test_an_archetype_can_name_either_side(archetype, names):
    assert deck_names(archetype, ["Asa", "Lat"]) == names
    assert archetype_for(deck_names(archetype, ["", ""])) == archetype


def test_a_long_tail_is_folded_and_stored_counts_give_the_same_figures():
    names = "ABCDEFGHIJKLMNOP"
    night = play(event("mtg", names), *(f"{a}{b} 2-0" for a, b in zip(names[::2], names[1::2], strict=True)))
    counts = counted(night, **{f"Deck {name}": name for name in names})
    stored = json.loads(json.dumps(counts.without_rare_matchups().to_json()))
    assert metagame_of(Counts.from_json(stored)) == metagame_of(counts)
    (found,) = metagame_of(counts).fields
    assert (len(found.leading), found.other.entries, found.other.win_rate) == (12, 4, Rate(2, 4, 0.5))
