"""A cut between phases, and the groups drawn for the next one."""

import pytest

from tests.events import event, play, uid
from tournaments.models import Delivery
from tournaments.phases.commands.beginning import begin_phase
from tournaments.registration.commands import day_two
from tournaments.webhooks import payloads


@pytest.fixture
def room(store):
    """The winners of round 1, A and C, go on to a draft."""
    room = store(play(event("mtg", "ABCD", top_cut=0), "AB 2-0", "CD 2-0"))
    room.set({"phases.1.rounds": 1, "phases.1.advancement.points": 3, "phases.2.format": "draft"})
    return room


def test_who_went_on_and_their_groups_are_told_and_so_is_taking_that_back(room, hook, receiver, later):
    hook(room, standings=False)
    room.do(begin_phase)
    room.do(day_two.undo_cut)
    later()
    made, taken_back = receiver.bodies()
    assert (made["type"], made["phase"]["format"], made["round"]) == ("phase", "draft", {"number": 2})
    assert [player["name"] for player in made["went_on"]] == ["A", "C"]
    assert [(group["title"], len(group["players"])) for group in made["groups"]] == [("Pod 1", 2)]
    assert (taken_back["went_on"], taken_back["groups"]) == ([], [])


def test_discord_gets_it_in_words(room, hook, receiver, later):
    hook(room, "discord", standings=False)
    room.do(begin_phase)
    later()
    assert "Round 2 · Booster draft**\n**Going on** A · C\n**Pod 1**" in receiver.bodies()[0]["content"]


def test_an_anonymised_name_leaves_the_message(room, hook):
    hook(room, standings=False)
    room.do(begin_phase)
    payload = Delivery.objects.get().payload
    payloads.rename(payload, {uid("A")}, "Player 1")
    assert "'A'" not in str(payload)
