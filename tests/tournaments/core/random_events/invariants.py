"""What must hold after every move. Each check takes a `RandomEvent` and its snapshot."""

from collections import Counter
from itertools import combinations

import interchange
import scoring
from rulebook.advancing import cuts_made
from rulebook.divisions import by_division, plan_of
from rulebook.phases import groups_in, open_phase_at, rounds_in, scoring_phases
from rulebook.rulesets import ruleset_for
from rulebook.schedule import is_double_elimination, plays_for_third
from rulebook.snapshot import Outcome, Status
from tests.tournaments.remembered import assert_memory_is_current
from tournaments.divisions.queries.plans import plan_in
from tournaments.history.queries.consistency import faults
from tournaments.standings.queries import computed


def each_active_player_is_in_exactly_one_place_in_each_round(room, event):
    """They may be in none in open play, or if staff added them and have yet to put that right."""
    placed = [p for p in event.active_players if p.uid in room.starters or p.name.startswith("Late")]
    for round_ in event.rounds:
        unseated_losses = set(round_.game_losses) - round_.pod_of.keys()
        seated = [uid for pod in round_.pods for uid in pod.players]
        places = Counter([*seated, *round_.byes, *round_.sitting_out, *unseated_losses])
        # Being out when the round was paired is a place too.
        places.update({*round_.dropped, *round_.disabled} - places.keys())
        assert max(places.values()) == 1
        if not open_phase_at(event.config, round_.number, round_.stage):
            assert not [(round_.number, player.name) for player in placed if not places[player.uid]]


def nothing_is_as_only_a_bad_undo_would_leave_it(room, event):
    found = faults(room.tournament, unplaced_too=False, returned=range(len(event.rounds) + 1))
    assert not list(map(str, found))


def phones_are_drawn_from_what_the_database_holds(room, event):
    assert_memory_is_current(room.tournament)


def the_log_holds_the_same_event_and_gives_the_stored_standings(room, event):
    exported = interchange.read_log(interchange.write_log(event)).tournament
    stored = computed.standings(room.tournament)

    assert not stored.stale
    assert stored.value.rows == scoring.compute_standings(exported).rows
    assert (scoring_phases(exported.config), exported.seeds) == (scoring_phases(event.config), event.seeds)
    assert {p.uid: (p.group_seats, p.members) for p in exported.players} == {
        p.uid: (p.group_seats, p.members) for p in event.players
    }


def a_page_opens(room, event):
    player = room.any_of(event.players).uid
    address = room.any_of(
        [
            *map(room.staff_url, ["console", "console", "projector", "standings", "playoff", "repair"]),
            *map(room.public_url, ["pairings", "about", "groups", "schedule", "fairness"]),
            room.staff_url("player", player),
            room.public_url("why", player),
        ]
    )
    room.trail.append(f"GET {address}")
    assert room.desk.get(address).status_code in (200, 404)


def nobody_has_two_seats_in_a_phase_and_no_seat_has_two_players(room, event):
    seats = [(player.uid, seat) for player in event.players for seat in player.group_seats]
    assert len({(uid, seat.phase) for uid, seat in seats}) == len({seat for _, seat in seats}) == len(seats)


def pairing_keeps_players_within_their_groups(room, event):
    """A merge can give a player the tables of an entry from another group."""
    for phase in scoring_phases(event.config):
        if phase.format.pairs_within_groups(phase.params) and not room.has_merged:
            groups = groups_in(event, phase.number)
            for round_ in (round_ for round_ in rounds_in(event, phase) if not round_.edited):
                assert all(any(set(pod.players) <= set(group) for group in groups) for pod in round_.pods)


def a_round_robin_pairs_each_two_as_often_as_it_should(room, event):
    """Never more often, and by its end no less for two who had a table or a rest in every round."""
    for phase in (
        phase for phase in scoring_phases(event.config) if phase.format.keeps_schedule and not room.has_merged
    ):
        rounds, cycles, met = rounds_in(event, phase), 1 + phase.params["double"], Counter()
        for round_ in rounds:
            tables = [frozenset(pod.players) for pod in round_.pods]
            met.update(tables)
            assert round_.edited or all(met[table] <= cycles for table in tables)
        if len(event.rounds) > phase.last_round or (rounds and room.is_played_out):
            regular = [{*r.pod_of, *r.sitting_out} for r in rounds]
            for group in groups_in(event, phase.number):
                stayers = set(group).intersection(*regular, (p.uid for p in event.active_players))
                assert all(met[frozenset(pair)] >= cycles for pair in combinations(stayers, 2))


