"""Every link opens, in events where players had byes, sat out, came late and left."""

from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

import pytest
from django.test import Client

from tests.events import event, uid, with_players
from tests.tournaments.room import signed_in
from tournaments.events.commands import events
from tournaments.models import Player
from tournaments.registration.commands import players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.results.commands import results


def links_in(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tag == "a" and found.append(dict(attributes).get("href"))
    parser.feed(page.content.decode())
    return filter(None, found)


def follow_every_link(client, start):
    """Within the part of the site where `start` is. Returns the addresses opened."""
    part = "/".join(start.split("/")[:3]) + "/"
    seen, waiting = {start}, [start]
    while waiting:
        address = waiting.pop()
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        if "text/html" in page["Content-Type"]:
            here = page.request["PATH_INFO"]
            linked = {urldefrag(urljoin(here, link)).url for link in links_in(page)}
            # Filters combine without end, so they are followed one step from a plain page.
            new = {link for link in linked - seen if link.startswith(part)}
            new -= {link for link in new if "?" in link and "?" in address}
            seen |= new
            waiting += sorted(new)
    return seen


@pytest.mark.parametrize("preset", ["mtg", "modified-hareruya", "netrunner-single"])
def test_every_link_opens_for_the_owner_a_judge_and_a_player(store, desk, preset):
    room = store(with_players(event(preset, "ABCDEFGHI", n_rounds=2, top_cut=4), "A", awarded_byes=1))
    room.start_round()
    room.do(apply_repair, repairs.propose_sitting_out(room.tournament, [uid("B")])[0].plan)
    room.finish_round()
    room.do(players.set_status, uid("C"), Player.Status.DROPPED)
    room.start_round()
    late = repairs.propose_arrival(room.tournament, names=["Z"], missed_as_losses=True)
    room.do(apply_repair, next(p for p in late if p.way == repairs.WITH_LOSSES).plan)
    room.do(results.give_game_loss, 2, uid("D"))

    assert room.staff_url("player", uid("A")) in follow_every_link(desk, room.staff_url("console"))
    assert room.staff_url("table", 2, 1) in follow_every_link(
        signed_in(room.hire("judge")), room.staff_url("desk")
    )
    assert room.public_url("why", uid("B")) in follow_every_link(room.phone("A"), room.public_url("me"))

    while not room.event.playoff_rounds or len(room.event.rounds[-1].pods) > 1:
        room.finish_round()
        room.start_round()
    room.finish_round()
    room.do(events.finish_event)
    assert room.public_url("player", uid("C")) in follow_every_link(Client(), room.public_url("pairings"))
