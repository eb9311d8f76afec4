"""Who may play in a season's playoff, and under which rules."""

from collections import Counter
from dataclasses import dataclass

from rulebook.limits import MAX_CUT
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS
from scoring.seasons import SeasonRow
from tournaments.models import Person, Season, Tournament
from tournaments.seasons.queries.events import counted_events

MOST_CANDIDATES = MAX_CUT + 16  # The largest cut, with room for absentees.
USUAL_CUTS = range(4, 9)


@dataclass(frozen=True)
class Candidate:
    person: Person
    row: SeasonRow


@dataclass(frozen=True)
class PlayoffPlan:
    template: Tournament  # The event whose settings the playoff takes.
    candidates: list[Candidate]  # In table order.

    @property
    def cuts(self) -> list[int]:
        return sorted(RULESETS[self.template.config.ruleset].playoffs)

    @property
    def has_every_size(self) -> bool:
        return bool(RULESETS[self.template.config.ruleset].usual_cuts)

    @property
    def fewest_players(self) -> int:
        return max(2, min(self.template.config.pod_sizes))

    @property
    def usual_cut(self) -> int:
        """The largest usual cut that half of the candidates fill, or else the smallest that needs no bye."""
        count = len(self.candidates)
        most = min(count, max(USUAL_CUTS[0], min(USUAL_CUTS[-1], count // 2)))
        usual = RULESETS[self.template.config.ruleset].usual_cuts or self.cuts
        return max((cut for cut in usual if cut <= most), default=self.cuts[0])

    @property
    def expected(self) -> list[Candidate]:
        """Those who make the usual cut, with whoever is level with the last of them."""
        line = self.candidates[: self.usual_cut][-1].row.rank
        return [candidate for candidate in self.candidates if candidate.row.rank <= line]


def playoff_of(season: Season) -> Tournament | None:
    return season.playoffs.order_by("pk").last()


def _template_of(season: Season) -> Tournament | None:
    """Return the latest event in the most played game, so that a side event does not decide the game."""
    alone = counted_events(season).filter(tournament__settings__ruleset__in=list(RULESETS), has_teams=False)
    played = list(alone.values_list("tournament", "game"))
    nights = Counter(game for _, game in played)
    latest, _ = max(played, key=lambda event: nights[event[1]], default=(0, ""))
    return season.tournaments.filter(pk=latest).first()


def plan_playoff(season: Season) -> PlayoffPlan:
    """Return what a playoff would be made from, or refuse if the season cannot have one yet."""
    template = _template_of(season)
    if template is None and counted_events(season).filter(has_teams=True).exists():
        raise RuleError(
            "only_team_events",
            gettext_noop(
                "The table ranks people, and this season's events were played in teams. Create an event "
                "for the playoff, enter its teams, and set its seeds from the season."
            ),
        )
    if template is None:
        raise RuleError(
            "no_finished_event",
            gettext_noop(
                "A playoff takes its settings from the season's latest finished event, and there is none in "
                "a game that Podium knows. Finish one first."
            ),
        )
    rows = season.rows.filter(data__qualified=True, person__erased=False).select_related("person")
    candidates = [
        Candidate(row.person, SeasonRow.from_json(row.data))
        for row in rows.order_by("position")[:MOST_CANDIDATES]
    ]
    plan = PlayoffPlan(template, candidates)
    if len(candidates) < plan.fewest_players:
        raise RuleError(
            "too_few_qualified",
            gettext_noop(
                "A playoff needs %(needed)s qualified players, and the table has %(count)s. Play more "
                "events, or lower the number of events that the season's rules ask for."
            ),
            needed=plan.fewest_players,
            count=len(candidates),
        )
    return plan
