"""Striking out the matches of those who left a round robin early, where its settings ask for that."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulebook.phases import Phase, groups_in, scoring_phases
from rulebook.snapshot import Round, Tournament
from rulebook.timetable import Timetable


def timetables_of(tournament: Tournament, phase: Phase, played: Sequence[Round]) -> list[Timetable]:
    """Each group's record of the rounds `played` in the phase, whoever is in the event by now."""
    found = (phase.format.timetable(phase.params, g, played, ()) for g in groups_in(tournament, phase.number))
    return [timetable for timetable in found if timetable]


def struck_out(phase: Phase, timetable: Timetable, played: Sequence[Round]) -> set[str]:
    """Those who missed the last of these rounds, having had fewer than half of their matches."""
    if not (played and phase.params.get("strike_early_drops")):
        return set()
    gone = set(timetable.members) - played[-1].participants
    return {uid for uid in gone if 2 * sum(uid in r.pod_of for r in played) < timetable.matches_each}


def without_struck_matches(tournament: Tournament, rounds: Sequence[Round]) -> Sequence[Round]:
    """The event's first scoring rounds, as if those who are struck out had never been in them."""
    if not any(settings.params.get("strike_early_drops") for settings in tournament.config.phase_settings):
        return rounds
    rounds = list(rounds)
    for phase in scoring_phases(tournament.config):
        span = slice(phase.first_round - 1, phase.last_round)
        struck, unplayed = set[str](), dict[tuple[int, str], str]()
        for timetable in timetables_of(tournament, phase, rounds[span]):
            struck |= struck_out(phase, timetable, rounds[span])
            unplayed |= timetable.unplayed
        for index, round_ in enumerate(rounds[span], span.start):
            spared = {uid for uid in round_.outcomes if unplayed.get((round_.number, uid)) in struck}
            rounds[index] = _without(round_, struck | spared)
    return rounds


def _without(round_: Round, uids: Collection[str]) -> Round:
    """The round with these players, and their opponents at the table, sitting it out."""
    out = {*uids}.union(*(round_.pod_of[uid].players for uid in uids if uid in round_.pod_of))
    return replace(
        round_,
        pods=tuple(pod for pod in round_.pods if out.isdisjoint(pod.players)),
        byes=tuple(uid for uid in round_.byes if uid not in out),
        game_losses=tuple(uid for uid in round_.game_losses if uid not in out),
        sitting_out=(*round_.sitting_out, *(uid for uid in round_.outcomes if uid in out)),
    )
