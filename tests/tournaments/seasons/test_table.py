"""A season's table, as members, phones, projectors, programs and spreadsheets get it."""

import csv
import io
import re
from decimal import Decimal
from random import Random

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.tournaments.league import League, person_uid
from tests.tournaments.room import text_of
from tournaments.core.credentials import as_regular_token, digest, new_token
from tournaments.events.commands import deleting
from tournaments.events.commands.events import finish_event, reopen_event
from tournaments.models import Person, Store, Tournament
from tournaments.seasons import downloads, tasks
from tournaments.seasons.commands import adjustments, events, seasons
from tournaments.seasons.queries.rules import rules_in_words
from tournaments.seasons.views import table as views
from tournaments.standings.commands.winner import guarding_winner


@pytest.fixture
def league(owner):
    """A: 3 + 3 + (0) = 6. B: (0) + 0 + 6 - 1.5 = 4.5. C and D: one event each, level on 3."""
    league = League(owner, best=2, minimum_events=2)
    league.rooms = [league.night("AB 2-0, CE 2-0"), league.night("AB 2-0, DE 2-0"), league.night("BA 2-0")]
    league.rooms[2].do(events.set_season, league.season, 2)
    adjustments.adjust(owner, league.season, person_uid("B"), Decimal("-1.5"), "Came late")
    league.count()
    return league


@pytest.fixture
def lost_task(monkeypatch):
    monkeypatch.setattr(tasks.recount, "delay", lambda store_id: None)


def public(league, name="season", *args):
    return reverse(name, args=[league.season.slug, *args])


def members(league, name="season", *args):
    return reverse(f"store:{name}", args=[league.store.pk, league.season.pk, *args])


def rows_on(response):
    """Each row of the table, with a bar between its cells."""
    body = response.text.partition("<tbody>")[2].partition("</tbody>")[0]
    rows = (re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row) for row in body.split("</tr>")[:-1])
    return ["|".join(" ".join(re.sub("<[^>]+>", " ", cell).split()) for cell in row) for row in rows]


def totals(client, league):
    rows = client.get(f"/api/v1/public/seasons/{league.season.slug}/table/").json()["results"]
    return {row["name"]: row["total"] for row in rows}


def test_anyone_with_the_link_sees_every_score_and_which_are_left_out(league, client):
    page = client.get(public(league))
    assert not league.store.public
    assert rows_on(page)[:2] == ["1|A|6|(0) not counted|3|3||3", "2|B|4.5|6|(0) not counted|0|-1.5|3"]
    assert "<s " in page.text
    assert "C Needs 1 more event to qualify|3|–|–|3||1" in " ".join(rows_on(page))
    assert [row.split("|")[1] for row in rows_on(client.get(public(league), {"q": "b"}))] == ["B"]


def test_rows_that_nothing_separates_are_shown_as_level(owner, client):
    league = League(owner)
    league.night("AB 2-0")
    league.night("CD 2-0")
    ranks = [row.split("|")[0] for row in rows_on(client.get(public(league)))]
    assert ranks == ["= 1 (level with another)"] * 2 + ["= 3 (level with another)"] * 2
    assert "Level with C" in text_of(client.get(public(league, "season-row", person_uid("A"))))


def test_a_long_season_is_paged_both_ways_and_a_phone_finds_its_own_row(league, client, monkeypatch):
    monkeypatch.setattr(views, "ROWS_PER_PAGE", 1)
    monkeypatch.setattr(views, "EVENTS_ACROSS", 2)
    token = as_regular_token(new_token())
    league.person("B").credentials.create(digest=digest(token))
    client.cookies[f"regular_{league.store.pk}"] = token
    assert "B: you are number 2, with a total of 4.5." in text_of(client.get(public(league)))
    assert rows_on(client.get(public(league), {"page": 2, "events": 2})) == ["2|B You|4.5|0|-1.5|3"]


