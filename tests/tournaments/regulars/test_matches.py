"""Matches to confirm."""

import pytest

from tests.tournaments.league import League
from tests.tournaments.regulars.people_steps import api_url, person_in, phone_of, strangers, url
from tests.tournaments.room import text_of
from tournaments.registration.commands.players import edit_player
from tournaments.regulars.commands.merging import merge_people
from tournaments.regulars.commands.people import add_person
from tournaments.regulars.queries import matches
from tournaments.regulars.queries.lookups import with_merged
from tournaments.regulars.queries.matches import matches_in


def offered(league, season=None):
    """Each group as its names, with a star on those that are ticked."""
    groups = matches_in(league.store, season).groups
    return [
        " ".join(each.person.name + "*" * each.suggested for each in group.candidates) for group in groups
    ]


def as_shown(league):
    groups = matches_in(league.store).groups
    return {
        "group": [" ".join(each.person.uid for each in group.candidates) for group in groups],
        "same": [each.person.uid for group in groups for each in group.candidates if each.suggested],
    }


def add(league, *names):
    return [add_person(league.owner, league.store, name) for name in names]


def test_a_whole_page_is_confirmed_at_once_and_ends_at_the_season(owner, desk):
    league, _ = strangers(owner, "AB 2-0", "AB 2-0", "AC 2-1")
    page = url(league, "matches") + f"?season={league.season.pk}"
    assert offered(league) == ["A* A* A*", "B* B*"]
    assert "Week 3 (Jan. 17, 2025)" in text_of(desk.get(page))
    form = as_shown(league)
    assert desk.post(page, form).url == url(league, "season", league.season.pk)
    desk.post(page, form)  # From a second tab.
    league.count()
    assert [line[2:] for line in league.table] == ["A 9", "B 0", "C 0"]
    assert league.store.changes.count() == 2


def test_one_group_is_confirmed_and_whoever_was_unticked_is_not_suggested_again(owner, desk):
    league, rooms = strangers(owner, "AB 2-0", "AB 2-0", "AC 2-1")
    form = as_shown(league)
    form["same"].remove(person_in(rooms[2], "A").uid)
    desk.post(url(league, "matches"), form | {"only": form["same"][0]})
    assert offered(league) == ["A A", "B* B*"]


def test_different_people_are_offered_again_only_with_a_newcomer(owner, desk):
    league, _ = strangers(owner, "AB 2-0", "AC 2-0")
    form = as_shown(league)
    desk.post(url(league, "matches"), form | {"different": form["same"][0]})
    assert offered(league) == []
    league.night("AD 2-0", known=False)
    assert offered(league) == ["A A A"]


def test_names_that_differ_in_their_accents_are_offered_and_not_ticked(owner):
    league = League(owner)
    add(league, "José", "JOSÉ", "Jose", "Renée", "Renee")
    assert offered(league) == ["José* JOSÉ* Jose", "Renée Renee"]


def test_confirming_the_page_as_offered_gives_no_phone_anothers_history(owner, desk):
    league, rooms = strangers(owner, "AB 2-0", "AB 2-0", "AB 2-0")
    newcomer = person_in(rooms[2], "B")
    phone_of(newcomer)
    assert offered(league) == ["B* B* B", "A* A* A*"]
    desk.post(url(league, "matches"), as_shown(league))
    assert list(with_merged(newcomer)) == [person_in(rooms[2], "B").main]
    assert offered(league) == ["B B"]


def test_a_spelling_that_was_merged_away_still_finds_its_person(owner):
    league = League(owner)
    jonathan, jon = add(league, "Jonathan", "Jon")
    merge_people(owner, league.store, jon.uid, jonathan.uid)
    assert offered(league) == []
    add(league, "Jon")
    assert offered(league) == ["Jonathan* Jon*"]


def test_two_who_played_in_one_event_are_never_a_match(owner, desk):
    league, (night,) = strangers(owner, "AB 2-0")
    night.do(edit_player, night.player("B").uid, name="A")
    assert offered(league) == []
    league.night("AC 2-0", known=False)
    assert offered(league) == ["A A A"]
    form = as_shown(league)
    refused = desk.post(url(league, "matches"), form | {"same": form["group"][0].split()})
    assert (refused.status_code, refused.text.count(" checked")) == (400, 3)
    assert "each have an entry in “Week 1”" in text_of(refused)
    assert not league.store.people.exclude(merged_into=None).exists()


def test_a_season_narrows_the_groups_and_keeps_regulars_from_outside_it(owner):
    league, _ = strangers(owner, "AB 2-0")
    add(league, "A", "Z", "Z")
    assert offered(league, league.season) == ["A* A*"]


def test_pages_go_on_where_the_last_ended(owner, api, monkeypatch):
    monkeypatch.setattr(matches, "GROUPS_PER_PAGE", 2)
    league = League(owner)
    add(league, *"AABBCCDDEE")
    seen, start = [], 0
    while start is not None:
        page = api.get(api_url(league, "matches/"), {"start": start}).json()
        seen.append("".join(group["name"] for group in page["groups"]))
        start = page["next_start"]
    assert seen == ["AB", "CD", "E"]


def test_the_page_waits_while_events_are_counted_and_points_out_phones(owner, desk, monkeypatch):
    league, (first, second) = strangers(owner, "AB 2-0", "AB 2-0")
    phone_of(person_in(first, "A"))
    monkeypatch.setattr("tournaments.seasons.tasks.recount.delay", lambda store_id: None)
    second.tournament.final_results.delete()
    league.store.recounts.create()
    assert "Still counting" in text_of(desk.get(url(league, "matches")))
    league.count()
    assert text_of(desk.get(url(league, "matches"))).count("Has a phone") == 1


@pytest.mark.parametrize("form", [{}, {"group": "x y", "same": ["x", "y"]}, {"different": "x"}])
def test_a_form_that_names_nobody_is_refused(owner, desk, form):
    assert desk.post(url(League(owner), "matches"), form).status_code == 400


def test_the_api_confirms_and_tells_apart(owner, api):
    league = League(owner)
    first, second, *others = add(league, *"AABB")
    confirmed = api.post(api_url(league, "matches/"), {"groups": [{"same": [second.uid, first.uid]}]})
    assert confirmed.json() == [{"uid": second.uid, "name": "A"}]
    api.post(api_url(league, "matches/different/"), {"people": [each.uid for each in others]})
    assert offered(league) == []
