"""The Tiebreakers page and its API calls."""

import json
from dataclasses import replace

import pytest

import interchange
from rulebook.config import Advancement, Division, PhaseSettings
from rulebook.presets import PRESETS
from scoring import compute_standings
from scoring.chains import Chain
from tests.events import event, play, uid, uids, with_groups, with_players
from tests.tournaments.room import form_data, text_of
from tournaments.events.commands.events import finish_event
from tournaments.events.configuration.changing import changed
from tournaments.files.commands.hand_over import KEY, hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.undo import undo
from tournaments.standings.commands.ties import settle_tie

ORDER = "scoring_params.tiebreak_order"
BY_GAMES = {ORDER: ["gw"]}


def two_rounds(preset="mtg", **config):
    """A and B have 6 points, then come C and E. A and C met stronger players; B and E won more games."""
    empty = event(preset, "ABCDEFGH", **{"n_rounds": 2, "top_cut": 0, **config})
    first = play(empty, "AC 2-1", "BD 2-0", "EF 2-0", "GH 2-1")
    return play(first, "AE 2-1", "BF 2-0", "CG 2-1", "DH 2-0")


class Tab:
    """A browser tab on the page."""

    def __init__(self, desk, room, query=""):
        self.desk, self.url = desk, room.staff_url("tiebreakers") + query
        self.response = desk.get(self.url, follow=True)

    def press(self, **fields):
        context = self.response.context
        shown = {
            "seen": context["seen"],
            "revision": context["preview"].revision if "preview" in context else "",
        }
        self.sent = form_data(context["form"]) | shown | fields
        self.response = self.desk.post(self.url, self.sent, follow=True)
        self.url = (
            self.response.redirect_chain[-1][0].partition("#")[0]
            if self.response.redirect_chain
            else self.url
        )
        return self.text

    @property
    def text(self):
        return text_of(self.response)

    @property
    def order(self):
        return self.response.context["chain"].order


def stored(room):
    return {n: v for n, v in room.tournament.config.scoring_params.items() if not n.endswith("_points")}


def test_nothing_changes_until_the_previewed_order_is_saved_and_that_can_be_undone(store, desk):
    room = store(two_rounds(top_cut=3))
    assert room.order[:4] == "ABCE"
    tab = Tab(desk, room)
    tab.press(add="buchholz")
    assert "Nobody's rank changes." in tab.press(remove="ogw")
    page = tab.press(up="gw")
    assert tab.order == ["gw", "omw", "buchholz"]
    assert "B takes first place from A." in page
    assert "Into the cut: E.Out of the cut: C." in page.replace(". Out", ".Out")
    assert "4 → 3" in page
    assert room.order[:4] == "ABCE"
    assert "Saved." in tab.press(save="previewed")
    assert room.order[:4] == "BAEC"
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert room.order[:4] == "ABCE"


def test_going_back_to_the_games_own_leaves_the_log_as_it_was(store, desk):
    room = store(two_rounds())
    before = json.loads(interchange.write_log(room.event))
    room.set({**BY_GAMES, "scoring_params.tiebreak_cap": "0.9", "scoring_params.freeze_dropped": True})
    tab = Tab(desk, room)
    tab.press(usual="mtg")
    tab.press(save="previewed")
    after = json.loads(interchange.write_log(room.event))
    assert (after["config"], after["podium"]) == (before["config"], before["podium"])


@pytest.mark.parametrize("preset", [name for name in PRESETS if "hareruya" not in name])
def test_every_game_has_a_way_back_to_its_own(store, api, preset):
    room = store(event(preset, "AB"))
    own = api.get(room.api_url("tiebreakers/")).json()
    room.set({ORDER: own["unused"][:1]})
    usual = api.get(room.api_url("tiebreakers/")).json()["usual"]
    ways_back = (Chain.of(changed(room.tournament.config, each["settings"])) for each in usual)
    assert any(chain.ranks_as(Chain.of(PRESETS[preset].config)) for chain in ways_back)


