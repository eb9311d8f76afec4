"""Beginning a phase: who goes on to it, and which groups they form."""

from pairing.advancing import advanced
from pairing.group_seats import draw_groups, with_groups, with_latecomers
from rulebook.phases import Phase, groups_in, phase_at
from rulebook.snapshot import Tournament
from scoring import Standings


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
    if groups_in(tournament, phase.number):
        seated = with_groups(tournament, phase, with_latecomers(tournament, phase, seed))
    else:
        seated = with_groups(tournament, phase, draw_groups(tournament, phase, seed, standings))
    # Drops can leave a schedule with nothing more to play, so that the next phase is due.
    has_ended = seated.config.n_rounds - tournament.config.n_rounds + phase.last_round <= len(seated.rounds)
    return begin_phase(seated, seed, standings) if has_ended else seated
