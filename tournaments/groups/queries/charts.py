"""Seating charts: who is in which group of a phase, and in which seat."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from django.utils.translation import gettext

from rulebook.messages import Message
from rulebook.phases import Phase, groups_from, scoring_phases
from tournaments.core.actions import Scope
from tournaments.core.credentials import digest
from tournaments.core.event_cache import cached
from tournaments.core.loading import consistent_read
from tournaments.models import GroupSeat, PhaseClock, Player, Tournament


class Sitter(NamedTuple):
    uid: str
    name: str
    search_name: str
    is_active: bool
    group: int = 0  # These two count from 1, and are 0 for a player with no seat.
    seat: int = 0

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Group:
    number: int
    title: Message
    sitters: tuple[Sitter, ...]  # By seat, which runs clockwise. Those who have left are among them.

    def __str__(self) -> str:
        return self.title.render(gettext)

    @cached_property
    def playing(self) -> tuple[Sitter, ...]:
        return tuple(sitter for sitter in self.sitters if sitter.is_active)

    def beside(self, sitter: Sitter, *, left: bool) -> Sitter | None:
        """Return the nearest player on that side who is still in. None if either of them is not."""
        if not sitter.is_active or len(self.playing) < 2:
            return None
        return self.playing[(self.playing.index(sitter) + (1 if left else -1)) % len(self.playing)]


@dataclass(frozen=True)
class Chart:
    phase: Phase
    groups: tuple[Group, ...]
    unseated: tuple[Sitter, ...]  # Latecomers, while the phase has rounds to pair.
    is_ahead: bool  # Its first round is the next one, so the groups can still change.
    clock: PhaseClock | None

    @cached_property
    def sitters(self) -> Mapping[str, Sitter]:
        return {sitter.uid: sitter for group in self.groups for sitter in group.sitters}

    @cached_property
    def by_name(self) -> list[Sitter]:
        playing = (sitter for group in self.groups for sitter in group.playing)
        return sorted(playing, key=lambda sitter: (sitter.search_name, sitter.name))

    @property
    def passes_left(self) -> tuple[bool, ...]:
        return self.phase.format.passes_left(self.phase.params)

    @property
    def odd_groups(self) -> list[Group]:
        """Those that have a bye in every round."""
        format_ = self.phase.format
        if format_.keeps_schedule or not format_.pairs_within_groups(self.phase.params):
            return []
        return [group for group in self.groups if len(group.playing) % 2]

    @cached_property
    def fingerprint(self) -> str:
        """It differs once anyone sits elsewhere."""
        seats = [(sitter.uid, sitter.group, sitter.seat) for sitter in self.sitters.values()]
        return digest(repr((self.phase.number, seats)))[:16]


def grouped_phases(tournament: Tournament) -> list[Phase]:
    """Return the phases that have groups, whether or not those are drawn. It takes no query."""
    if "phase_settings" not in tournament.settings:
        return []
    return [phase for phase in scoring_phases(tournament.config) if phase.rounds and phase.format.has_groups]


def phase_ahead(tournament: Tournament) -> Phase | None:
    """Return the phase with groups whose first round is the next to be published."""
    phases = grouped_phases(tournament)
    played = tournament.rounds.published().count() if phases else 0
    return next((phase for phase in phases if phase.first_round == played + 1), None)


def charts(tournament: Tournament) -> list[Chart]:
    """Return the chart of each phase whose groups are drawn, in order."""
    if not grouped_phases(tournament):
        return []
    ignored = (Scope.CALLS, Scope.TABLE, Scope.RESULT)
    return cached(tournament, "charts", partial(_read_charts, tournament), ignores=ignored)


def chart_of(tournament: Tournament, phase: int | None = None) -> Chart | None:
    """Return the chart of the phase with this number, or else the latest."""
    return next((c for c in reversed(charts(tournament)) if phase in (None, c.phase.number)), None)


def chart_ahead(tournament: Tournament) -> Chart | None:
    """Return the chart that the room needs now: drawn, and waiting for its first round."""
    chart = chart_of(tournament)
    return chart if chart and chart.is_ahead and not tournament.finished else None


def _read_charts(tournament: Tournament) -> list[Chart]:
    with consistent_read():
        played = tournament.rounds.published().count()
        entered = tournament.players.exclude(status__in=Player.WAITING).order_by("pk")
        roster = {
            uid: Sitter(uid, name, search_name, status == Player.Status.ACTIVE)
            for uid, name, search_name, status in entered.values_list(
                "uid", "display_name", "search_name", "status"
            )
        }
        seats = defaultdict(list)
        rows = GroupSeat.objects.filter(player__in=entered)
        for number, uid, group, seat in rows.values_list("phase", "player__uid", "group", "seat"):
            seats[number].append((uid, group, seat))
        clocks = {clock.phase: clock for clock in PhaseClock.objects.filter(tournament=tournament)}
    found = []
    for phase in grouped_phases(tournament):
        if seats[phase.number] and phase.first_round <= played + 1:
            seated = {uid for uid, _, _ in seats[phase.number]}
            late = (s for s in roster.values() if s.is_active and s.uid not in seated)
            found.append(
                Chart(
                    phase,
                    tuple(_groups(phase, seats[phase.number], roster)),
                    unseated=tuple(late) if played < phase.last_round else (),
                    is_ahead=played < phase.first_round,
                    clock=clocks.get(phase.number),
                )
            )
    return found


def _groups(phase: Phase, seats: list[tuple[str, int, int]], roster: Mapping[str, Sitter]) -> Iterator[Group]:
    for number, uids in enumerate(groups_from(seats), 1):
        sitters = (roster[uid]._replace(group=number, seat=seat) for seat, uid in enumerate(uids, 1) if uid)
        yield Group(number, Message(phase.format.group_label, {"number": number}), tuple(sitters))
