"""Who is told of what. The stream and polling share the answer; these tests poll."""

import pytest
from django.test import Client

from tests.events import event, play, uid, uids
from tests.tournaments.core.test_queries import count_queries
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import signed_in
from tournaments.live.authority import without_authority
from tournaments.live.news import PAGES_PER_SECOND, catch_up
from tournaments.live.readers import Reader
from tournaments.models import Computation, Credential, Tournament
from tournaments.registration.commands import joining
from tournaments.rounds.commands import clock, rounds, seating, unpublishing
from tournaments.standings import computing


def own_pages(room, names):
    phones = {name: room.phone(name) for name in names}
    return {name: OpenPage(phone, room.public_url("me")) for name, phone in phones.items()}


def told(pages):
    return "".join(name for name, page in pages.items() if page.poll())


@pytest.fixture(autouse=True, params=["few readers", "many readers"])
def either_way_of_reading(request, monkeypatch):
    if request.param == "many readers":
        for module in ("news", "places"):
            monkeypatch.setattr(f"tournaments.live.{module}.MANY_READERS", 0)


@pytest.fixture
def six(store):
    return store(play(event("mtg", "ABCDEF", n_rounds=3), "AB", "CD", "EF"))


def test_a_result_reaches_its_own_table_staff_and_the_public_pages_once(duels, desk):
    pages = own_pages(duels, "ABCD")
    pages |= {"s": OpenPage(desk, duels.staff_url("console"))}
    pages |= {"p": OpenPage(Client(), duels.public_url("pairings"))}
    assert told(pages) == ""
    duels.enter(1, "2-0")
    assert told(pages) == "ABsp"
    assert told(pages) == ""


def test_the_clock_is_for_everyone(duels):
    pages = own_pages(duels, "ABCD")
    duels.do(clock.set_clock, 1, running=True)
    assert told(pages) == "ABCD"


def test_stored_standings_reach_public_pages_and_no_phone(duels):
    pages = own_pages(duels, "A") | {"p": OpenPage(Client(), duels.public_url("standings"))}
    computing.refresh(Computation.objects.get().pk)
    assert told(pages) == "p"


def test_a_draft_reaches_only_staff_and_publishing_gives_each_their_own_place(store, desk):
    room = store(event("mtg", "ABCDE", n_rounds=3))
    pages = own_pages(room, "ABCDE")
    others = {"s": OpenPage(desk, room.staff_url("console"))}
    others |= {"p": OpenPage(Client(), room.public_url("pairings"))}
    room.pair()
    room.do(rounds.discard_draft, 1)
    room.pair()
    swapped = [room.table(number, 1).seats[0].player.uid for number in (1, 2)]
    room.do(seating.move_players, 1, swapped, seating.SWAP)
    assert told(pages | others) == "s"

    room.do(rounds.publish_round, 1)
    places = {name: page.poll()["place"] for name, page in pages.items()}
    for number in (1, 2):
        names = [player.name for player in room.table(number).players.values()]
        for seat, name in enumerate(names, 1):
            place = places.pop(name)
            assert place.pop("key") == OpenPage(pages[name].client, room.public_url("me")).query["place"]
            assert (place.pop("bye"), place.pop("sides")) == (False, [])
            assert place == {"round": "Round 1", "table": number, "seat": seat, "names": names}
    assert [(place["table"], place["bye"]) for place in places.values()] == [(None, True)]
    assert others["p"].poll().keys() == {"revision", "spread"}


def test_a_swap_reaches_those_who_move_and_their_opponents_and_nobody_else(six):
    pages = own_pages(six, "ABCDEF")
    six.do(seating.move_players, 1, uids("AC"), seating.SWAP)
    news = {name: page.poll() for name, page in pages.items()}
    assert {name: each and "".join(each["place"]["names"]) for name, each in news.items()} == {
        "A": "AD",
        "B": "CB",
        "C": "CB",
        "D": "AD",
        "E": None,
        "F": None,
    }


def test_a_players_other_page_is_sent_their_new_place_only_if_it_asks(six):
    seen = own_pages(six, "A")["A"].query["place"]
    phone, address = six.phone("A"), six.public_url("pairings")
    asking, silent, stranger = (OpenPage(client, address) for client in (phone, phone, Client()))
    asking.query["place"] = stranger.query["place"] = seen
    six.do(seating.move_players, 1, uids("CE"), seating.SWAP)
    assert "place" not in asking.poll()
    six.do(seating.move_players, 1, uids("AC"), seating.SWAP)
    assert asking.poll()["place"]["table"] == 3
    assert "place" not in silent.poll() | stranger.poll()


