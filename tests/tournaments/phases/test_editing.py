"""Adding, changing and removing phases: on the page, through the API and on the command line."""

import pytest
from click.testing import CliRunner

from interchange import read_log
from podium.cli.file_commands import simulate
from rulebook.config import Advancement
from rulebook.messages import RuleError
from rulebook.phases import groups_in, phases_of, scoring_phases
from tests.events import event
from tests.tournaments.room import form_data, text_of
from tournaments.history.commands.undo import undo
from tournaments.open_play.commands.evening import open_queue
from tournaments.phases.commands.beginning import begin_phase
from tournaments.phases.forms import StructureForm

DRAFT_THEN_SWISS = {
    "phases.1.format": "draft",
    "phases.1.rounds": 3,
    "phases.2.format": "swiss",
    "phases.2.rounds": 5,
}
GROUPS = {"phases.1.format": "round-robin", "phases.1.params.groups": 2}


def plan(room):
    return [(phase.format.name, phase.rounds) for phase in phases_of(room.tournament.config)]


def untouched(room):
    return form_data(StructureForm(room.tournament.config))


def test_a_draft_swiss_and_a_top_8_take_one_save(fresh, desk):
    page = desk.post(fresh.staff_url("structure"), untouched(fresh) | DRAFT_THEN_SWISS, follow=True)
    assert plan(fresh) == [("draft", 3), ("swiss", 5), ("playoff", 3)]
    assert "Booster draft, 3 rounds → Swiss, 5 rounds → Top 8" in text_of(page)


def test_the_page_reads_only_the_fields_of_the_chosen_formats(fresh, desk):
    hidden = {"phases.1.params.groups": "4", "phases.2.rounds": "x", "phases.1.advancement.top": "4"}
    assert desk.post(fresh.staff_url("structure"), untouched(fresh) | hidden).status_code == 302
    assert not fresh.tournament.config.phase_settings


def test_a_blank_field_removes_the_rule(planned, desk):
    desk.post(planned.staff_url("structure"), untouched(planned) | {"phases.1.advancement.points": " "})
    assert scoring_phases(planned.tournament.config)[0].advancement is None


def test_an_old_tab_changes_no_phase_that_has_since_taken_its_number(fresh, desk):
    fresh.set(DRAFT_THEN_SWISS)
    seen = untouched(fresh)
    fresh.set({"phases.1.format": None})
    page = desk.post(fresh.staff_url("structure"), seen | {"phases.1.rounds": 2})
    assert "changed after this page was opened" in text_of(page)
    assert plan(fresh)[0] == ("swiss", 5)


@pytest.mark.parametrize(
    "name", ["console", "settings", "structure", "round-settings", "day-two", "standings"]
)
def test_plain_swiss_never_reads_the_word_phase(played, desk, name):
    assert "phase" not in text_of(desk.get(played.staff_url(name))).lower()


def test_a_lone_formats_parameters_stand_with_the_other_settings(fresh, desk):
    fresh.set({"phases.1.format": "draft"})
    desk.post(fresh.staff_url("settings"), {"name": "Test", "phases.1.params.across_pods": "on"})
    assert scoring_phases(fresh.tournament.config)[0].params["across_pods"]


def test_the_api_takes_back_what_it_gave_with_any_change(fresh, api):
    url = fresh.api_url("settings/")
    shown = api.patch(url, api.get(url).json() | DRAFT_THEN_SWISS, format="json").json()
    assert (shown["n_rounds"], shown["phases.1.advancement.top"]) == (8, None)
    assert api.patch(url, shown, format="json").json() == shown
    api.patch(url, shown | {"n_rounds": 9}, format="json")
    assert plan(fresh)[:2] == [("draft", 3), ("swiss", 6)]


def test_removing_a_phase_takes_the_rule_that_led_to_it(fresh):
    rules = {"phases.1.advancement.top": 6, "phases.2.advancement.top": 4}
    fresh.set(DRAFT_THEN_SWISS | rules | {"phases.3.format": "draft"})
    fresh.set({"phases.2.format": ""})
    assert plan(fresh)[:2] == [("draft", 3), ("draft", 3)]
    assert scoring_phases(fresh.tournament.config)[0].advancement == Advancement(top=4)


def test_one_swiss_phase_is_stored_as_it_always_was(fresh):
    before = fresh.tournament.settings
    fresh.set(DRAFT_THEN_SWISS | {"phases.2.carries_points": False})
    fresh.set({"phases.1.format": None})
    assert fresh.tournament.settings == before


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"phases.1.format": "ladder"}, "must be one of"),
        ({"phases.1.format": ["draft"]}, "must be one of"),
        ({"phases.1.format": None}, "Keep one phase"),
        ({"phases.2.rounds": 2}, "no phase 2"),
        ({"phases.13.format": "swiss"}, "no setting"),
        ({"phases.1.has_advanced": True}, "no setting"),
        ({"phases.1.params.double": True}, "no setting"),
        (GROUPS | {"phases.1.params.groups": 0}, "at least 1"),
        ({"phases.1.advancement.top": 4}, "No phase follows"),
        (DRAFT_THEN_SWISS | {"phases.1.rounds": 0}, "at least one round"),
        (DRAFT_THEN_SWISS | {"phases.2.rounds": 50}, "holds 50 rounds"),
    ],
)
def test_what_makes_no_sense_is_refused(fresh, values, told):
    with pytest.raises(RuleError, match=told):
        fresh.set(values)