def test_a_row_is_explained_down_to_its_parts(league, client):
    said = text_of(client.get(public(league, "season-row", person_uid("B")))).replace(" ", "")
    for expected in (
        "Just behind A A: More points: 6 against 4.5.",
        "Week 3 Jan. 17, 2025 · place 1 of 2 6 The event's points 3 Weight ×2",
        "Not among the best, so not counted (0)",
        "Adjustment: Came late -1.5 Total 4.5",
        "Only a person's best 2 events add to their total.",
    ):
        assert expected.replace(" ", "") in said
    answer = client.get(f"/api/v1/public/seasons/{league.season.slug}/table/{person_uid('B')}/").json()
    assert (answer["above"]["name"], answer["scores"][2]["weight"]) == ("A", "2")
    assert answer["extras"] == [{"text": "Adjustment: Came late", "points": "-1.5"}]


def test_places_that_are_worth_the_same_are_told_as_one_band(owner):
    season = seasons.create_season(owner, Store.objects.founded_by(owner), "Cups", "pokemon-cup")
    assert rules_in_words(season)[0].startswith(
        "Points by place in an event: 50 for place 1; 40 for place 2, with 4 players or more; "
        "32 for places 3 to 4, with 8 players or more;"
    )


def test_only_an_event_on_the_store_s_public_page_is_linked(league, client):
    def slugs_given():
        api = f"/api/v1/public/seasons/{league.season.slug}/events/"
        pages = (public(league), public(league, "season-row", person_uid("A")), api)
        texts = [client.get(page).text for page in pages]
        secrets = [league.store.slug] * (not league.store.public) + [league.store.counter_code]
        assert not any(secret in text for secret in secrets for text in texts)
        return [sum(room.tournament.slug in text for text in texts) for room in league.rooms]

    Tournament.objects.filter(pk=league.rooms[0].pk).update(listed=True)
    assert slugs_given() == [0, 0, 0]
    league.store.public = True
    league.store.save(update_fields=["public"])
    assert slugs_given() == [3, 0, 0]


def test_a_row_links_to_the_person_s_page_only_where_that_is_public(league, client, desk):
    row, page = public(league, "season-row", person_uid("A")), f"/people/{person_uid('A')}/"
    Tournament.objects.update(listed=True)
    assert page not in client.get(row).text
    Store.objects.update(public=True)
    assert page in client.get(row).text
    Person.objects.update(private=True)
    assert page not in client.get(row).text
    assert page in desk.get(members(league, "season-row", person_uid("A"))).text


def test_hidden_standings_keep_the_table_from_the_public_until_staff_show_them(league, client, desk):
    league.store.people.filter(name="A").update(name="Aurelia")
    running = league.night("AB 2-0", finished=False)
    running.set({"options.standings_shown_to": "staff"})
    api = f"/api/v1/public/seasons/{league.season.slug}/table/"
    pages = [
        public(league),
        public(league, "season-projector"),
        public(league, "season-row", person_uid("A")),
    ]
    pages += [api, f"{api}{person_uid('A')}/"]
    assert all("Aurelia" in client.get(page).text for page in pages)
    running.do(finish_event)
    assert not any("Aurelia" in client.get(page).text for page in pages)
    assert "hidden standings of: Week 4" in text_of(desk.get(members(league)))
    assert rows_on(desk.get(members(league)))
    desk.post(members(league, "show-season-standings"), {"events": [running.pk]})
    assert all("Aurelia" in client.get(page).text for page in pages)


def test_correcting_reopening_deleting_and_bringing_back_an_old_event_updates_the_table(owner, client):
    league = League(owner)
    old, _ = league.night("AB 2-0"), league.night("AB 2-0")
    assert totals(client, league) == {"A": "6", "B": "0"}
    with guarding_winner(old.tournament, old.player("B").uid):
        old.enter(1, "02", 1, reason="Entered the wrong way round")
    assert totals(client, league) == {"A": "3", "B": "3"}
    old.do(reopen_event)
    assert totals(client, league) == {"A": "3", "B": "0"}
    old.do(finish_event)
    assert totals(client, league) == {"A": "3", "B": "3"}
    old.do(deleting.delete_event)
    assert totals(client, league) == {"A": "3", "B": "0"}
    deleting.bring_back_event(owner, old.pk)
    assert totals(client, league) == {"A": "3", "B": "3"}