def test_a_round_taken_back_takes_its_tables_off_the_phones(duels):
    page = own_pages(duels, "A")["A"]
    duels.do(unpublishing.take_back_round, 1)
    assert page.poll()["place"]["table"] is None


def test_a_page_that_was_away_for_a_round_catches_up_in_one_step(duels):
    page = own_pages(duels, "A")["A"]
    duels.finish_round()
    duels.start_round()
    assert page.poll()["place"]["round"] == "Round 2"
    assert page.poll() is None


def test_a_new_link_ends_the_old_phones_pages_and_no_others(duels):
    pages = own_pages(duels, "AB")
    pairings = OpenPage(pages["A"].client, duels.public_url("pairings"))
    duels.do(joining.issue_link, uid("A"))
    assert [pages["A"].poll(), pairings.poll(), pages["B"].poll()] == ["ended", "ended", None]


def test_a_deleted_credential_ends_a_page_though_the_event_has_not_moved(duels):
    page = own_pages(duels, "A")["A"]
    Credential.objects.all().delete()
    assert page.poll() == "ended"


def test_between_full_checks_a_phone_with_no_authority_still_gets_no_news(duels):
    seated, elsewhere = (Reader.from_query(page.query) for page in own_pages(duels, "AC").values())
    Credential.objects.all().delete()
    duels.enter(1, "2-0")
    update = catch_up(duels.tournament.slug, [seated, elsewhere], check_all=False)
    assert (update.news, update.ended) == ({}, [seated])


def test_removed_staff_are_ended_and_the_owner_is_not(duels, desk):
    browsers = (signed_in(duels.hire("judge")), desk)
    judge, owner = (Reader.from_query(OpenPage(b, duels.staff_url("console")).query) for b in browsers)
    assert catch_up(duels.tournament.slug, [judge, owner]).ended == []
    duels.tournament.staff.all().delete()
    assert catch_up(duels.tournament.slug, [judge, owner]).ended == [judge]


def test_the_authority_of_every_events_readers_is_checked_in_two_queries(duels, pods, desk):
    def console(room, browser):
        return Reader.from_query(OpenPage(browser, room.staff_url("console")).query)

    kept, revoked = (Reader.from_query(own_pages(room, "A")["A"].query) for room in (duels, pods))
    judge = signed_in(duels.hire("judge"))
    readers = [kept, revoked, console(duels, judge), console(duels, desk), console(pods, desk)]
    assert without_authority(readers) == set()
    pods.tournament.credentials.all().delete()
    duels.tournament.staff.update(tournament=pods.tournament)
    assert without_authority(readers) == {revoked, readers[2]}
    assert count_queries(lambda: without_authority(readers)) == 2


def test_a_page_from_after_a_restored_copy_starts_over(duels):
    page = own_pages(duels, "A")["A"]
    Tournament.objects.update(revision=1)
    assert page.poll() == "ended"


def test_a_page_that_an_earlier_release_rendered_still_follows(duels):
    page = own_pages(duels, "A")["A"]
    page.query["position"] += ".17"
    duels.enter(1, "2-0")
    assert page.poll()["revision"] == duels.tournament.revision


@pytest.mark.parametrize(
    "wrong", [{"ticket": "x:y"}, {"ticket": ""}, {"position": "1."}, {"position": f"1.{'9' * 30}"}]
)
def test_a_query_that_no_page_sends_gets_no_news(duels, wrong):
    page = own_pages(duels, "A")["A"]
    page.query |= wrong
    assert page.poll() == "ended"


def test_a_ticket_is_good_for_its_own_event_only(duels, pods):
    page = own_pages(duels, "A")["A"]
    page.pulse = pods.public_url("pulse")
    assert page.poll() == "ended"


def test_more_phones_take_no_more_queries_and_come_back_over_a_longer_time(six, desk):
    readers = [Reader.from_query(page.query) for page in own_pages(six, "ABCDEF").values()]
    console, other = (Reader.from_query(OpenPage(desk, six.staff_url("console")).query) for _ in range(2))
    six.finish_round()
    six.start_round()
    slug, news = six.tournament.slug, {}
    groups = ([readers[0], other], [*readers[1:], console])
    one, many = (count_queries(lambda g=g: news.update(catch_up(slug, g).news)) for g in groups)
    assert one == many
    assert news[readers[1]].spread == 5 / PAGES_PER_SECOND
    assert news[console].spread == 1 / PAGES_PER_SECOND


def test_a_phone_shows_its_rank_only_while_standings_are_public(duels):
    duels.finish_round()
    phone = duels.phone("A")
    assert b"W-L-D" in phone.get(duels.public_url("me")).content
    duels.set({"options.standings_shown_to": "staff"})
    assert b"W-L-D" not in phone.get(duels.public_url("me")).content
