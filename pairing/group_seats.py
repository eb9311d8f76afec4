"""Who sits in which group of a phase: drawing the groups, and seating latecomers."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pairing.schedules import with_length_of
from pairing.sizes import size_rules
from rulebook.formats.base import Group
from rulebook.phases import Phase, groups_in
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import GroupSeat, Tournament, seed_order
from scoring import Standings, compute_standings


def draw_groups(
    tournament: Tournament, phase: Phase, seed: int, standings: Standings | None = None
) -> Sequence[Group]:
    """New groups of the active players: by the standings, or before round 1 by the seeds or by lot."""
    size_rules(tournament.config).check_enough(len(tournament.active_players))
    random = Random(f"{seed}/phase/{phase.number}")
    players = sorted(tournament.active_players, key=lambda player: player.uid)
    random.shuffle(players)
    if tournament.rounds:
        row_of = (standings or compute_standings(tournament)).row_of
        players.sort(key=lambda player: row_of[player.uid].swiss_rank)
    else:
        players.sort(key=lambda player: seed_order(player.starting_seed))
    ranked = bool(tournament.rounds or players[0].starting_seed)
    uids, team_size = [player.uid for player in players], ruleset_for(tournament.config).team_size
    return phase.format.draw_groups(phase.params, uids, ranked, random, team_size)


def with_latecomers(tournament: Tournament, phase: Phase, seed: int = 0) -> Sequence[Group]:
    """The phase's groups, with a seat for each active player who has none. Nobody else moves."""
    groups, format_ = list(groups_in(tournament, phase.number)), phase.format
    group_of = {uid: index for index, group in enumerate(groups) for uid in group}
    waiting = []
    for uid in (player.uid for player in tournament.active_players if player.uid not in group_of):
        # A repair may have given them an opponent already, whose group is then theirs.
        pods = (round_.pod_of.get(uid) for round_ in tournament.rounds[phase.first_round - 1 :])
        met = [group_of[other] for pod in pods if pod for other in pod.players if other in group_of]
        if met:
            groups[met[0]] += (uid,)
        else:
            waiting.append(uid)
    team_size = ruleset_for(tournament.config).team_size
    if 0 < format_.smallest_late_group <= len(waiting) * team_size:
        random = Random(f"{seed}/phase/{phase.number}/late")
        return [*groups, *format_.draw_groups(phase.params, waiting, False, random, team_size)]
    # Those who have left keep their places in a schedule, and count for nothing elsewhere.
    present = {player.uid for player in tournament.active_players}
    counted = [g if format_.keeps_schedule else tuple(filter(present.__contains__, g)) for g in groups]
    for uid in waiting:
        index = format_.seat_latecomer(phase.params, counted)
        groups[index] += (uid,)
        counted[index] += (uid,)
    return groups


def with_groups(tournament: Tournament, phase: Phase, groups: Sequence[Group]) -> Tournament:
    """The event with these groups in place of any that the phase had, and with the length that they need."""
    seats = {
        uid: [GroupSeat(phase.number, number, seat)]
        for number, group in enumerate(groups, 1)
        for seat, uid in enumerate(group, 1)
    }
    players = []
    for player in tournament.players:
        others = [seat for seat in player.group_seats if seat.phase != phase.number]
        players.append(replace(player, group_seats=tuple(sorted(others + seats.get(player.uid, [])))))
    return replace(tournament, players=tuple(players), config=with_length_of(tournament, phase, groups))
