import pytest

from rulebook.messages import RuleError
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.netrunner import Netrunner, games_from_scores, possible_games, scores_of
from rulebook.snapshot import Game
from tests.events import event, letters, uid, uids

RULES = Netrunner()
A, B = uids("AB")


def match(preset="netrunner", number=1, stage=0, **game_params):
    config = event(preset, "").config
    config = event(preset, "", game_params={**config.game_params, **game_params}).config
    return RULES.match(config, number, stage, (A, B))


def checked(match_, shorthand):
    games = RULES.parse_report(match_, shorthand)
    RULES.check_report(match_, games)
    return games


@pytest.mark.parametrize(
    ("typed", "score", "result"),
    [
        ("60", "6-0", "A"),
        (" 0 - 6 ", "0-6", "B"),
        ("33", "3-3", "AB"),
        ("3-3R", "3-3", "AB"),
        ("41", "4-1", "A"),
        ("22", "2-2", "AB"),
        ("30", "3-0", "A"),
        ("ID", "3-3", "AB"),
    ],
)
def test_a_double_sided_score_is_read_as_players_say_it(typed, score, result):
    games = checked(match(), typed)
    assert (RULES.score((A, B), games), letters(RULES.result((A, B), games))) == (score, result)


def test_a_split_says_which_side_won():
    assert [(game.winners, game.first_side) for game in checked(match(), "33c")] == [((A,), A), ((B,), B)]
    assert [(game.winners, game.first_side) for game in checked(match(), "33r")] == [((A,), B), ((B,), A)]
    assert {game.first_side for game in checked(match(), "33")} == {None}


@pytest.mark.parametrize("typed", ["00", "66", "93", "6", "six", "50"])
def test_a_score_that_the_games_cannot_give_is_refused(typed):
    with pytest.raises(RuleError):
        checked(match(), typed)


def test_timed_wins_are_a_setting():
    games = checked(match(timed_wins=True), "5-0")
    assert sorted(game.timed for game in games) == [False, True]
    with pytest.raises(RuleError, match="Report it as a win"):
        RULES.check_report(match(), games)


def test_single_sided_has_one_game_with_seat_one_as_corp():
    single = match("netrunner-single")
    assert checked(single, "03") == (Game((B,), first_side=A),)
    assert RULES.score((A, B), checked(single, "id")) == "1-1"
    with pytest.raises(RuleError):
        checked(single, "60")


def test_nobody_plays_corp_twice():
    with pytest.raises(RuleError, match="each side once"):
        RULES.check_report(match(), [Game((A,), first_side=A), Game((B,), first_side=A)])


def test_the_first_round_of_the_cut_asks_who_chose_which_side():
    first = match(number=5, stage=4)
    reported = [checked(first, quick.shorthand) for quick in RULES.quick_reports(first)]
    assert reported == [(Game((won,), first_side=corp),) for won, corp in ((A, A), (A, B), (B, B), (B, A))]
    assert len(RULES.quick_reports(match(number=6, stage=4))) == 2
    with pytest.raises(RuleError, match="higher seed"):
        checked(first, "11")


def test_every_score_of_two_games_leads_back_to_games_that_give_it():
    for games in possible_games((A, B), 2):
        scores = scores_of((A, B), games)
        assert scores_of((A, B), games_from_scores((A, B), scores, 2)) == scores
    assert games_from_scores((A, B), (9, 3), 2) == ()


def test_the_form_for_other_results_asks_game_by_game():
    timed = match(timed_wins=True)
    params = RULES.report_params(timed, {A: "Ann", B: "Bo"})
    assert [list(param.choices) for param in params] == [["", "1", "1t", "2", "2t", "tie"]] * 2
    games = RULES.games_from_params(timed, {"corp_1": "2t", "corp_2": "tie"})
    assert games == (Game((B,), first_side=A, timed=True), Game((A, B), first_side=B))


def test_another_game_refuses_sides():
    config = event("mtg", "").config
    magic = ruleset_for(config)
    with pytest.raises(RuleError, match="no sides"):
        magic.check_report(magic.match(config, 1, 0, (A, B)), [Game((A,), first_side=uid("A"))])


def test_a_slip_in_the_cuts_first_round_invents_no_side():
    assert checked(match(number=5, stage=4), "30") == (Game((A,)),)
    assert checked(match(number=6, stage=4), "30") == (Game((A,), first_side=A),)


def test_any_two_results_with_different_sides_read_differently():
    timed = match(timed_wins=True)
    endings = RULES.report_params(timed, {A: "Ann", B: "Bo"})[0].choices
    results = [RULES.games_from_params(timed, {"corp_1": a, "corp_2": b}) for a in endings for b in endings][
        1:
    ]
    for uid_ in (A, B):
        read = {
            (RULES.score((A, B), games), str(RULES.sides_note(timed, games, uid_, "Ann")))
            for games in results
        }
        assert len(read) == len(results) == 35