def test_a_format_must_suit_the_game(pods):
    with pytest.raises(RuleError, match="does not suit"):
        pods.set({"phases.2.format": "draft"})
    assert "draft" not in StructureForm(pods.tournament.config).params["phases.2.format"].choices


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"phases.1.format": "draft"}, "Round 1 was published as “Swiss”"),
        ({"phases.1.rounds": 1, "phases.2.format": "swiss"}, "Round 2 is already published"),
    ],
)
def test_published_rounds_keep_their_phase(played, values, told):
    with pytest.raises(RuleError, match=told):
        played.set(values)


def test_a_draft_of_the_pairings_goes_when_its_round_changes_format(played):
    played.pair()
    played.set({"phases.1.rounds": 2, "phases.2.format": "draft"})
    assert not played.tournament.rounds.filter(draft=True)


def test_groups_that_nobody_has_played_in_go_when_they_no_longer_fit(fresh):
    fresh.set(GROUPS)
    fresh.do(begin_phase)
    fresh.set({"phases.2.format": "swiss"})
    assert len(groups_in(fresh.event, 1)) == 2
    with pytest.raises(RuleError, match="takes 3 rounds"):
        fresh.set({"phases.1.rounds": 2})
    fresh.set({"phases.1.params.groups": 1})
    assert groups_in(fresh.event, 1) == ()
    fresh.start_round()
    with pytest.raises(RuleError, match="take it back first"):
        fresh.set({"phases.1.params.groups": 2})


def test_undoing_a_change_of_format_is_held_to_the_same_rules(fresh):
    fresh.set({"phases.1.format": "draft"})
    fresh.do(begin_phase)
    undoing = fresh.do(undo, fresh.tournament.changes.get(action="change_settings").pk)
    assert groups_in(fresh.event, 1) == ()
    fresh.start_round()
    with pytest.raises(RuleError, match="was published as “Swiss”"):
        fresh.do(undo, undoing.pk)


def test_open_play_keeps_its_own_length_once_the_queue_is_open(store):
    room = store(event("commander-open", "ABCD"))
    room.do(open_queue)
    for values in ({"n_rounds": 3}, {"phases.1.format": "swiss"}):
        with pytest.raises(RuleError, match="until its queue closes"):
            room.set(values)
    room.set({"phases.2.format": "swiss"})
    assert plan(room)[1] == ("swiss", 3)


def test_a_draft_can_go_across_pods_once_it_has_begun(fresh):
    fresh.set(DRAFT_THEN_SWISS)
    fresh.start_round()
    fresh.set({"phases.1.params.across_pods": True, "phases.1.rounds": 2})
    assert len(groups_in(fresh.event, 1)) == 1


def test_the_api_says_how_far_each_phase_has_come(fresh, api):
    def states():
        return [(p["state"], p["rounds"]) for p in api.get(fresh.api_url("phases/")).json()["phases"][:2]]

    fresh.set(GROUPS | {"phases.2.format": "swiss"})
    assert states() == [("planned", 3), ("planned", 3)]
    assert api.post(fresh.api_url("phases/begin/")).json()["phases"][0]["groups"] == 2
    assert states() == [("ready", 3), ("planned", 3)]
    fresh.start_round()
    assert states()[0] == ("under_way", 3)


def simulated(path, preset, *settings):
    options = [f"--set={setting}" for setting in settings]
    return CliRunner().invoke(simulate, [f"--preset={preset}", "--players=8", f"-o{path}", *options])


def test_simulate_takes_any_setting_by_its_path_or_its_last_name(tmp_path):
    path = tmp_path / "event.json"
    run = simulated(path, "round-robin", "groups=2", "phases.2.format=swiss", "top_cut=6", "win_points=4")
    assert run.exit_code == 0, run.output
    made = read_log(path.read_bytes()).tournament
    assert [round_.stage for round_ in made.rounds] == [0] * 6 + [6, 4, 2]
    assert made.config.scoring_params["win_points"] == 4


@pytest.mark.parametrize(
    ("setting", "told"),
    [("nonsense=1", "no setting"), ("top_cut=1", "at least 2"), ("phases.1.rounds=x", "whole number")],
)
def test_simulate_names_a_bad_setting(tmp_path, setting, told):
    assert told in simulated(tmp_path / "event.json", "mtg", setting).output


def test_the_limit_on_rounds_calls_no_other_format_swiss(fresh):
    with pytest.raises(RuleError, match="can follow at most 47 others"):
        fresh.set({"phases.1.format": "draft", "phases.1.rounds": 48})


def test_an_event_that_was_only_a_playoff_can_be_given_a_format_that_sets_its_own_length(fresh):
    fresh.set({"n_rounds": 0})
    fresh.set({"phases.1.format": "round-robin"})
    fresh.pair()
    assert fresh.tournament.config.n_rounds == 7
