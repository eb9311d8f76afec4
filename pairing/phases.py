"""Beginning a phase: who goes on to it, and which groups they form."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pairing.advancing import advanced
from pairing.schedules import with_length_of
from pairing.sizes import size_rules
from rulebook.formats.base import Group
from rulebook.phases import Phase, groups_in, phase_at
from rulebook.snapshot import GroupSeat, Tournament, seed_order
from scoring import Standings, compute_standings


def coming_phase(tournament: Tournament) -> Phase | None:
    """The phase of the next round, if that round scores and the one before it is over."""
    config, rounds = tournament.config, tournament.rounds
    if tournament.playoff_rounds or tournament.open_round or len(rounds) >= config.n_rounds:
        return None
    return None if rounds and rounds[-1].pending_pods else phase_at(config, len(rounds) + 1)


def begin_phase(tournament: Tournament, seed: int, standings: Standings | None = None) -> Tournament:
    """The event made ready for its next round. What has been done already is left as it is.

    `standings`, if given, must be fresh and as of the last round played.
    """
    phase = coming_phase(tournament) if tournament.config.phase_settings else None
    if phase is None:
        return tournament
    tournament = advanced(tournament, standings)
    if not phase.format.has_groups:
        return tournament
    groups = groups_in(tournament, phase.number) or _drawn(tournament, phase, seed, standings)
    seated = _seated(tournament, phase, _with_latecomers(tournament, phase, groups))
    # Drops can leave a schedule with nothing more to play, so that the next phase is due.
    has_ended = seated.config.n_rounds - tournament.config.n_rounds + phase.last_round <= len(seated.rounds)
    return begin_phase(seated, seed, standings) if has_ended else seated


def _drawn(tournament: Tournament, phase: Phase, seed: int, standings: Standings | None) -> Sequence[Group]:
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
    return phase.format.draw_groups(phase.params, [player.uid for player in players], ranked, random)


def _with_latecomers(tournament: Tournament, phase: Phase, groups: Sequence[Group]) -> Sequence[Group]:
    groups, seated = list(groups), set[str]().union(*groups)
    for player in tournament.active_players:
        if player.uid not in seated:
            groups[phase.format.seat_latecomer(phase.params, groups)] += (player.uid,)
    return groups


def _seated(tournament: Tournament, phase: Phase, groups: Sequence[Group]) -> Tournament:
    """The event with these groups on its players, and with the length that they need."""
    seats = {
        uid: GroupSeat(phase.number, number, seat)
        for number, group in enumerate(groups, 1)
        for seat, uid in enumerate(group, 1)
    }
    players = tuple(
        replace(player, group_seats=tuple(sorted({*player.group_seats, seats[player.uid]})))
        if player.uid in seats
        else player
        for player in tournament.players
    )
    return replace(tournament, players=players, config=with_length_of(tournament, phase, groups))