def whoever_did_not_go_on_plays_no_later_round(room, event):
    for player in event.players:
        if player.status is Status.BENCHED and player.cut_after:
            assert not any(player.uid in round_.pod_of for round_ in event.rounds[player.cut_after :])
    assert all(after <= len(event.rounds) for after in cuts_made(event.config))


def a_cut_pairs_only_its_seeds_and_nobody_who_is_out(room, event):
    assert bool(event.seeds) == bool(event.playoff_rounds)
    for view in by_division(event).values():
        _check_cut(view)


def _check_cut(event):
    config, losses = event.config, Counter()
    assert len(event.seeds) <= config.top_cut
    for round_ in event.playoff_rounds:
        if round_.edited:
            return
        lives = 2 if is_double_elimination(config) or (plays_for_third(config) and round_.stage == 2) else 1
        assert all(uid in event.seeds and losses[uid] < lives for uid in round_.pod_of)
        losses.update(uid for uid, outcome in round_.outcomes.items() if outcome is Outcome.LOSS)


def divisions_meet_only_where_they_may(room, event):
    """A correction or a merge leaves the tables that were played as they are."""
    plan = plan_of(event)
    for round_ in event.rounds if plan else ():
        side_of = plan.field_of if round_.is_swiss else event.config.division_of
        if not (round_.is_swiss and (room.has_regrouped or room.has_merged)):
            for pod in round_.pods:
                assert len({side_of(event.players_by_uid[uid].division) for uid in pod.players}) == 1


def pages_plan_the_divisions_as_pairing_does(room, event):
    def planned(plan):
        return [(field.divisions, field.rounds) for field in plan.fields]

    assert planned(plan_in(room.tournament)) == planned(plan_of(event))


def nobody_plays_two_games_at_once_and_no_table_holds_two(room, event):
    pending = [pod for round_ in event.rounds for pod in round_.pending_pods]
    assert (
        max(Counter(each for pod in pending for each in (pod.table, *pod.players)).values(), default=1) == 1
    )


def each_member_has_one_seat_in_one_team(room, event):
    seats = ruleset_for(event.config).seats
    members = [member.uid for player in event.players for member in player.members]
    assert len(set(members)) == len(members)
    for player in event.players:
        taken = [member.seat for member in player.members]
        assert taken == [seat for seat in seats if seat in taken]


def a_team_wins_by_winning_more_seats(room, event):
    size = ruleset_for(event.config).team_size
    for round_ in event.rounds:
        for pod in round_.pods:
            games = [game for game in pod.games if game.team_seat]
            assert len({game.team_seat for game in games}) == len(games)
            if len(games) == size > 1 and round_.forfeits.isdisjoint(pod.players):
                wins = {uid: sum(game.winners == (uid,) for game in games) for uid in pod.players}
                assert set(pod.result) == {uid for uid in wins if wins[uid] == max(wins.values())}


# These take queries, so a turn checks one of them, and the end all.
COSTLY_INVARIANTS = (
    nothing_is_as_only_a_bad_undo_would_leave_it,
    phones_are_drawn_from_what_the_database_holds,
    the_log_holds_the_same_event_and_gives_the_stored_standings,
    a_page_opens,
    pages_plan_the_divisions_as_pairing_does,
)
INVARIANTS = (
    each_active_player_is_in_exactly_one_place_in_each_round,
    nobody_has_two_seats_in_a_phase_and_no_seat_has_two_players,
    pairing_keeps_players_within_their_groups,
    a_round_robin_pairs_each_two_as_often_as_it_should,
    whoever_did_not_go_on_plays_no_later_round,
    a_cut_pairs_only_its_seeds_and_nobody_who_is_out,
    nobody_plays_two_games_at_once_and_no_table_holds_two,
    divisions_meet_only_where_they_may,
    each_member_has_one_seat_in_one_team,
    a_team_wins_by_winning_more_seats,
)
