"""A season's table, division by division."""

from tests.tournaments.divisions.divided import JUNIOR, MASTERS, SENIOR, divided_room, play
from tests.tournaments.room import api_for, signed_in
from tournaments.divisions.commands.players import set_division
from tournaments.events.commands.events import finish_event
from tournaments.seasons import computing
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season


def test_people_are_ranked_among_those_of_their_latest_division(owner):
    cup, night = divided_room(owner, 2, 0, 4), divided_room(owner, 0, 2, 0)
    season = create_season(owner, cup.tournament.store, "Spring")
    for room in (cup, night):
        room.do(set_season, season, 1)
        play(room, 1)
        room.do(finish_event)
    computing.refresh(season.store_id)
    desk = signed_in(owner)

    def table(division):
        context = desk.get(season.get_absolute_url(), {"division": division}).context
        assert context["divisions"] == [JUNIOR, SENIOR, MASTERS]
        return [(line.person.name[0], line.row.rank, line.row.level) for line, _ in context["lines"]]

    assert table(JUNIOR) == [("J", 1, False), ("J", 2, False)]
    assert table(SENIOR) == [("S", 1, False), ("S", 2, False)]  # Nobody else came to their event.
    assert table(MASTERS)[2:] == [("M", 3, True)] * 2
    assert len(table("Cadet")) == 8
    rows = api_for(owner).get(f"/api/v1/public/seasons/{season.slug}/table/?division=Junior").json()
    assert [(row["rank"], row["division_rank"]) for row in rows["results"]] == [(1, 1), (5, 2)]

    night.do(set_division, [night.player("S1").uid, night.player("S2").uid], JUNIOR)
    computing.refresh(season.store_id)
    assert season.rows.filter(division=JUNIOR).count() == 4
