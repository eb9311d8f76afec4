"""The API as players and spectators use it."""

import pytest
from rest_framework.test import APIClient

from tests.events import event, play, uid
from tournaments.accounts.security.throttling import MOST_PER_NETWORK
from tournaments.models import Tournament
from tournaments.registration.commands import check_in, joining, players
from tournaments.rounds.commands import seating
from tournaments.standings import tasks

A_WINS = [{"winners": [uid("A")]}] * 2


class Caller:
    def __init__(self, room, key=None):
        self.client = APIClient(headers={"Authorization": f"Player {key}"} if key else {})
        self.root = f"/api/v1/public/{room.tournament.slug}/"

    def __call__(self, method, path="", body=None, **headers):
        return getattr(self.client, method)(self.root + path, body, headers=headers)

    def read(self, path=""):
        return self("get", path).json()


def player(room, name):
    return Caller(room, room.do(joining.issue_link, uid(name)))


def join(room, name, **more):
    return APIClient().post("/api/v1/join/", {"code": room.tournament.join_code.lower(), "name": name} | more)


@pytest.fixture
def lobby(store):
    room = store(event("mtg", "AB"))
    room.do(joining.set_joining, True)
    room.set({"options.check_in": True})
    return room


def test_a_player_joins_hands_in_a_deck_and_checks_in(lobby):
    me = Caller(lobby, join(lobby, "Zed").json()["key"])
    assert me("post", "me/check-in/").json()["code"] == "check_in_at_desk"
    lobby.do(check_in.set_check_in, Tournament.CheckIn.PHONES)
    assert me("put", "me/deck/", {"decklist": " 60 Island\n"}).json()["may_check_in"]
    assert me("post", "me/check-in/").json()["status"] == "active"
    assert lobby.player("Zed").decklist == " 60 Island\n"
    assert me("delete", "me/").status_code == 409
    assert me("post", "me/drop/").json()["status"] == "dropped"


def test_a_repeated_join_is_one_player_and_a_namesake_gets_no_key(lobby):
    first, again = (join(lobby, "Zed", attempt="x" * 32).json() for _ in range(2))
    assert first == again
    assert join(lobby, "Zed").json()["code"] == "name_taken"
    assert join(lobby, "Yan", attempt="x" * 32).json()["key"] != first["key"]


def test_a_reentry_code_gives_a_further_key_and_a_new_link_revokes_both(lobby):
    first = join(lobby, "Zed").json()
    second = APIClient().post("/api/v1/reenter/", {"code": first["reentry_code"]}).json()
    callers = [Caller(lobby, each["key"]) for each in (first, second)]
    assert [caller.read("me/")["name"] for caller in callers] == ["Zed", "Zed"]
    lobby.do(joining.issue_link, first["player"])
    assert [caller("get", "me/").status_code for caller in callers] == [401, 401]


def test_after_many_wrong_codes_joining_needs_the_events_name(lobby):
    for _ in range(MOST_PER_NETWORK):
        assert join(lobby, "Zed", code="WRONG").status_code == 400
    assert join(lobby, "Zed").status_code == 429
    assert join(lobby, "Zed", event="test").status_code == 201


def test_a_key_opens_only_its_own_event(duels, store):
    elsewhere = Caller(store(event("mtg", "AB")), duels.do(joining.issue_link, uid("A")))
    assert [elsewhere("get", path).status_code for path in ("me/", "players/")] == [401, 401]


def test_a_report_counts_once_and_a_contradiction_is_a_dispute(duels):
    a, b = player(duels, "A"), player(duels, "B")
    report = {"key": "1", "seen": a.read("me/")["seen"], "games": A_WINS}
    assert [a("post", "me/reports/", report).json() for _ in range(2)] == [{"key": "1", "cause": ""}] * 2
    table = b.read("me/")["table"]
    assert [each["author"] for each in table["reports"]] == [uid("A")]
    b("post", "me/reports/", report | {"games": [{"winners": [uid("B")]}] * 2})
    assert duels.table().pod.disputed
    assert player(duels, "C")("post", "me/reports/", report).json()["code"] == "not_seen"


def test_a_report_for_a_table_that_has_changed_goes_to_staff(duels):
    a = player(duels, "A")
    seen = a.read("me/")["seen"]
    duels.do(seating.move_players, 1, [uid("B"), uid("C")], "swap")
    assert (
        a("post", "me/reports/", {"key": "1", "seen": seen, "games": A_WINS}).json()["cause"]
        == "table_changed"
    )
    assert [stray["said"] for stray in a.read("me/")["strays"]] == ["A won 2-0"]


def test_two_players_agree_to_a_draw(duels):
    for caller in (player(duels, "A"), player(duels, "B")):
        caller("post", "me/reports/", {"key": "1", "seen": caller.read("me/")["seen"], "stance": "agree"})
    assert duels.table().pod.intentional_draw


def test_a_judge_answers_a_players_call(duels, api):
    a = player(duels, "A")
    assert a("put", "me/call/").json()["judge_called"]
    (call,) = api.get(duels.api_url("rounds/1/desk/")).json()["calls"]
    api.delete(duels.api_url(f"calls/{call['id']}/"))
    assert not a.read("me/")["judge_called"]