def test_only_what_suits_the_event_is_offered(store, api):
    def shown(preset):
        return api.get(store(event(preset, "AB")).api_url("tiebreakers/")).json()

    pods, netrunner = shown("commander"), shown("netrunner")
    assert {"gw", "total_score", "second_places"}.isdisjoint(pods["unused"])
    assert "buchholz" in pods["unused"]
    by_round = {"ctb", "octb", "late_losses", "rounds_missed"}
    assert {*pods["unused"]} - {*shown("commander-open")["unused"]} == by_round
    assert "beaten" not in netrunner["unused"]
    assert netrunner["limits"] == ["freeze_dropped"]
    assert shown("hareruya")["code"] == "no_tiebreakers"


def test_wagers_say_that_they_have_none(store, desk):
    assert "ranks by the stack alone" in Tab(desk, store(event("hareruya", "ABCD"))).text


def test_a_typed_floor_is_previewed_before_it_is_saved_and_bad_ones_lose_nothing(store, desk):
    room = store(two_rounds())
    tab = Tab(desk, room, "?tiebreak_order=gw,omw")
    assert "such as 0.33" in tab.press(save="previewed", tiebreak_floor="25%")
    assert tab.order == ["gw", "omw"]
    tab = Tab(desk, room, "?tiebreak_order=gw,omw")
    assert "below the floor of 0.33" in tab.press(tiebreak_cap="0.2")
    assert "Not saved yet." in tab.press(save="previewed", tiebreak_floor="1/5")
    assert "tiebreak_order" not in stored(room)
    tab.press(save="previewed")
    assert stored(room) == {"tiebreak_order": ["gw", "omw"], "tiebreak_floor": "1/5", "tiebreak_cap": "0.2"}


def test_a_mistyped_address_and_buttons_that_no_longer_fit_do_nothing(store, desk):
    room = store(two_rounds())
    assert "twice" in Tab(desk, room, "?tiebreak_order=gw,gw").text
    tab = Tab(desk, room, "?tiebreak_order=gw")
    for button in ({"remove": "omw"}, {"up": "gw"}, {"down": "omw"}, {"add": "beaten"}, {"add": "gw"}):
        tab.press(**button)
        assert tab.order == ["gw"]


@pytest.mark.parametrize("preset", ["mtg", "swu", "round-robin"])
def test_the_last_tiebreaker_can_be_removed_and_another_added(store, desk, preset):
    room = store(with_groups(two_rounds(preset), *["ABCDEFGH"] * (preset == "round-robin")))
    tab = Tab(desk, room, "?tiebreak_order=gw")
    assert "Players on equal points are tied." in tab.press(remove="gw")
    tab.press(save="previewed")
    assert compute_standings(interchange.read_log(interchange.write_log(room.event)).tournament).columns == ()
    assert "level on everything" in text_of(desk.get(room.staff_url("why", uid("A"))))
    tab.press(add="gw")
    tab.press(save="previewed")
    assert room.order[:2] == "BA"


def test_an_old_tab_overwrites_nothing_newer(store, desk):
    room = store(event("mtg", "ABCD"))
    old = Tab(desk, room, "?tiebreak_order=gw,omw")
    room.set({ORDER: ["owp"], "scoring_params.tiebreak_floor": "0.25"})
    assert "changed elsewhere" in old.press(save="previewed")
    assert stored(room)["tiebreak_order"] == ["owp"]
    old.press(save="previewed")
    assert stored(room) == {"tiebreak_order": ["gw", "omw"], "tiebreak_floor": "0.25"}


def test_a_preview_from_before_a_result_is_not_saved_unless_the_organizer_says_so(store, desk):
    room = store(play(two_rounds(n_rounds=3), "AB", "CE", "DG", "FH"))
    tab = Tab(desk, room, "?tiebreak_order=gw")
    assert "4 tables had no result yet." in tab.text
    room.enter(1, "20")
    page = tab.press(save="previewed")
    assert "changed since the preview" in page
    assert "3 tables had no result yet." in page
    assert "Save despite new results" in page
    room.enter(2, "20")
    tab.press(save="regardless")
    assert stored(room)["tiebreak_order"] == ["gw"]


def test_a_finished_events_new_winner_is_asked_about(store, desk):
    room = store(two_rounds())
    room.do(finish_event)
    tab = Tab(desk, room, "?tiebreak_order=gw")
    assert "makes B the winner instead of A" in tab.text
    assert "Change the winner?" in tab.press(save="previewed")
    assert room.order[0] == "A"
    desk.post(tab.url, tab.sent | {"winner": uid("B")})
    assert room.order[0] == "B"


