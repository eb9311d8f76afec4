"""The whole schedule of a phase that keeps one: the rounds played, and those to come."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pairing.group_seats import with_latecomers
from pairing.inputs import Uids
from pairing.schedules import is_open, room_for
from rulebook.phases import Phase, groups_in, rounds_in
from rulebook.snapshot import Outcome, Round, Tournament
from rulebook.timetable import Meeting, Timetable


class Match(NamedTuple):
    players: Uids  # One alone has a bye that stands for no match.
    is_played: bool = True  # Otherwise the first player's bye or match loss settles it.


class ScheduledRound(NamedTuple):
    number: int
    matches: tuple[Match, ...]
    resting: Uids


class GroupSchedule(NamedTuple):
    number: int
    members: Uids
    rounds: tuple[ScheduledRound, ...]  # Up to the last in which it has a match.


def group_schedules(tournament: Tournament, phase: Phase) -> list[GroupSchedule]:
    """Each group's, or none before the draw. Latecomers are where the next pairing will put them."""
    if not (groups := groups_in(tournament, phase.number)):
        return []
    played, goes_on = rounds_in(tournament, phase), is_open(tournament, phase)
    present = {player.uid for player in tournament.active_players} if goes_on else set()
    schedules = []
    for number, group in enumerate(with_latecomers(tournament, phase) if goes_on else groups, 1):
        if timetable := phase.format.timetable(phase.params, group, played, present):
            rounds = [_as_played(round_, timetable) for round_ in played]
            coming = islice(
                timetable.rounds_to_come(), max(0, room_for(tournament.config, phase) - len(played))
            )
            for round_number, meetings in enumerate(coming, phase.first_round + len(played)):
                rounds.append(_as_planned(round_number, meetings, timetable.present))
            while rounds and not rounds[-1].matches:
                rounds.pop()
            schedules.append(GroupSchedule(number, tuple(timetable.members), tuple(rounds)))
    return schedules


def _as_played(round_: Round, timetable: Timetable) -> ScheduledRound:
    matches = tuple(_matches_in(round_, timetable))
    busy = {uid for match in matches for uid in match.players}
    resting = (uid for uid in timetable.members if uid in round_.participants and uid not in busy)
    return ScheduledRound(round_.number, matches, tuple(resting))


def _matches_in(round_: Round, timetable: Timetable) -> Iterator[Match]:
    pods = {round_.pod_of[uid].table: round_.pod_of[uid] for uid in timetable.members if uid in round_.pod_of}
    yield from (Match(pods[table].players) for table in sorted(pods))
    unseated = [uid for uid in timetable.members if uid in round_.outcomes and uid not in round_.pod_of]
    named: set[str] = set()
    for uid in sorted(unseated, key=lambda uid: round_.outcomes[uid] is not Outcome.BYE):
        other = timetable.unplayed.get((round_.number, uid))
        if uid not in named and (other or round_.outcomes[uid] is Outcome.BYE):
            players = (uid, other) if other else (uid,)
            named.update(players)
            yield Match(players, is_played=False)


def _as_planned(number: int, meetings: Sequence[Meeting], present: Sequence[str]) -> ScheduledRound:
    pairs = [tuple(sorted(meeting[1:], key=lambda uid: uid not in present)) for meeting in meetings]
    matches = sorted((Match(pair, pair[1] in present) for pair in pairs), key=lambda m: not m.is_played)
    busy = {uid for pair in pairs for uid in pair}
    return ScheduledRound(number, tuple(matches), tuple(uid for uid in present if uid not in busy))
