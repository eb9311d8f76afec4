"""Where an event's playoff stands: who is seeded, who is left, and how the next stage is seated."""

from dataclasses import dataclass, replace
from functools import cached_property

from pairing.inputs import Grouping, Uids
from pairing.playoffs import PLAYOFFS
from pairing.playoffs.base import Playoff
from pairing.playoffs.group_seeding import with_groups_apart
from pairing.sizes import too_few_players
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import Stage
from rulebook.schedule import has_brackets, playoff_plan
from rulebook.snapshot import Status, Tournament, seed_order
from scoring import Standings, advancing, compute_standings


@dataclass(frozen=True)
class Course:
    tournament: Tournament
    known_standings: Standings | None = None

    @property
    def playoff(self) -> Playoff:
        return PLAYOFFS[ruleset_for(self.tournament.config).playoff_logic]

    @cached_property
    def standings(self) -> Standings:
        return self.known_standings or compute_standings(self.tournament, len(self.tournament.swiss_rounds))

    @cached_property
    def active(self) -> frozenset[str]:
        return frozenset(player.uid for player in self.tournament.active_players)

    def _seed_order(self, uid: str) -> float:
        return seed_order(self.tournament.players_by_uid[uid].starting_seed)

    @cached_property
    def _starters(self) -> list[str]:
        """Everyone who is present, by starting seed."""
        return sorted(sorted(self.active), key=self._seed_order)

    @cached_property
    def seeds(self) -> Uids:
        """Everyone in the playoff, best first. Before it begins, those who would make the cut now."""
        tournament = self.tournament
        if not tournament.playoff_rounds:
            order = self.standings.swiss_order if tournament.rounds else self._starters
            cut = tuple(uid for uid in order if uid in self.active)[: tournament.config.top_cut]
            return with_groups_apart(cut, self.standings) if tournament.rounds else cut
        unseeded = {uid for round_ in tournament.playoff_rounds for uid in round_.outcomes} - set(
            tournament.seeds
        )
        if not unseeded:
            return tournament.seeds
        standings = self.standings
        if any(row.uid in unseeded for row in standings.disqualified):
            # They had a seed when the playoff began.
            players = tuple(replace(player, status=Status.ACTIVE) for player in tournament.players)
            standings = compute_standings(replace(tournament, players=players), len(tournament.swiss_rounds))
        return tournament.seeds + tuple(uid for uid in standings.swiss_order if uid in unseeded)

    @cached_property
    def played(self) -> list[list[Uids]]:
        return self.playoff.played(self.tournament, self.seeds) if self.tournament.playoff_rounds else []

    @cached_property
    def stages_left(self) -> tuple[Stage, ...]:
        plan = playoff_plan(self.tournament.config)
        if rounds := self.tournament.playoff_rounds:
            if has_brackets(self.tournament.config):
                return ()  # It fits none of them, or it would have an `EliminationCourse`.
            return tuple(stage for stage in plan if stage.size < rounds[-1].stage)
        # A small field skips the stages that would knock nobody out.
        roomy = sum(len(self.active) <= stage.size for stage in plan)
        return plan[max(0, roomy - 1) :]

    def advanced_from(self, number: int) -> Uids:
        return advancing(replace(self.tournament, seeds=self.seeds), number)

    @cached_property
    def contenders(self) -> Uids:
        """Those who have a place in the next stage, best first."""
        if not self.tournament.playoff_rounds:
            return self.seeds
        return tuple(uid for uid in self.advanced_from(len(self.tournament.rounds)) if uid in self.active)

    @property
    def next_stage(self) -> int | None:
        return next((stage.size for stage in self.stages_left), None)

    @property
    def next_logic(self) -> str:
        return self.playoff.logged_name(self.next_stage or 0)

    def next_entrants(self) -> Uids:
        seated = {uid for slot in self.next_slots() for uid in slot}
        return tuple(uid for uid in self.contenders if uid in seated)

    def next_slots(self) -> list[Uids]:
        if not self.played:
            return self.playoff.deal(self.stages_left, self.contenders)
        return self.playoff.follow(self.played[-1], self.stages_left, self.contenders, self.seeds)

    def next_grouping(self) -> Grouping | None:
        """Who plays in which cut, if there are several."""
        return None

    @property
    def opening_byes(self) -> int:
        """How many top seeds would skip the first round of a playoff that has not begun."""
        if self.tournament.playoff_rounds or self.next_stage is None:
            return 0
        return len(self.contenders) - sum(len(slot) for slot in self.next_slots() if len(slot) > 1)

    def check_playable(self) -> None:
        # Once the playoff is under way, a lone survivor is given the remaining stages as byes.
        needed = 1 if self.tournament.playoff_rounds else 2
        if len(self.contenders) < needed:
            raise too_few_players(needed, len(self.contenders))
        if not self.tournament.rounds and len(self.active) > len(self.contenders):
            self._check_seeds_decide_the_cut()

    def _check_seeds_decide_the_cut(self) -> None:
        """A lot may order those who play, but must not send anyone home unless staff ask for it."""
        order, places = list(map(self._seed_order, self._starters)), len(self.contenders)
        if order[0] == seed_order(None):
            raise RuleError(
                "cut_too_small",
                gettext_noop(
                    "%(players)s players do not fit a top %(cut)s, and no Swiss round decides who plays. "
                    "Add Swiss rounds or choose a larger cut in the settings."
                ),
                players=len(self.active),
                cut=self.tournament.config.top_cut,
            )
        if order[places - 1] == order[places]:
            raise RuleError(
                "cut_too_small",
                gettext_noop(
                    "%(players)s players do not fit a top %(cut)s, and the seeds do not say who gets the "
                    "last place. Give more players a seed, or choose a larger cut in the settings."
                ),
                players=len(self.active),
                cut=self.tournament.config.top_cut,
            )
