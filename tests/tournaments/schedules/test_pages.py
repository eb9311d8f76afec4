"""The schedule and the groups' standings, wherever they are shown."""

from django.test import Client

from rulebook.config import Advancement, PhaseSettings
from tests.events import event, uid
from tests.round_robins import played, round_robin
from tests.tournaments.room import text_of
from tournaments.live.news import catch_up
from tournaments.live.places import places_in
from tournaments.live.readers import Reader, Ticket
from tournaments.models import Player
from tournaments.registration.commands.players import set_status


def public(room, name, **query):
    return text_of(Client().get(room.public_url(name), query))


def on_phone(room, name):
    return text_of(room.phone(name).get(room.public_url("me")))


def table_of(room, name):
    return room.player(name).seats.latest("pk").pod.table


def win(room, name):
    table = room.table(table_of(room, name))
    room.enter(table.pod.table, "21" if table.seats[0].player.name == name else "12")


def test_the_schedule_shows_every_round_and_the_results_so_far(five):
    win(five, "B")
    text = public(five, "schedule")
    assert text.count("Resting:") == 5
    assert "2 B R2R4R52-1" in text
    assert "5 E R51-2R2R3" in text


def test_results_are_hidden_with_the_standings(five, desk):
    win(five, "B")
    five.set({"options.standings_shown_to": "staff"})
    assert "2-1" not in public(five, "schedule")
    assert "2-1" not in text_of(desk.get(five.staff_url("sheet", "schedule")))
    assert "2-1" not in Client().get(f"/api/v1/public/{five.tournament.slug}/schedule/").text
    assert "2-1" in text_of(desk.get(five.staff_url("schedule")))


def test_before_the_draw_and_without_one_the_page_says_so(store, duels, desk):
    undrawn = store(event("round-robin", "ABC"))
    assert "drawn just before round 1" in public(undrawn, "schedule")
    assert "No schedule has been drawn" in text_of(
        desk.get(undrawn.staff_url("sheet", "schedule"), follow=True)
    )
    assert "has no schedule" in public(duels, "schedule")
    assert "Schedule" not in public(duels, "pairings")


def test_a_phone_lists_the_matches_to_come_and_explains_a_rest(five):
    text = on_phone(five, "A")
    assert "You rest this round" in text
    assert "Round 2B Round 3C Round 4D Round 5E" in text
    assert "Round 3You rest" in on_phone(five, "B")


def test_a_drop_reaches_the_phones_of_those_who_were_to_meet_the_leaver(four):
    tournament, player = four.tournament, four.player("B")
    ticket = Ticket(tournament.slug, player=player.pk, personal=True)
    place = places_in(four.tournament.rounds.get(), [player.pk])[player.pk]
    reader = Reader(ticket, tournament.revision, place.key)
    four.do(set_status, uid("A"), Player.Status.DROPPED)
    assert reader in catch_up(tournament.slug, [reader]).news
    assert "Round 2A bye, as A has left" in on_phone(four, "B")
    four.finish_round()
    four.start_round()
    assert "It stands for your match against A." in on_phone(four, "B")
    assert "B Bye A" in public(four, "schedule")


def test_the_api_gives_each_groups_rounds(five, api):
    win(five, "B")
    (group,) = api.get(five.api_url("schedule/")).json()["results"]
    first, *later = group["rounds"]
    assert (group["phase"], group["group"], len(group["players"])) == (1, 1, 5)
    assert [round_["is_published"] for round_ in later] == [False] * 4
    assert first["resting"] == [{"uid": uid("A"), "name": "A"}]
    sides = [side for match in first["matches"] for side in match["players"]]
    assert {"uid": uid("E"), "name": "E", "outcome": "loss", "score": "1-2"} in sides


def test_standings_go_by_group_with_a_line_in_each(store, desk, api):
    room = store(played(round_robin("ABC", "DEF", top_cut=4)))
    page = public(room, "standings")
    assert page.index("Group 1 1 A") < page.index("Those above go on 3 C") < page.index("Group 2 1 D")
    assert page.count("Those above go on") == 2
    assert "Group 2 1D" in text_of(desk.get(room.staff_url("sheet", "standings")))
    assert "Group 21D" in text_of(desk.get(room.staff_url("projector")))
    assert "Group 22nd Overall4 / 6" in on_phone(room, "E")
    rows = api.get(room.api_url("standings/")).json()["rows"]
    assert [(row["name"], row["group"], row["group_rank"]) for row in rows[:2]] == [("A", 1, 1), ("D", 2, 1)]


def test_once_the_playoff_begins_the_standings_are_one_list(store):
    room = store(played(round_robin("ABC", "DEF", top_cut=4)))
    room.start_round()
    assert "Group 1" not in public(room, "standings")
    assert "Group 1" in public(room, "standings", round=3)


def test_those_left_in_the_groups_keep_their_figures_beside_a_later_phase(store, desk, api):
    swiss = PhaseSettings(rounds=1, carries_points=False)
    room = store(played(round_robin("ABC", "DEF", advancement=Advancement(top=4), then=[swiss])))
    assert "0 0-2-0 \N{EN DASH}33.00%\N{EN DASH}" in public(room, "standings")
    assert "Sonneborn-Berger" in text_of(desk.get(room.staff_url("why", uid("C"))))
    assert api.get(room.api_url("standings/")).json()["rows"][-1]["omw"] is None
    for ending in ("csv", "json", "xlsx"):
        assert api.get(room.api_url(f"export/standings/{ending}/")).status_code == 200


def test_a_search_finds_a_players_group(store):
    room = store(round_robin("AB", "CD", "EF"))
    assert "Group 2" in public(room, "schedule", q="d")
    assert "Group 1" not in public(room, "schedule", q="d")
    assert "Nobody has that name" in public(room, "schedule", q="z")
