"""A page left open overwrites nothing, and rules on no later round."""

import re

import pytest

from tests.events import uid
from tests.tournaments.room import form_data, text_of
from tournaments.judging.commands import penalties
from tournaments.registration.commands import players
from tournaments.rounds.commands import unpublishing


def hidden(page, name):
    return {name: re.search(f'name="{name}" value="(.*?)"', page.content.decode())[1]}


def test_saving_a_pinned_table_keeps_a_decklist_sent_meanwhile(duels, desk):
    address = duels.staff_url("player", uid("A"))
    shown = form_data(desk.get(address).context["form"])
    duels.do(players.edit_player, uid("A"), decklist="4 Island", tags=["red"])
    desk.post(address, shown | {"pinned_table": 7})
    player = duels.player("A")
    assert (player.pinned_table, player.decklist, player.tags) == (7, "4 Island", ["red"])


@pytest.mark.parametrize("kind", ["warning", "game_loss", "loss", "disqualification"])
def test_a_penalty_form_from_an_earlier_round_is_refused(duels, desk, kind):
    shown = hidden(desk.get(duels.staff_url("player", uid("A"))), "seen_round")
    duels.finish_round()
    duels.start_round()
    ruling = shown | {"kind": kind, "infraction": "Late"}
    assert "in another round" in text_of(desk.post(duels.staff_url("penalty", uid("A")), ruling, follow=True))
    assert not duels.player("A").penalties.exists()


def test_a_bye_meant_for_a_round_that_has_begun_is_refused(duels, desk):
    shown = hidden(desk.get(duels.staff_url("players")), "seen_round")
    duels.finish_round()
    duels.start_round()
    page = desk.post(duels.staff_url("reserve"), shown | {"player": uid("A"), "kind": "bye"}, follow=True)
    assert "in another round" in text_of(page)
    assert not hasattr(duels.player("A"), "reservation")


def test_a_drop_from_an_old_roster_does_not_replace_a_disqualification(duels, desk):
    roster = desk.get(duels.staff_url("players")).content.decode()
    address = re.search(f'formaction="([^"]*{uid("A")}[^"]*)"', roster)[1]
    duels.do(penalties.give_penalty, uid("A"), "disqualification", "Cheating")
    assert "changed just now" in text_of(desk.post(address, {"status": "dropped"}, follow=True))
    assert duels.player("A").status == "disqualified"


def test_a_bye_from_a_players_page_is_refused_once_the_round_is_paired_anew(duels, desk):
    shown = hidden(desk.get(duels.staff_url("player", uid("A"))), "round_shown")
    duels.do(unpublishing.take_back_round, 1)
    duels.start_round()
    page = desk.post(duels.staff_url("move", 1), shown | {"player": uid("A"), "to": "bye"}, follow=True)
    assert "did not show the latest round" in text_of(page)
    assert duels.event.rounds[0].byes == ()
