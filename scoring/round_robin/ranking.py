"""A game's scoring, with the tiebreakers that a phase's format asks for in place of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from rulebook.phases import Phase, groups_in, phase_at
from rulebook.snapshot import Round, Tournament
from rulebook.timetable import Timetable
from scoring.arithmetic import Exact
from scoring.base import Scores, Scoring, ignore_progress
from scoring.explanation import Section
from scoring.round_robin.crosstable import crosstable_of
from scoring.round_robin.groups import across_groups, gone_after, with_group_places
from scoring.round_robin.leavers import struck_out, timetables_of
from scoring.standings import Column, GroupPlace, Row
from scoring.swiss import Swiss
from scoring.tiebreakers import TIEBREAKERS, Figures
from scoring.tiebreakers.settings import chosen_order
from scoring.ties import settled_places

_ACROSS_GROUPS = gettext_noop(
    "The overall order goes by place in the group, then by points per match, and then by the tiebreakers "
    "after head-to-head."
)
_ACROSS_GROUPS_AS_CHOSEN = gettext_noop(
    "The overall order goes by place in the group, then by points per match, and then by the tiebreakers "
    "other than head-to-head."
)
_LEAVERS = gettext_noop(
    "The results of anyone who left stand. Those whom they had yet to meet get a bye, which the tiebreakers "
    "count as a win over them."
)
_STRUCK = gettext_noop(
    "Players who left before playing half of their matches, none of which count for anyone: %(count)s."
)


def columns_in(phase: Phase, scoring: Scoring, params: Values) -> tuple[Column, ...]:
    """The tiebreakers of a phase, in the order they apply. A chosen order holds in every phase."""
    if chosen_order(params) is not None or not phase.format.tiebreakers:
        return scoring.columns(params)
    return (*(TIEBREAKERS[key].column for key in phase.format.tiebreakers), *scoring.own_columns(params))


@dataclass(frozen=True)
class GroupRanking:
    """The ranking after the last round of `swiss`. The points stay the game's."""

    tournament: Tournament
    phase: Phase
    scoring: Scoring
    swiss: Swiss

    @classmethod
    def of(cls, tournament: Tournament, scoring: Scoring, swiss: Swiss) -> "GroupRanking | None":
        """None in a phase that ranks as the game does."""
        if not tournament.config.phase_settings:
            return None
        phase = phase_at(tournament.config, swiss.last_number)
        return cls(tournament, phase, scoring, swiss) if phase.format.tiebreakers else None

    @property
    def columns(self) -> tuple[Column, ...]:
        return columns_in(self.phase, self.scoring, self.swiss.params)

    @cached_property
    def _played(self) -> Sequence[Round]:
        return self.tournament.rounds[self.phase.first_round - 1 : self.swiss.last_number]

    @cached_property
    def _timetables(self) -> list[Timetable]:
        return timetables_of(self.tournament, self.phase, self._played)

    @cached_property
    def groups(self) -> list[list[str]]:
        """Each group's members. Where there is only one, it takes in whoever has no seat yet."""
        groups = groups_in(self.tournament, self.phase.number)
        return [list(filter(None, group)) for group in groups] if len(groups) > 1 else [list(self.swiss.uids)]

    @property
    def _chosen(self) -> Sequence[str] | None:
        return chosen_order(self.swiss.params)

    @cached_property
    def _figures(self) -> Figures:
        swiss = self.swiss
        unplayed = {key: uid for timetable in self._timetables for key, uid in timetable.unplayed.items()}
        table = crosstable_of(swiss, self.phase.first_round, self.groups, unplayed)
        keys = self.phase.format.tiebreakers if self._chosen is None else self._chosen
        chain = [TIEBREAKERS[key] for key in keys]
        return Figures(self.scoring, swiss, swiss.sheets, Exact(), chain, given_crosstable=table)

    def rescored(self, scores: Scores) -> Scores:
        """The game's scores, with the tiebreakers as the groups' own matches give them."""
        values = {
            each.name: [value or 0 for value in self.swiss.listed(self._figures.of(each))]
            for each in self._figures.chain
        }
        notes = (*(() if self._chosen is None else scores.notes), *self._notes())
        return replace(scores, tiebreakers={**scores.tiebreakers, **values}, notes=notes)

    def _notes(self) -> Iterator[Message]:
        if len(self.groups) > 1:
            yield Message(_ACROSS_GROUPS_AS_CHOSEN if self._chosen else _ACROSS_GROUPS)
        struck = set[str]().union(*(struck_out(self.phase, t, self._played) for t in self._timetables))
        if struck:
            yield Message(_STRUCK, {"count": len(struck)})
        members = {uid for timetable in self._timetables for uid in timetable.members}
        if members - struck - (self._played[-1].participants if self._played else members):
            yield Message(_LEAVERS)

    def places(self, rows: Sequence[Row]) -> dict[str, GroupPlace | None]:
        """Each player's place in their group, in the overall order. The rows come as one group ranks them."""
        played = self.swiss.last_number
        placed = with_group_places(rows, self.groups, gone_after(self.tournament, played))
        decisions = settled_places(self.tournament.settled_ties, played)
        return {row.uid: row.group for row in across_groups(placed, self.columns, decisions)}

    def sections(self, row: Row, workings: Sequence[float]) -> Iterator[Section]:
        """The game's account of the points, then each tiebreaker's."""
        scores = self.scoring.score(self.swiss, ignore_progress)
        as_the_game_has_it = replace(row, tiebreakers=scores.tiebreakers_at(self.swiss.index[row.uid]))
        of_the_game = self.scoring.sections(self.swiss, as_the_game_has_it, workings)
        by_title = {section.title.template: section for section in of_the_game}
        by_title |= {each.column.title: self._figures.section(each, row) for each in self._figures.chain}
        return (by_title[column.title] for column in (self.scoring.points_column, *self.columns))
