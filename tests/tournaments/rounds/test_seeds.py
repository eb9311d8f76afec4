"""Setting an event's starting seeds."""

from dataclasses import replace
from uuid import uuid4

import pytest
from django.utils import timezone

from rulebook.messages import RuleError
from tests.events import event, letters, uid
from tests.pairing.support import pods_of
from tests.tournaments.league import League, person_uid
from tests.tournaments.room import Room, form_data, signed_in, text_of
from tournaments.core.errors import ConflictError, ForbiddenError, MissingError
from tournaments.history.commands.undo import undo
from tournaments.models import Player, Recount, Store
from tournaments.registration.commands import players
from tournaments.repair.commands.merging import merge_players
from tournaments.rounds.commands import rounds, seeds
from tournaments.rounds.queries.seeds import seed_numbers
from tournaments.rounds.queries.stale_drafts import is_outdated
from tournaments.rounds.views import seeds as views


def order(room):
    return letters(seed_numbers(room.tournament))


def by_hand(room, **numbers):
    room.do(seeds.seed_by_hand, {uid(name): seed for name, seed in numbers.items()})


def seed(room, names):
    by_hand(room, **{name: number for number, name in enumerate(names, 1)})


@pytest.fixture
def room(store):
    return store(event("mtg", "ABCDEF", n_rounds=2, top_cut=0))


@pytest.fixture
def league(owner):
    """D is first, A and B are level, and C is last."""
    league = League(owner)
    league.night("DA 2-0, BC 2-0", "DB 2-0, AC 2-0")
    return league


@pytest.fixture
def regulars(league):
    """The league's four, and the newcomer N."""
    room = Room.of(league.owner, replace(event("mtg", "ABCDN"), uid=str(uuid4())))
    for name in "ABCD":
        room.tournament.players.filter(name=name).update(person_uid=person_uid(name))
    return room


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ({"E": 2}, "AEBCD"),
        ({"A": 3}, "BCAD"),
        ({"A": 4, "D": 1}, "DBCA"),
        ({"B": None}, "ACD"),
        ({"F": 90, "E": 50}, "ABCDEF"),
    ],
)
def test_a_typed_seed_moves_a_player_and_the_others_make_room(room, numbers, expected):
    seed(room, "ABCD")
    by_hand(room, **numbers)
    assert order(room) == expected
    assert [room.player(name).starting_seed for name in expected] == list(range(1, len(expected) + 1))


def test_equal_numbers_draw_lots_and_the_history_says_so(room):
    by_hand(room, A=2, B=2, C=1)
    assert order(room) in ("CAB", "CBA")
    assert "Lots were drawn" in room.tournament.changes.latest("pk").message["template"]


def test_bad_seeds_change_nothing(room):
    for numbers in ({"A": 0}, {"A": 10_001}, {"A": 1, "Z": 2}):
        with pytest.raises(RuleError):
            by_hand(room, **numbers)
    assert order(room) == ""


def test_a_season_seeds_those_in_its_table(league, regulars):
    regulars.do(seeds.seed_from_season, league.season.pk)
    assert order(regulars) in ("DABC", "DBAC")
    revision = regulars.tournament.revision
    regulars.do(seeds.seed_from_season, league.season.pk)
    assert regulars.tournament.revision == revision, "Asking again draws no new lots."


def test_an_entry_is_seeded_as_the_person_that_it_was_merged_into(league, regulars):
    regulars.do(players.remove_player, uid("D"))
    league.store.people.create(uid=regulars.player("N").person_uid, name="N", merged_into=league.person("D"))
    regulars.do(seeds.seed_from_season, league.season.pk)
    assert order(regulars)[0] == "N"


def test_ratings_count_a_newcomer_as_average(regulars):
    regulars.do(seeds.seed_from_ratings)
    assert (order(regulars)[0], order(regulars)[-1], len(order(regulars))) == ("D", "C", 5)


def test_ratings_in_another_game_and_mere_namesakes_seed_nobody(league):
    namesakes = Room.of(league.owner, event("mtg", "ABCD"))
    with pytest.raises(RuleError, match="Nobody in this event is in that season"):
        namesakes.do(seeds.seed_from_season, league.season.pk)
    pods = Room.of(league.owner, replace(event("commander", "ABCD"), uid=str(uuid4())))
    pods.tournament.players.filter(name="A").update(person_uid=person_uid("A"))
    with pytest.raises(RuleError, match="Nobody in this event has a rating"):
        pods.do(seeds.seed_from_ratings)


def test_another_stores_season_is_not_found(regulars, stranger):
    with pytest.raises(MissingError):
        regulars.do(seeds.seed_from_season, League(stranger).season.pk)


def test_seeding_waits_for_the_stores_results(league, regulars):
    Recount.objects.create(store=league.store)
    Store.objects.update(claimed_at=timezone.now())
    with pytest.raises(ConflictError, match="being updated"):
        regulars.do(seeds.seed_from_ratings)
    with pytest.raises(ConflictError, match="being updated"):
        regulars.do(seeds.seed_from_season, league.season.pk)


def test_a_judge_sets_no_seeds(room):
    with pytest.raises(ForbiddenError):
        seeds.clear_seeds(room.hire("judge"), room.tournament)


