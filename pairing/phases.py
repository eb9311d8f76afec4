"""Beginning a phase: who goes on to it, and which groups they form."""

from pairing.advancing import advanced
from pairing.group_seats import draw_groups, with_groups, with_latecomers
from pairing.schedules import is_open
from rulebook.advancing import has_steps_between_rounds
from rulebook.phases import Phase, groups_in, phase_at
from rulebook.snapshot import Tournament
from scoring import Standings


def coming_phase(tournament: Tournament) -> Phase | None:
    """The phase of the next round, if that round scores and the one before it is over."""
    config, rounds = tournament.config, tournament.rounds
    if tournament.playoff_rounds or tournament.open_round or len(rounds) >= config.n_rounds:
        return None
    return None if rounds and rounds[-1].pending_pods else phase_at(config, len(rounds) + 1)


def schedule_under_way(tournament: Tournament) -> Phase | None:
    """The phase of the round that has just ended, if it keeps a schedule that may yet grow or shrink."""
    if not tournament.rounds or tournament.open_round or tournament.rounds[-1].pending_pods:
        return None
    phase = phase_at(tournament.config, len(tournament.rounds))
    is_drawn = phase.format.keeps_schedule and groups_in(tournament, phase.number)
    return phase if is_drawn and is_open(tournament, phase) else None


def begin_phase(tournament: Tournament, seed: int, standings: Standings | None = None) -> Tournament:
    """The event made ready for its next round. What has been done already is left as it is.

    `standings`, if given, must be fresh and as of the last round played.
    """
    if not has_steps_between_rounds(tournament.config):
        return tournament
    if running := schedule_under_way(tournament):  # Its length says which phase is next.
        tournament = with_groups(tournament, running, with_latecomers(tournament, running, seed))
    phase = coming_phase(tournament)
    if phase is None or (running and phase.number == running.number):
        return tournament
    tournament = advanced(tournament, standings)
    if not phase.format.has_groups:
        return tournament
    if groups_in(tournament, phase.number):
        return with_groups(tournament, phase, with_latecomers(tournament, phase, seed))
    return with_groups(tournament, phase, draw_groups(tournament, phase, seed, standings))
