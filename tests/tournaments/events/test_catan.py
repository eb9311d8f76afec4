"""A Catan event as it is stored: its settings, its cut before game 4, and its pages."""

import re
from dataclasses import replace

import pytest

from pairing import simulate_event
from rulebook.config import RoundSettings
from rulebook.messages import RuleError
from rulebook.presets import PRESETS, with_suggested_length
from rulebook.snapshot import Pod, Round
from tests.events import event, play, uid
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.events.configuration import declared
from tournaments.models import Game, Player, Tournament
from tournaments.registration.commands import day_two, players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.corrections import preview_correction
from tournaments.repair.queries.repairs import propose_arrival
from tournaments.rounds.commands import rounds
from tournaments.rounds.queries.drafts import differences_from_seed
from tournaments.standings.queries import computed

WINS_NEEDED = "pairing_rounds.4.ruleset_params.eliminate_below_wins"


@pytest.fixture
def after_three(store):
    """18 players have played three of four games."""
    played = simulate_event(replace(PRESETS["catan"].config, n_rounds=4), 18, 1, rounds=3)
    return store(replace(played, simulated=False))


def winners(room):
    return {pod.result[0] for round_ in room.event.rounds[:3] for pod in round_.pods}


def page(room, name, *args):
    return text_of(signed_in(room.owner).get(room.staff_url(name, *args)))


def test_taking_the_length_suggested_for_eighty_plans_the_cut_before_game_four(store):
    room = store(simulate_event(PRESETS["catan"].config, 80, 1, rounds=0))

    assert "4 rounds and a top 16 Use this Players with no win leave before round 4." in page(room, "console")
    signed_in(room.owner).post(room.staff_url("set-length"), {"n_rounds": 4, "top_cut": 16})

    assert room.tournament.config.round_settings(4) == RoundSettings(
        ruleset_params={"eliminate_below_wins": 1}
    )


def test_a_fourth_game_that_another_program_began_to_seat_is_offered_no_cut(store):
    played = simulate_event(with_suggested_length(PRESETS["catan"].config, 80), 18, 1, rounds=3)
    begun = Round(uid("Z"), 4, 0, "PairingCatanSerpentine", (Pod(uid("Y"), 1, 4, (played.players[0].uid,)),))
    room = store(replace(played, rounds=(*played.rounds, begun)))
    computed.standings(room.tournament)

    assert api_for(room.owner).get(f"/api/v1/tournaments/{room.pk}/next-step/").json()["step"] == "pair"


def test_the_winless_leave_by_a_cut_that_is_previewed_and_can_be_taken_back(after_three):
    room, staying = after_three, winners(after_three)
    room.pair()
    room.set({WINS_NEEDED: 1})
    computed.standings(room.tournament)
    assert not room.tournament.rounds.filter(draft=True).exists()
    assert f"{len(staying)} go on, {18 - len(staying)} cut" in page(room, "console")

    room.pair()
    assert {player.uid for player in room.event.active_players} == staying
    assert "By rank" in page(room, "console")

    room.do(day_two.undo_cut)
    assert (len(room.event.active_players), room.tournament.config.phase_settings) == (18, ())
    assert "Those with at least 1 point go on." in page(room, "console")


def test_a_player_whom_staff_bring_back_plays_game_four(after_three):
    room = after_three
    room.set({WINS_NEEDED: 1})
    room.pair()
    spared = next(player.uid for player in room.event.players if player.cut_after)

    room.do(players.set_status, spared, Player.Status.ACTIVE)
    room.start_round()

    assert room.event.rounds[3].outcomes.keys() == winners(room) | {spared}


def test_a_scheduled_game_verifies_and_takes_a_latecomer_without_a_repeat(store):
    room = store(replace(simulate_event(PRESETS["catan"].config, 24, 1, rounds=1), simulated=False))
    room.do(rounds.publish_round, room.pair().number)
    assert differences_from_seed(room.tournament.rounds.get(number=2)) == ()

    room.do(apply_repair, propose_arrival(room.tournament, [], ["Late"])[0].plan)
    room.finish_round()
    room.start_round()

    assert sorted(len(pod.players) for pod in room.event.rounds[1].pods) == [3, 3, 3, 4, 4, 4, 4]
    assert re.search(r"Repeat opponents 0× 25 Player", page(room, "fairness"))