def test_an_events_scorekeeper_reads_nothing_of_the_stores_tables_or_ratings(league, regulars):
    keeper = regulars.hire("scorekeeper")
    page = text_of(signed_in(keeper).get(regulars.staff_url("seeds")))
    assert ("Save the seeds" in page, "Spring" in page, "ratings" in page) == (True, False, False)
    with pytest.raises(ForbiddenError):
        seeds.seed_from_ratings(keeper, regulars.tournament)
    with pytest.raises(ForbiddenError):
        seeds.seed_from_season(keeper, regulars.tournament, league.season.pk)


def test_new_seeds_outdate_a_draft_and_can_be_undone(room):
    seed(room, "ABCDEF")
    draft = room.pair()
    by_hand(room, D=1, A=4)  # The same three tables.
    assert is_outdated(draft, room.tournament)
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert order(room) == "ABCDEF"
    assert not is_outdated(draft, room.tournament)


def test_a_seeded_round_says_so_and_verifies(room, client, desk):
    seed(room, "FEDCB")
    draft = room.pair()
    shown = text_of(desk.get(room.staff_url("console")))
    assert "Seeded, with the strong apart. With no seed, and so placed last by lot: A." in shown
    assert "F Seed 1" in shown
    room.do(rounds.publish_round, draft.number)
    assert pods_of(room.event.rounds[0]) == {"CF", "BE", "AD"}
    assert "Seeded, with the strong apart." in text_of(client.get(room.public_url("pairings")))
    verified = text_of(client.get(room.public_url("verify", 1)))
    assert "comes out the same" in verified
    assert "Staff set them before the pairing" in verified
    with pytest.raises(ConflictError, match="Round 1 is published"):
        room.do(seeds.clear_seeds)
    assert "Save the seeds" not in text_of(desk.get(room.staff_url("seeds")))


def test_the_best_seeds_play_an_event_with_no_swiss_rounds(store, client, desk):
    room = store(event("mtg", "ABCDEF", n_rounds=0, top_cut=4))
    seed(room, "FEDCBA")
    room.do(players.set_status, uid("E"), Player.Status.DROPPED)
    draft = room.pair()
    assert "Not in the cut: A." in text_of(desk.get(room.staff_url("console")))
    room.do(rounds.publish_round, draft.number)
    assert (letters(room.event.seeds), room.order) == ("FDCB", "FDCBEA")
    assert "Staff set the seeds." in text_of(client.get(room.public_url("pairings")))


def test_merging_duplicates_keeps_a_seed(room):
    seed(room, "BC")
    room.do(merge_players, uid("A"), uid("B"))
    assert order(room) == "AC"


def test_the_console_names_whoever_joined_after_the_seeding(room, desk):
    seed(room, "ABCDEF")
    room.do(players.add_players, ["Late"])
    for name in ("console", "seeds"):
        assert "placed last by lot: Late." in text_of(desk.get(room.staff_url(name)))


def test_an_old_tab_saves_only_what_was_typed_in_it(room, desk):
    seed(room, "ABCD")
    typed = form_data(desk.get(room.staff_url("seeds")).context["form"]) | {uid("F"): 1}
    by_hand(room, D=1)
    room.do(players.remove_player, uid("B"))
    desk.post(room.staff_url("seeds"), typed)
    assert order(room) == "FDAC"


def test_a_mistyped_seed_keeps_the_rest_of_the_form(room, desk):
    response = desk.post(room.staff_url("seeds"), {uid("A"): "first", uid("B"): "77"})
    assert (response.status_code, order(room)) == (400, "")
    assert 'value="77"' in response.text


def test_a_later_page_leaves_the_other_pages_seeds_in_order(room, desk, monkeypatch):
    monkeypatch.setattr(views, "PLAYERS_PER_PAGE", 3)
    seed(room, "ABCDEF")
    form = desk.get(room.staff_url("seeds"), {"page": 2}).context["form"]
    assert letters(form.fields) == "DEF"
    desk.post(room.staff_url("seeds") + "?page=2", form_data(form) | {uid("F"): 2})
    assert order(room) == "AFBCDE"


def test_the_page_seeds_from_a_season_and_chooses_the_pattern(league, regulars, desk):
    assert "Your store hides ratings" in text_of(desk.get(regulars.staff_url("seeds")))
    desk.post(regulars.staff_url("seed-from-season"), {"season": league.season.pk})
    desk.post(regulars.staff_url("seed-pattern"), {"pattern": "together"})
    assert (order(regulars)[0], regulars.pair().logic) == ("D", "PairingSeedsTogether")
    desk.post(regulars.staff_url("clear-seeds"))
    assert (order(regulars), regulars.pair().logic) == ("", "Pairing1v1")


def test_the_api_sets_and_clears_seeds(league, regulars, api):
    def seeded(response):
        return letters(response.json()["seeded"])

    url = regulars.api_url("seeds/")
    assert seeded(api.post(f"{url}ratings/"))[0] == "D"
    assert seeded(api.post(f"{url}season/", {"season": league.season.pk}))[-1] == "C"
    assert seeded(api.patch(url, {"seeds": {uid("N"): 1, uid("A"): None}}, format="json")) == "NDBC"
    assert api.get(url).json()["unseeded"] == [uid("A")]
    assert seeded(api.delete(url)) == ""
