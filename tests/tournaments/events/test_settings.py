import pytest

from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from tests.events import event, play
from tests.tournaments.room import form_data, text_of
from tournaments.models import Tournament


def untouched(room, desk, route="settings"):
    context = desk.get(room.staff_url(route)).context
    return form_data(*(context[name] for name in ("form", "details") if name in context))


def save(room, desk, changes, route="settings"):
    return desk.post(room.staff_url(route), untouched(room, desk, route) | changes, follow=True)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("route", ["settings", "round-settings"])
def test_saving_an_untouched_form_changes_nothing(store, desk, preset, route):
    room = store(event(preset, "ABCD"))
    before = room.tournament
    assert "Saved." in text_of(save(room, desk, {}, route))
    assert (room.tournament.settings, room.tournament.play_revision) == (
        before.settings,
        before.play_revision,
    )


def test_loss_points_and_the_floor_reach_the_standings(duels, desk):
    duels.finish_round()
    save(duels, desk, {"scoring_params.loss_points": "1", "scoring_params.tiebreak_floor": " 1/3 "})
    assert duels.points("B") == 1
    assert "1/3" in text_of(desk.get(duels.staff_url("standings")))


def test_a_scoring_and_its_parameters_change_in_one_save(pods, desk):
    pods.finish_round()
    wagers = {"scoring_params.wager_percent": "0.1", "scoring_params.wagering_starting_points": "100"}
    save(pods, desk, {"scoring_logic": "ScoringHareruya", **wagers})
    assert (pods.points("A"), pods.points("B")) == (130, 90)


def test_an_old_tab_does_not_put_other_settings_back(pods, desk):
    old_tab = untouched(pods, desk)
    pods.set({"n_rounds": 6, "allow_bye": False})
    desk.post(pods.staff_url("settings"), old_tab | {"max_byes": "1"})
    config = pods.tournament.config
    assert (config.n_rounds, config.allow_bye, config.max_byes) == (6, False, 1)


@pytest.mark.parametrize(
    ("field", "typed", "told"),
    [
        ("pod_sizes", "4, 7", "“Pod sizes” must be at most 6"),
        ("pod_sizes", "4 4", "List each pod size once"),
        ("n_rounds", "0", "Round 1 is already published"),
        ("n_rounds", "", "must be a whole number"),
        ("scoring_params.wager_percent", "nan", "must be a number"),
        ("name", "", "This field is required"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_saved(pods, desk, field, typed, told):
    page = save(pods, desk, {field: typed, "max_byes": "9"})
    assert told in text_of(page)
    assert pods.tournament.config.max_byes == 2


def test_a_round_gets_its_own_pairing_and_can_lose_it_again(pods, desk):
    save(pods, desk, {"pairing_rounds.2.logic": "PairingRandom"}, "round-settings")
    pods.finish_round()
    assert pods.pair().logic == "PairingRandom"
    save(pods, desk, {"pairing_rounds.2.logic": ""}, "round-settings")
    assert pods.pair().logic == "PairingSnake"


def test_the_length_is_fixed_once_the_playoff_has_begun(store):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=2), "AB 2-0"))
    room.start_round()
    with pytest.raises(RuleError, match="playoff has begun"):
        room.set({"n_rounds": 2})


def test_points_that_reward_agreed_draws_get_a_warning(pods, desk):
    assert "pays to agree a draw" in text_of(save(pods, desk, {"scoring_params.win_points": "3"}))


def test_a_copy_has_the_settings_and_none_of_the_players(pods, desk):
    pods.set({"scoring_params.win_points": 4, "pairing_rounds.3.minutes": 30})
    desk.post("/events/new/", {"name": "Next week", "start_from": pods.pk})
    copy = Tournament.objects.get(name="Next week")
    assert copy.settings == pods.tournament.settings
    assert not copy.players.exists()