def test_each_game_is_offered_only_what_suits_it(store):
    def offered(preset):
        config = PRESETS[preset].config
        return declared.params_by_name([*declared.event_sections(config), *declared.round_sections(config)])

    catan, commander = offered("catan"), offered("commander")

    assert list(catan["scoring_logic"].choices) == ["ScoringCatan"]
    assert "Catan" not in str(
        [commander[name].choices for name in ("scoring_logic", "pairing_rounds.1.logic")]
    )
    assert [name for name in catan if name.endswith("eliminate_below_wins")] == [
        f"pairing_rounds.{number}.ruleset_params.eliminate_below_wins" for number in (2, 3)
    ]
    with pytest.raises(RuleError, match="at most 20"):
        store(event("catan", "ABC")).set({"match_defaults.victory_points": 21})


def test_its_pages_say_nothing_of_decks_or_commanders(store):
    room = store(play(event("catan", "ABCDEFG"), "ABCD 4 8 10 6", "EFG"))
    staff = ("console", "desk", "players", "settings", "standings")
    texts = [page(room, name) for name in staff]
    texts += [page(room, "table", 1, 2), page(room, "player", uid("A"))]
    texts += [text_of(room.phone("E").get(room.public_url(name))) for name in ("me", "about")]

    assert re.findall(r"(?i)commander|decklist|deck check|my deck", " ".join(texts)) == []


def test_an_event_that_was_imported_before_podium_knew_catan_opens_as_catan(store):
    room = store(play(event("catan", "ABCD"), "ABCD 4 8 10 6"))
    rates = {"seat_win_rates": [0.4, 0.2, 0.2, 0.2]}
    settings = room.tournament.settings | {"game_params": {}, "scoring_params": {}, "extra": rates}
    Tournament.objects.filter(pk=room.pk).update(settings=settings)
    scores = [[uid(name), score] for name, score in zip("ABCD", (4, 8, 10, 6), strict=True)]
    Game.objects.update(scores={}, extra={"scores": scores})

    room.start_round()

    assert (room.order, room.event.config.game_params, room.event.config.extra) == ("CBDA", rates, {})


def test_one_tap_lets_five_players_start(store, desk):
    room = store(event("catan", "ABCDE"))
    allow = room.staff_url("allow-byes")
    assert allow in desk.get(room.staff_url("console")).content.decode()

    assert "Round 1 is ready to pair" in text_of(desk.post(allow, follow=True))


def test_the_playoffs_page_and_the_api_give_the_victory_points(store, client, api):
    room = store(play(play(event("catan", "ABCD", n_rounds=1), "ABCD 10 8 6 4"), "ABCD 0 11 9 7", stage=4))
    computed.standings(room.tournament)

    assert "1 A 0 2 B Winner 11 3 C 9 4 D 7" in text_of(client.get(room.public_url("playoff")))
    (slot,) = api.get(room.api_url("playoff/")).json()["stages"][0]["slots"]
    assert [(entry["score"], entry["place"]) for entry in slot["entries"]][:2] == [(0, None), (11, None)]


@pytest.mark.parametrize(
    ("logic", "right", "ways"),
    [("PairingCatanPrelim", "4 8 6 10", []), ("PairingCatanSerpentine", "10 2 6 9", ["pair_again"])],
)
def test_a_correction_offers_new_tables_only_where_ranks_made_them(store, logic, right, ways):
    start = event("catan", "ABCDEFGH", pairing_rounds=(RoundSettings(), RoundSettings(logic)))
    room = store(play(start, "ABCD 10 8 6 4", "EFGH 10 7 5 3"))
    room.start_round()

    preview = preview_correction(room.tournament, 1, 1, room.table(1, 1).parse(right))

    assert [proposal.way for proposal in preview.proposals[1:]] == ways
