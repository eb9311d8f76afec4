"""Reported scores and places that are not yet a result."""

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS
from rulebook.tallies import numbers_of
from tournaments.core.text import listed
from tournaments.models import Report, Tournament
from tournaments.results.queries.games import games_of


def refuse_unconfirmed_numbers(tournament: Tournament, config: Config) -> None:
    """Refuse settings under which tables report something else, as nobody could then confirm these."""
    ruleset = RULESETS.get(config.ruleset)
    if tournament.tally in (None, ruleset and ruleset.tally(config)):
        return
    reports = Report.objects.filter(
        pod__round__tournament=tournament, pod__source="", state=Report.State.OPEN
    )
    waiting = {
        r.pod.table for r in reports.select_related("pod") if r.pod and any(map(numbers_of, games_of(r)))
    }
    if waiting:
        raise RuleError(
            "unconfirmed_numbers",
            gettext_noop(
                "What tables report cannot change while a report awaits confirmation. "
                "Enter or clear the result at these tables first: %(tables)s."
            ),
            tables=listed(sorted(waiting)),
        )
