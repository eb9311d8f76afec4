"""An event with divisions, from its pairings to its winners and their seasons."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.divisions.divided import JUNIOR, MASTERS, SENIOR, divided_room, play, tables_of
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.core.lookups import current_round
from tournaments.divisions.commands.players import set_division
from tournaments.divisions.commands.settings import Wanted
from tournaments.events.commands.events import finish_event
from tournaments.judging.commands.penalties import record_no_show
from tournaments.models import Placement, Reservation, Tournament
from tournaments.registration.commands import day_two
from tournaments.repair.queries.corrections import preview_correction
from tournaments.rounds.commands.reservations import reserve
from tournaments.rounds.commands.rounds import publish_round
from tournaments.rounds.commands.seating import move_players
from tournaments.seasons import computing
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season
from tournaments.standings.queries import computed
from tournaments.standings.queries.winner import current_winners
from tournaments.stores.queries.listing import winners_of
from tournaments.webhooks import discord, payloads
from tournaments.webhooks.summaries import _standings

NO_CUTS = [Wanted(name, top_cut=0) for name in (JUNIOR, SENIOR, MASTERS)]


def page(room, name, *args, **query):
    return text_of(signed_in(room.owner).get(room.staff_url(name, *args), query))


def uids(room, *names):
    return [room.player(name).uid for name in names]


def test_nobody_is_seated_by_hand_across_fields(room):
    with pytest.raises(RuleError, match="Junior, Masters at one table"):
        room.do(reserve, uids(room, "J1", "M1"), Reservation.Kind.SEAT)
    room.pair()
    with pytest.raises(RuleError, match="Junior, Masters at one table"):
        room.do(move_players, 1, uids(room, "J1", "M1"), "swap")
    with pytest.raises(RuleError, match="Junior, Masters at one table"):
        room.do(move_players, 1, uids(room, "J1", "M1"), "new_table")
    room.do(set_division, uids(room, "J1"), MASTERS)
    with pytest.raises(RuleError, match="Divisions that do not meet"):
        room.do(publish_round, 1, as_it_stands=True)


def test_divisions_that_pair_together_share_tables_until_their_cuts(owner):
    room = divided_room(owner, pairing="together")
    room.do(reserve, uids(room, "J1", "M1"), Reservation.Kind.SEAT)
    play(room, 1)
    assert "Junior / Masters" in page(room, "console")
    play(room, 2)
    draft = room.pair()
    seated = [draft.seats.filter(player__division=name).first().player.uid for name in (JUNIOR, MASTERS)]

    assert tables_of(room, draft) == ["JJ", "MM", "MM"]
    with pytest.raises(RuleError, match="each has its own cut"):
        room.do(move_players, 4, seated, "swap")


def test_standings_go_by_division(room):
    room.set({"options.cut_odds": "staff"})
    play(room, 2)
    assert "Odds of the cut" in page(room, "odds")
    room.start_round()
    best = computed.standings(room.tournament).value.of_division(JUNIOR).rows[0].uid
    name = room.tournament.players.get(uid=best).name
    everyone, phone = page(room, "standings"), text_of(room.phone(name).get(room.public_url("me")))

    assert everyone.index("Cut to the top 2") < min(map(everyone.index, ("M1", "Cut to the top 4")))
    assert "M1" not in page(room, "standings", division=JUNIOR)
    assert "Your division has played its rounds" in phone
    assert "Junior1 / 4" in phone
    assert f"Why {name} is 1st" in page(room, "why", best)
    assert all(MASTERS in page(room, *where) for where in (["sheet", "standings"], ["sheet", "slips"]))


def test_cuts_are_played_side_by_side_to_a_winner_each(owner):
    room = divided_room(owner, seniors=2)
    room.do(set_season, season := create_season(owner, room.tournament.store, "Spring"), 1)
    play(room, 3)
    assert "Cut each division" in page(room, "console")
    play(room, 1)
    assert all(label in page(room, "console") for label in ("Junior · Final", "Masters · Top 4"))
    stages = api_for(owner).get(room.api_url("playoff/")).json()["stages"]
    assert [(each["division"], each["title"]) for each in stages] == [
        (JUNIOR, "Final"),
        (MASTERS, "Top 4"),
        (MASTERS, "Final"),
    ]
    assert all(JUNIOR in page(room, *where) for where in (["playoff"], ["sheet", "bracket"], ["projector"]))
    play(room, 1)
    desk = signed_in(owner)

    desk.post(room.staff_url("finish"), {"shown": desk.get(room.staff_url("console")).context["outlook"].key})

    winners = current_winners(room.tournament)
    computing.refresh(season.store_id)
    assert [winner.name[0] for winner in winners.values()] == ["J", "S", "M"]
    assert " · ".join(f"{name}: {winner}" for name, winner in winners.items()) in page(room, "console")
    assert api_for(owner).get(room.api_url("finished/")).json()["winners"][SENIOR] == winners[SENIOR].uid
    assert winners_of([room.tournament])[room.pk] == [f"{w} ({name})" for name, w in winners.items()]
    person = Placement.objects.get(division=JUNIOR, place=1).person
    assert person.record.events_won == 1
    assert "1st / 4" in text_of(desk.get(f"/stores/{season.store_id}/people/{person.uid}/"))
    assert "Junior · place 1 of 4" in text_of(desk.get(f"{season.get_absolute_url()}rows/{person.uid}/"))


def test_a_cut_for_a_lone_player_does_not_hold_up_the_finish(owner):
    room = divided_room(owner, juniors=1, divisions=[Wanted(JUNIOR, top_cut=2), Wanted(MASTERS, top_cut=0)])
    play(room, 3)

    assert "Finishing announces these winners: Junior: J1" in page(room, "console")


def test_a_table_has_the_match_of_its_own_stage(room):
    room.set({"playoff_rounds.4.ruleset_params.games_to_win": 1})
    play(room, 3)
    room.start_round()
    tables = [room.table(pod.table) for pod in current_round(room.tournament).pods.all()]

    assert {table.seats[0].player.division: table.has_several_games for table in tables} == {
        JUNIOR: True,
        MASTERS: False,
    }


def test_a_winner_is_named_in_the_division_that_has_none(room):
    play(room, 3)
    room.start_round()
    room.do(record_no_show, 4, room.event.seeds[:2])
    room.finish_round()
    play(room, 1)
    other = current_winners(room.tournament)[MASTERS]
    second = room.tournament.players.exclude(seed=None).exclude(pk=other.pk).filter(division=MASTERS).first()
    finalists = list(room.tournament.players.filter(division=JUNIOR).exclude(seed=None))
    runner_up = finalists[1]

    with pytest.raises(RuleError, match=f"the winners are {other} .Masters."):
        room.do(finish_event, winner=second.uid)
    assert "Winner (Junior)" in page(room, "console")
    room.do(finish_event, winner=runner_up.uid)
    assert current_winners(room.tournament) == {JUNIOR: runner_up, MASTERS: other}


def test_a_change_of_any_divisions_winner_is_asked_about(owner):
    room, desk = divided_room(owner, divisions=NO_CUTS), signed_in(owner)
    play(room, 3)
    room.do(finish_event)
    first = current_winners(room.tournament)[JUNIOR]
    posted = {"player": first.uid, "division": SENIOR}

    question = desk.post(room.staff_url("set-division"), posted)
    assert f"changes its winners from {first} (Junior)" in text_of(question)
    assert room.player(first.name).division == JUNIOR
    desk.post(room.staff_url("set-division"), posted | {"winner": question.context["winner"]})
    assert current_winners(room.tournament)[SENIOR] == first


def test_a_tie_is_settled_in_its_own_division(owner):
    room, desk = divided_room(owner, juniors=0, seniors=2, masters=2), signed_in(owner)
    room.set({"n_rounds": 1})
    room.start_round()
    for pod in current_round(room.tournament).pods.all():
        room.enter(pod.table, "id" if pod.seats.first().player.division == SENIOR else "20")
    assert "Senior: A tie for first place" in page(room, "console")
    play(room, 1)  # It can wait until the others' cut is over.
    tie = desk.get(room.staff_url("console")).context["tie"]

    desk.post(room.staff_url("settle-tie"), {"top": tie.top, "division": SENIOR, "chosen": tie.uids[1]})

    assert current_winners(room.tournament)[SENIOR].uid == tie.uids[1]


def test_day_two_draws_a_line_in_each_division(room):
    play(room, 1)
    preview = page(room, "day-two", top=2)
    assert all(f"{name}: Nearest the line" in preview for name in (JUNIOR, MASTERS))

    room.do(day_two.make_cut, day_two.Line(top=2))

    assert tables_of(room, room.pair()) == ["JJ", "MM"]


def test_a_correction_is_previewed_within_its_division(room):
    play(room, 3)
    room.start_round()
    first = room.tournament.players.get(seed=1)
    pod = first.seats.get(round__number=2).pod
    table = room.table(pod.table, 2)
    loss = "02" if first.seats.get(pod=pod).number == 1 else "20"

    preview = preview_correction(room.tournament, 2, pod.table, table.parse(loss))

    assert {shift.name[0] for shift in preview.shifts} == {"J"}
    assert preview.seeds[0][:2] == (1, first.name)


def test_webhooks_carry_divisions(room):
    play(room, 1)
    tournament = Tournament.objects.get(pk=room.pk)
    tables = payloads.pairings(tournament, current_round(tournament))["tables"]
    lines = list(discord._standings(_standings(tournament, whole_rounds=True)))

    assert {player["division"] for table in tables for player in table["players"]} == {JUNIOR, MASTERS}
    assert (lines[1], lines[6]) == ("__Junior__", "__Masters__")
