"""Who may share a table and who has none, where divisions are paired apart or have their own cuts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext

from rulebook.divisions import DivisionPlan
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.search import unseated_marks
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import divisions_of, plan_in
from tournaments.models import Mark, Player, Round, Tournament


def _may_meet(plan: DivisionPlan, divisions: Iterable[str], in_playoff: bool) -> bool:
    names = divisions_of(plan.config, divisions)
    return len(names if in_playoff else set(map(plan.field_of, names))) < 2


def refuse_if_apart(tournament: Tournament, players: Iterable[Player], *, in_playoff: bool) -> None:
    """Refuse to seat these players at one table if their divisions do not meet."""
    if not (plan := plan_in(tournament)):
        return
    stored = [player.division for player in players]
    if _may_meet(plan, stored, in_playoff):
        return
    template = gettext_noop(
        "That would seat %(divisions)s at one table, and they are paired apart. "
        "If a player's division is wrong, change it on their page."
    )
    if in_playoff:
        template = gettext_noop("That would seat %(divisions)s at one table, and each has its own cut.")
    raise RuleError("divisions_apart", template, divisions=listed(divisions_of(tournament.config, stored)))


def mixed_tables(round_: Round) -> list[Message]:
    """Return the problem with a draft that has a table across divisions which do not meet, if it has one."""
    if not (round_.draft and (plan := plan_in(round_.tournament))):
        return []
    seated = defaultdict(list)
    for table, division in round_.seats.values_list("pod__table", "player__division"):
        seated[table].append(division)
    tables = sorted(table for table in seated if not _may_meet(plan, seated[table], round_.format.knocks_out))
    template = gettext_noop(
        "Divisions that do not meet share these tables: %(tables)s. Pair the round again."
    )
    return [Message(template, {"tables": listed(tables)})] if tables else []


def has_played_all_rounds(tournament: Tournament, player: Player, round_: Round) -> bool:
    """Return whether this is a Swiss round that only longer divisions than the player's have."""
    return _is_done(plan_in(tournament), player, round_)


def _is_done(plan: DivisionPlan, player: Player, round_: Round) -> bool:
    return bool(plan) and round_.is_swiss and round_.number > plan.rounds_of(player.division)


class Unseated(NamedTuple):
    """Someone with no seat in a round."""

    player: Player
    kind: str  # A `Mark.Kind`.
    is_done: bool  # They sit out because their division has played its rounds.

    @property
    def label(self) -> str:
        return gettext("Done with Swiss") if self.is_done else str(Mark.Kind(self.kind).label)


def unseated_in(round_: Round, search: str = "") -> list[Unseated]:
    """Return them as pairings list them, with those who are done last."""
    plan = plan_in(round_.tournament)
    found = (
        Unseated(m.player, m.kind, m.kind == Mark.Kind.SITTING_OUT and _is_done(plan, m.player, round_))
        for m in unseated_marks(round_, search)
    )
    return sorted(found, key=lambda each: each.is_done)
