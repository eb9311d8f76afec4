import csv
import io
import json

import pytest

from rulebook.config import Division
from tests.events import event, play, uid, with_players
from tests.tournaments.crawling import content
from tests.tournaments.room import api_for, signed_in, text_of
from tests.tournaments.teams.conftest import trios  # noqa: F401
from tournaments.events.commands.events import finish_event
from tournaments.models import TeamMember, Tournament
from tournaments.registration.commands.players import edit_player

ENDINGS = ("txt", "csv", "json")


def show(room, lists, decks):
    room.set({"options.decklists_shown_to": lists, "options.commanders_shown_to": decks})


@pytest.fixture
def room(store):
    """A won a top 4 of A, B, E and F. Everyone has a list, a commander and an archetype of their own."""
    night = play(event("commander", "ABCDEFGH", n_rounds=1, top_cut=4), "ABCD 1", "EFGH 2")
    for name in "ABCDEFGH":
        deck = {"decklist": f"99 List{name}", "commander": f"Leader{name}", "archetype": f"Type{name}"}
        night = with_players(night, name, **deck)
    return store(play(night, "ABEF 1", stage=4))


def file(room, client, ending="json", **query):
    return client.get(room.api_url(f"metagame/top-finishers/{ending}/"), query)


def document(room, api, **query):
    return json.loads(file(room, api, **query).getvalue())


def rows(room, api, **query):
    return list(csv.DictReader(io.StringIO(file(room, api, "csv", **query).getvalue().decode("utf-8-sig"))))


def test_the_cut_comes_by_default_with_lists_as_typed_and_as_read(room, api):
    show(room, "everyone", "everyone")
    found = document(room, api)["finishers"]
    assert "".join(each["name"] for each in found) == room.order[:4]
    winner, (deck,) = found[0], found[0]["decks"]
    assert (winner["place"], winner["name"], winner["losses"]) == (1, "A", 0)
    assert (deck["deck"], deck["commander"], deck["decklist"]) == ("TypeA", "LeaderA", "99 ListA")
    assert deck["as_read"]["main"] == [{"copies": 99, "name": "ListA"}]
    assert [row["name"] for row in rows(room, api, top=1)] == ["A"]
    assert "--- TypeA · LeaderA ---\n\n99 ListA\n" in content(file(room, api, "txt"))


@pytest.mark.parametrize(
    ("lists", "decks", "with_list", "with_name"),
    [
        ("staff", "staff", "", ""),
        ("opponents", "opponents", "", ""),
        ("top_cut", "staff", "ABEF", ""),
        ("staff", "top_cut", "", "ABEF"),
        ("everyone", "top_cut", "ABCDEFGH", "ABEF"),
    ],
)
def test_whoever_asks_gets_only_what_anyone_may_see(room, api, desk, lists, decks, with_list, with_name):
    def named(text):
        kinds = ("List", "Leader", "Type")
        return ["".join(name for name in "ABCDEFGH" if kind + name in text) for kind in kinds]

    show(room, lists, decks)
    phone = room.phone("C")
    for ending in ENDINGS:
        query = {"top": 8, "format": ending}
        for answer in (
            file(room, api, ending, top=8),
            desk.get(room.staff_url("top-finishers"), query),
            phone.get(room.public_url("top-finishers"), query),
            phone.get(f"/api/v1/public/{room.tournament.slug}/metagame/top-finishers/{ending}/", {"top": 8}),
        ):
            text = content(answer)
            assert named(text) == [with_list, with_name, with_name]
            assert "staff" not in text
        whole = content(file(room, api, ending, top=8, staff_copy=True))
        assert named(whole) == ["ABCDEFGH"] * 3
        assert f"-staff-only.{ending}" in whole
        assert whole.count("staff") > 1