@pytest.mark.parametrize("seed", range(3))
def test_the_table_ignores_the_order_in_which_events_were_added(owner, api, seed):
    random, league = Random(seed), League(owner)
    rooms = []
    for _ in range(5):
        a, b, c, d = random.sample("ABCDEF", 4)
        tables = f"{a}{b} {random.choice(['2-0', '1-1'])}, {c}{d} 2-1"
        rooms.append((league.night(tables, week=random.randrange(3)), random.choice([1, 1, 2])))
    tables = []
    for _ in range(3):
        season = seasons.create_season(owner, league.store, "Again")
        seasons.change_season(owner, season, rules={"best": 2, "place_points": [3, 1], "minimum_events": 3})
        for room, weight in random.sample(rooms, len(rooms)):
            room.do(events.set_season, season, weight)
            if random.random() < 0.3:
                league.count()
        tables.append(api.get(f"/api/v1/stores/{league.store.pk}/seasons/{season.pk}/table/").json())
    assert sum(row["events"] for row in tables[0]["results"]) == 20
    assert tables[0] == tables[1] == tables[2]


def test_a_table_that_is_behind_says_so_and_gives_no_file(league, client, desk, api, lost_task):
    league.rooms[0].do(deleting.delete_event)
    for page in (public(league), public(league, "season-projector")):
        assert "The table is being updated" in text_of(client.get(page))
    assert "An event that no longer counts" in text_of(
        client.get(public(league, "season-row", person_uid("A")))
    )
    assert "its file is not ready" in text_of(desk.get(members(league, "season-export", "csv"), follow=True))
    answer = api.get(f"/api/v1/stores/{league.store.pk}/seasons/{league.season.pk}/export/xlsx/")
    assert (answer.status_code, answer.json()["code"]) == (409, "not_ready")


def test_a_file_is_refused_if_the_table_changed_while_it_was_read(league, api, monkeypatch):
    def rows_after_a_change(season):
        league.rooms[0].do(deleting.delete_event)
        league.count()
        return season.rows.select_related("person")

    monkeypatch.setattr(downloads, "rows_of", rows_after_a_change)
    assert (
        api.get(f"/api/v1/stores/{league.store.pk}/seasons/{league.season.pk}/export/csv/").status_code == 409
    )


def test_spreadsheets_hold_names_as_text_and_scores_as_numbers(league, desk):
    league.store.people.filter(name="B").update(name="=1+1", email="b@example.com")
    text = desk.get(members(league, "season-export", "csv")).getvalue().decode("utf-8-sig")
    header, _, second, *_ = csv.reader(io.StringIO(text))
    assert header[6:] == ["extra", "left out", "2025-01-03 Week 1", "2025-01-10 Week 2", "2025-01-17 Week 3"]
    assert second == ["2", "'=1+1", "4.5", "yes", "3", "1", "-1.5", "0", "0", "0", "6"]
    file = desk.get(members(league, "season-export", "xlsx")).getvalue()
    row = openpyxl.load_workbook(io.BytesIO(file)).active[3]
    assert [cell.value for cell in row] == [2, "=1+1", 4.5, "yes", 3, 1, -1.5, 0, 0, 0, 6]
    assert row[1].data_type == "s"
    assert [bool(cell.font.strike) for cell in row[8:]] == [False, True, False]


def test_pages_take_no_more_queries_as_the_season_and_the_store_grow(league, client, desk):
    def counts():
        pages = [(client, public(league)), (client, public(league, "season-projector"))]
        pages += [(client, public(league, "season-row", person_uid("B"))), (desk, members(league))]
        pages += [(desk, members(league, name)) for name in ("season-events", "season-adjustments")]
        pages += [
            (client, f"/api/v1/public/seasons/{league.season.slug}/{path}/") for path in ("table", "events")
        ]
        for browser, page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(page).status_code == 200
            yield len(queries)

    before = list(counts())
    league.night("BF 2-0, GH 2-0, IJ 2-0")
    adjustments.adjust(league.owner, league.season, person_uid("F"), 1, "Helped")
    Person.objects.bulk_create(Person(store=league.store, name=f"Other {n}") for n in range(50))
    league.count()
    assert list(counts()) == before