def test_hidden_standings_hide_results_from_all_but_their_player_and_staff(duels, api):
    duels.enter(1, "2-1")
    anyone = Caller(duels)
    assert anyone.read("rounds/1/")["tables"][0]["outcomes"] == ["win", "loss"]
    duels.set({"options.standings_shown_to": "staff", "options.cut_odds": "everyone"})
    for path in ("standings/", f"standings/{uid('A')}/", "standings/odds/", "playoff/", "log/"):
        assert anyone("get", path).status_code == 403, path
        assert api.get(anyone.root + path).status_code == 403, path
    assert anyone.read("rounds/1/")["tables"][0] == {
        "table": 1,
        "players": [uid("A"), uid("B")],
        "names": ["A", "B"],
        "sides": {},
        "finished": True,
        "extra_minutes": 0,
    }
    hidden = player(duels, "C").read(f"players/{uid('A')}/")
    assert (hidden["rounds"], hidden["adjustment"]) == (None, None)
    assert player(duels, "A").read(f"players/{uid('A')}/")["rounds"][0]["table"]["result"] == [uid("A")]
    assert api.get(duels.api_url(f"standings/{uid('A')}/")).json()["rank"] == 1


def test_no_public_answer_holds_a_draft_a_hidden_deck_a_tag_or_the_join_code(duels):
    duels.set({"options.decklists_shown_to": "opponents", "options.commanders_shown_to": "opponents"})
    duels.do(players.edit_player, uid("A"), decklist="secret", commander="secret", tags=["secret"])
    duels.finish_round()
    duels.pair()
    c = player(duels, "C")
    paths = ["", "players/", f"players/{uid('A')}/", "rounds/", "rounds/1/", "standings/", "fairness/", "me/"]
    for path in paths:
        answer = c("get", path)
        assert answer.status_code == 200
        assert "secret" not in answer.text
        assert duels.tournament.join_code not in answer.text
    assert [round_["number"] for round_ in c.read("rounds/")["results"]] == [1]
    assert [c("get", path).status_code for path in ("rounds/2/", "rounds/2/verification/")] == [404, 404]
    assert player(duels, "B").read(f"players/{uid('A')}/")["decklist"] == "secret"


def test_one_who_is_not_checked_in_is_not_public(lobby):
    lobby.do(check_in.check_in, None)
    waiting = join(lobby, "Zed").json()
    assert [row["name"] for row in Caller(lobby).read("players/")["results"]] == ["A", "B"]
    assert Caller(lobby)("get", f"players/{waiting['player']}/").status_code == 404


def test_an_unchanged_read_is_a_304_that_costs_one_query(duels, django_assert_num_queries):
    anyone = Caller(duels)
    held = {"If-None-Match": anyone("get", "rounds/1/")["ETag"]}
    with django_assert_num_queries(1):
        again = anyone("get", "rounds/1/", **held)
    assert (again.status_code, again.content, again["ETag"]) == (304, b"", held["If-None-Match"])
    assert anyone("get", "rounds/1/?q=A", **held).status_code == 200
    duels.enter(1, "2-0")
    assert anyone("get", "rounds/1/", **held).status_code == 200


def test_an_etag_is_not_shared_between_readers(duels):
    a, c = player(duels, "A"), player(duels, "C")
    assert c("get", "players/", **{"If-None-Match": a("get", "players/")["ETag"]}).status_code == 200


def test_stale_standings_have_no_etag_so_that_asking_again_queues_their_job(duels, monkeypatch):
    monkeypatch.setattr(tasks, "queue", lambda computation, **options: None)
    answer = Caller(duels)("get", "standings/")
    assert (answer.json()["stale"], answer.get("ETag")) == (True, None)


def test_a_rank_is_explained_with_names(store):
    room = store(play(event("mtg", "ABCD"), "AB 2-0", "CD 2-1"))
    why = Caller(room).read(f"standings/{uid('C')}/")
    assert (why["rank"], why["explanation"]["above"]["uid"]) == (2, uid("A"))
    cells = [cell for section in why["explanation"]["sections"] for line in section["lines"] for cell in line]
    assert {"text": "D", "player": uid("D")} in cells


def test_a_round_is_verified_and_a_move_by_hand_shows(store):
    room = store(event("mtg", "ABCD"))
    room.start_round()
    assert Caller(room).read("rounds/1/verification/")["differences"] == []
    swapped = [next(iter(room.table(number).players)) for number in (1, 2)]
    room.do(seating.move_players, 1, swapped, "swap")
    assert {each["uid"] for each in Caller(room).read("rounds/1/verification/")["differences"]} == set(
        swapped
    )


def test_odds_the_playoff_and_fairness_follow_the_event(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD"))
    room.set({"options.cut_odds": "everyone"})
    anyone = Caller(room)
    odds = {row["uid"]: row for row in anyone.read("standings/odds/")["rows"]}
    assert odds[uid("C")]["win"] == {"probability": 1, "proven": "locked"}
    room.finish_round()
    room.start_round()
    assert anyone("get", "standings/odds/").status_code == 409
    (final,) = anyone.read("playoff/")["stages"]
    assert {entry["uid"] for entry in final["slots"][0]["entries"]} == {uid("A"), uid("C")}
    assert anyone.read("fairness/")["results"][1]["seats"] == [[2, 2]]


def test_a_double_elimination_cut_names_its_trees_and_where_players_come_from(store):
    room = store(event("netrunner", "ABCD", n_rounds=1, top_cut=4))
    stages = Caller(room).read("playoff/")["stages"]
    assert len({stage["part"] for stage in stages}) > 1
    assert all(entry["origin"] for entry in stages[-1]["slots"][0]["entries"])
