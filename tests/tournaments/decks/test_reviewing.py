"""What staff see of everyone's lists, and what they can do about a flagged one."""

import pytest

from interchange.decks.reading import read_decklist
from tests.tournaments.decks.lists import GOOD_MODERN, SHORT_MODERN
from tests.tournaments.room import form_data, signed_in, text_of
from tournaments.cards.queries import current_catalog
from tournaments.core.errors import ConflictError
from tournaments.decks import queries
from tournaments.decks.commands import accept_list
from tournaments.decks.sections import sections_of
from tournaments.history.commands.undo import undo
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.registration.commands.players import edit_player


def enter(room, name, decklist):
    room.do(edit_player, room.player(name).uid, decklist=decklist)


def verdict(room, name):
    player = room.player(name)
    review = queries.reviews(room.tournament)[player.uid]
    assert review == queries.review_of(room.tournament, player)
    return review.verdict


@pytest.fixture
def room(modern):
    """A's list is good and C's is bad. B and D have none."""
    enter(modern, "A", GOOD_MODERN)
    enter(modern, "C", SHORT_MODERN)
    return modern


def test_bad_and_missing_lists_come_first_and_can_be_filtered(room, desk):
    def names(**query):
        return "".join(player.name for player in desk.get(room.staff_url("decklists"), query).context["page"])

    assert (names(), names(show="flagged"), names(show="missing"), names(q="a")) == ("CBDA", "C", "BD", "A")
    page = text_of(desk.get(room.staff_url("decklists")))
    assert "All 4 Has problems 1 Missing 2 No problems found 1" in page
    assert "5 copies of Lightning Bolt" in page


def test_the_console_counts_them_until_round_1(room, desk):
    room.pair()
    page = text_of(desk.get(room.staff_url("console")))
    assert "1 decklist has problems." in page
    assert "2 decklists are missing." in page
    room.start_round()
    assert "decklist" not in text_of(desk.get(room.staff_url("console")))


def test_an_event_that_collects_no_lists_is_not_asked_for_them(modern, desk):
    assert "missing" not in text_of(desk.get(modern.staff_url("console")))


def test_staff_who_enter_a_list_are_told_its_problems(modern, desk):
    url = modern.staff_url("player", modern.player("B").uid)
    typed = form_data(desk.get(url).context["form"]) | {"decklist": SHORT_MODERN}
    page = text_of(desk.post(url, typed, follow=True))
    assert "Saved. The list has 3 problems." in page
    assert "Main deck 57" in page


def test_a_judge_accepts_a_list_and_that_can_be_undone(room):
    judge = signed_in(room.hire("judge"))
    judge.post(room.staff_url("accept-list", room.player("C").uid))
    assert verdict(room, "C") == "accepted"
    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert verdict(room, "C") == "flagged"


@pytest.mark.parametrize("change", ["list", "format", "catalog"])
def test_an_acceptance_lapses_with_what_it_was_for(room, load_catalog, change):
    room.do(accept_list, room.player("C").uid)
    load_catalog()
    assert verdict(room, "C") == "accepted"
    if change == "list":
        enter(room, "C", SHORT_MODERN.replace("Island", "Mountain"))
    elif change == "format":
        room.set({"options.deck_format": "constructed"})
    else:
        load_catalog(bolt="banned")
    assert verdict(room, "C") == "flagged"


def test_a_list_that_changed_while_the_judge_read_it_is_not_accepted(room):
    seen = queries.review_of(room.tournament, room.player("C")).fingerprint
    enter(room, "C", "1 Island")
    with pytest.raises(ConflictError, match="Read it again"):
        room.do(accept_list, room.player("C").uid, seen)


def test_anonymising_takes_the_fingerprint_of_an_accepted_list(room):
    uid = room.player("C").uid
    room.do(accept_list, uid)
    fingerprint = room.player("C").accepted_list
    room.do(anonymise_player, uid)
    assert fingerprint not in str([*room.tournament.players.values(), *room.tournament.changes.values()])


def test_verdicts_follow_the_format_and_the_catalog(room, load_catalog):
    assert verdict(room, "A") == "passed"
    load_catalog(bolt="banned")
    assert verdict(room, "A") == "flagged"
    room.set({"options.deck_format": "limited"})
    assert verdict(room, "C") == "passed"
    room.set({"options.deck_format": "none"})
    assert verdict(room, "C") == "unchecked"


def test_only_a_list_that_changed_is_checked_again(room, monkeypatch):
    read = []
    queries.reviews(room.tournament)
    monkeypatch.setattr(queries, "read_decklist", lambda *args: read.append(args[0]) or read_decklist(*args))
    room.start_round()
    room.enter(1, "20")
    enter(room, "B", "60 Island")
    assert len(queries.reviews(room.tournament)) == 3
    assert read == ["60 Island"]


def test_lists_keep_their_own_reviews_across_batches(room, monkeypatch):
    monkeypatch.setattr(queries, "_CHARACTERS_AT_ONCE", len(GOOD_MODERN) * 2 + 1)
    enter(room, "B", GOOD_MODERN.replace("56", "57"))
    assert [verdict(room, name) for name in "ABC"] == ["passed", "passed", "flagged"]


def test_more_names_can_be_looked_up_than_a_query_takes_values(load_catalog):
    load_catalog()
    assert list(current_catalog().find([*map(str, range(260_000)), "island"])) == ["island"]


def test_the_api_lists_and_accepts(room, api):
    (row,) = api.get(room.api_url("decklists/"), {"verdict": "flagged"}).json()["results"]
    player = api.get(room.api_url(f"players/{row['player']}/")).json()
    assert (player["name"], player["deck_review"]) == ("C", row["deck_review"])
    url = room.api_url(f"decklists/{row['player']}/acceptance/")
    assert api.put(url, {"fingerprint": "other"}, format="json").status_code == 409
    assert api.put(url, {}, format="json").json()["verdict"] == "accepted"
    assert api.delete(url).json()["verdict"] == "flagged"


def test_a_sorted_list_has_one_line_for_each_card():
    deck = read_decklist("2 Opt\n1 Éowyn\n3 Island\n1 opt\n\nSideboard\n2 Opt", None)
    assert [(each.title, each.total, each.cards) for each in sections_of(deck)] == [
        ("Main deck", 7, [(1, "Éowyn"), (3, "Island"), (3, "Opt")]),
        ("Sideboard", 2, [(2, "Opt")]),
    ]