def preview(api, room, settings=BY_GAMES):
    return api.post(room.api_url("tiebreakers/preview/"), settings, format="json").json()


def moves(effect):
    return {shift["name"]: (*shift["rank"], *shift["in_cut"]) for shift in effect["shifts"]}


def test_the_api_previews_and_saves_only_what_was_previewed(store, api):
    room = store(two_rounds(top_cut=3))
    seen = preview(api, room)
    (effect,) = seen["effects"]
    assert moves(effect)["E"] == (4, 3, False, True)
    assert effect["winner"] == list(uids("AB"))
    assert preview(api, room, {"n_rounds": 9})["code"] == "unknown_setting"
    assert preview(api, room, {ORDER: ["beaten"]})["code"] == "invalid_parameter"
    address = room.api_url("settings/") + "?revision={}"
    assert api.patch(address.format(seen["revision"] - 1), BY_GAMES, format="json").status_code == 409
    assert api.patch(address.format(seen["revision"]), BY_GAMES, format="json").json()[ORDER] == ["gw"]
    assert api.get(room.api_url("standings/")).json()["rows"][0]["gw"] == 1


def test_a_tie_that_the_change_would_leave_open_is_announced(store, desk, api):
    room = store(
        play(event("mtg", "ABCDEFGH", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-0", "EF 2-0", "GH 2-1")
    )
    assert preview(api, room)["effects"][0]["new_tie"] == []
    room.do(settle_tie, uids("CE"))
    assert preview(api, room, {ORDER: ["omw"]})["effects"][0]["new_tie"] == list(uids("CEAG"))
    assert "a tie across the cut line. Its 4 players" in Tab(desk, room, "?tiebreak_order=omw").text
    assert "a tie for first place. Its 2 players" in Tab(desk, store(two_rounds()), "?points_only=true").text


def test_frozen_seeds_stay_and_the_preview_says_whose_they_would_be(store, api):
    room = store(play(replace(two_rounds(top_cut=2), seeds=uids("AB")), "AB", stage=2))
    (effect,) = preview(api, room)["effects"]
    assert moves(effect)["E"] == (4, 3, False, False)
    assert moves(effect).keys().isdisjoint("AB")
    assert effect["seeds"][0] == {"seed": 1, "now": "A", "earned": "B"}


def test_a_cut_between_phases_is_previewed_before_and_after_it_is_made(store, api):
    phases = (PhaseSettings(rounds=2, advancement=Advancement(top=3)), PhaseSettings())
    room = store(two_rounds(n_rounds=3, phase_settings=phases))
    assert moves(preview(api, room)["effects"][0])["E"] == (4, 3, False, True)
    room.start_round()
    assert preview(api, room)["passed_over"] == [uid("E")]


def test_each_division_has_its_own_effect(store, api):
    divided = two_rounds(divisions=(Division("Young"), Division("Open")))
    young, open_ = preview(api, store(with_players(divided, "CE", division="Young")))["effects"]
    assert (young["division"], young["winner"]) == ("Young", list(uids("CE")))
    assert (moves(open_)["B"], moves(young)["E"]) == ((2, 1, False, False),) * 2


def test_settings_and_about_say_it_in_words_and_only_one_page_sets_it(store, desk, client):
    room = store(event("pokemon", "AB"))
    settings = desk.get(room.staff_url("settings"))
    assert b'name="scoring_params.tiebreak' not in settings.content
    for page in (text_of(settings), text_of(client.get(room.public_url("about")))):
        assert "Opponents' opponents' win percentage" in page
        assert "at least 0.25" in page
        assert "at most 0.75" in page


def test_another_scoring_keeps_the_chosen_tiebreakers_that_it_has(store):
    room = store(event("mtg", "ABCD", scoring_logic="ScoringDefault"))
    room.set({ORDER: ["beaten", "buchholz"]})
    room.set({"scoring_logic": "Scoring1v1"})
    assert stored(room)["tiebreak_order"] == ["buchholz"]


def test_the_choice_moves_with_a_hand_over(store):
    room = store(two_rounds())
    room.set({**BY_GAMES, "scoring_params.dropped_cap": "3/4"})
    room.do(set_frozen, True)
    data, params = room.do(hand_over_file), room.tournament.config.scoring_params
    assert json.loads(data)[KEY] == 3
    assert import_file(room.owner, data, "Moved")[0].config.scoring_params == params