def test_the_staff_copy_is_for_those_who_run_the_event(room, client, desk):
    judge, query = room.hire("judge"), {"staff_copy": True}
    refused = (
        file(room, api_for(judge), **query),
        signed_in(judge).get(room.staff_url("top-finishers"), query),
        desk.get(room.public_url("top-finishers"), query),
        client.get(f"/api/v1/public/{room.tournament.slug}/metagame/top-finishers/txt/", query),
    )
    assert [answer.status_code for answer in refused] == [403] * 4
    assert "ListA" in content(desk.get(room.staff_url("top-finishers"), query))


def test_hidden_standings_leave_only_the_staff_copy(room, api, client):
    show(room, "top_cut", "staff")
    assert "#top-finishers" in client.get(room.public_url("standings")).text
    assert "Top finishers" in text_of(client.get(room.public_url("metagame")))
    room.set({"options.standings_shown_to": "staff"})
    assert file(room, api).json()["code"] == "standings_hidden"
    refused = text_of(client.get(room.public_url("top-finishers"), follow=True))
    assert "hidden the standings" in refused
    assert "Top finishers" not in refused
    assert document(room, api, staff_copy=True)["finishers"][0]["name"] == "A"


def test_it_is_provisional_until_the_finish(room, api):
    def state():
        text = content(file(room, api, "txt"))
        said = ("-provisional.txt" in text, "Provisional:" in text)
        return (*said, document(room, api)["final"], rows(room, api)[0]["final"])

    assert state() == (True, True, False, "no")
    room.do(finish_event)
    assert state() == (False, False, True, "yes")


def test_typed_text_stays_text_in_a_spreadsheet_and_the_name_of_the_file(room, api):
    show(room, "everyone", "everyone")
    room.do(edit_player, uid("A"), name="=1+1", archetype="@SUM(A1)", decklist='=cmd,"x"\n1 Island')
    Tournament.objects.update(name='../Cup"; x=1')
    row = rows(room, api)[0]
    assert (row["name"], row["deck"], row["decklist"]) == ("'=1+1", "'@SUM(A1)", '\'=cmd,"x"\n1 Island')
    assert 'filename="cup-x1-top-finishers-provisional.csv"' in content(file(room, api, "csv"))


def test_those_who_are_level_share_a_place_and_none_of_them_is_left_out(store, api):
    room = store(play(event("mtg", "ABCD", top_cut=0), "AB 2-0", "CD 2-0"))
    found = {(row["place"], row["name"], row["wins"], row["losses"]) for row in rows(room, api, top=1)}
    assert found == {("1", "A", "1", "0"), ("1", "C", "1", "0")}
    assert len(rows(room, api)) == 4


def test_each_division_has_its_own_places(store, api):
    night = event("mtg", "ABCD", top_cut=0, divisions=(Division("Junior"), Division("Master")))
    night = with_players(with_players(night, "AB", division="Junior"), "CD", division="Master")
    found = rows(store(play(night, "AB 2-0", "CD 0-2")), api, top=1)
    assert [(row["division"], row["place"], row["name"]) for row in found] == [
        ("Junior", "1", "A"),
        ("Master", "1", "D"),
    ]


def test_each_member_of_a_team_has_a_row_that_hides_with_the_team(trios, api):  # noqa: F811
    TeamMember.objects.filter(name="Bo Park").update(decklist="60 Island", archetype="Blue")
    trios.finish_round()
    for staff_copy, expected in ((True, ("Blue", "shown", "60 Island")), (False, ("", "hidden", ""))):
        found = {row["member"]: row for row in rows(trios, api, staff_copy=staff_copy)}
        own = found["Bo Park"]
        assert (len(found), own["name"], own["deck"], own["list"], own["decklist"]) == (6, "Owls", *expected)


def test_bad_requests_are_told_why(duels, api, desk):
    assert file(duels, api).json()["code"] == "no_results"
    assert [file(duels, api, top=top).status_code for top in (0, "x", 1001)] == [400] * 3
    assert file(duels, api, "pdf").status_code == 404
    assert "How many:" in text_of(desk.get(duels.staff_url("top-finishers"), {"top": "-1"}, follow=True))
