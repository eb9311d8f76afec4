"""Members are shown with their team, and a search finds it by them."""

import pytest

from tests.tournaments.room import text_of


@pytest.mark.parametrize(
    "route",
    [
        ("players",),
        ("standings",),
        ("projector",),
        *(("sheet", each) for each in ("by-name", "by-table", "meeting")),
    ],
)
def test_staff_s_pages_and_paper_name_the_members(trios, desk, route):
    assert "Ann Lee · Bo Park · Cy Diaz" in text_of(desk.get(trios.staff_url(*route)))


@pytest.mark.parametrize("route", ["pairings", "standings"])
def test_a_search_finds_a_team_by_a_member(pairs, client, route):
    pairs.add("Bats", "Éd Voss", "Flo Wu")
    pairs.add("Cats", "Gus Hale", "Hal Ito")
    pairs.start_round()
    assert "Éd Voss · Flo Wu" in text_of(client.get(pairs.public_url(route), {"q": "ed vo"}))
    assert "Bats" not in text_of(client.get(pairs.public_url(route), {"q": "nobody"}))


def test_a_team_that_is_named_after_its_members_does_not_list_them_again(pairs, client):
    assert text_of(client.get(pairs.public_url("pairings"))).count("Cy Diaz") == 1
