"""Naming the winner, and asking before a correction changes a finished event's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import scoring
from rulebook.messages import RuleError, gettext_noop
from tournaments.core.editing import Edit, locked
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.models import Player, Tournament
from tournaments.standings.queries.winner import NOBODY, current_winner, nameable_winners, winner_key


class WinnerChangesError(ConflictError):
    accept: str = ""  # What `guarding_winner` needs to let the same change through.


def refuse_unless_winning(tournament: Tournament, expected: str) -> None:
    """Refuse unless the winner is `expected`, which is a UID or `NOBODY`."""
    winner = current_winner(tournament)
    if winner_key(winner) == expected:
        return
    template = gettext_noop("Nothing was changed: as the results stand now, %(name)s is the winner.")
    if winner is None:
        template = gettext_noop("Nothing was changed: as the results stand now, there is no winner.")
    raise ConflictError("other_winner", template, name=str(winner or ""))


def name_winner(edit: Edit, chosen: str) -> bool:
    """Name the winner, and return whether that changed anything. A winner by results cannot be replaced."""
    tournament = edit.tournament
    if scoring.winner(replace(load_snapshot(tournament.pk).event, named_winner="")):
        refuse_unless_winning(tournament, chosen)
        return False
    if chosen != NOBODY and not nameable_winners(tournament).filter(uid=chosen).exists():
        raise RuleError(
            "not_in_playoff",
            gettext_noop("The winner must have been in the playoff, and not be disqualified."),
        )
    return edit.update(tournament, named_winner="" if chosen == NOBODY else chosen)


@contextmanager
def guarding_winner(tournament: Tournament, accepted: str | None = None) -> Iterator[None]:
    """Roll back the commands inside if they give a finished event another winner than the `accepted` one."""
    with locked(tournament) as edit:
        is_finished = edit.tournament.finished
        before = current_winner(tournament) if is_finished else None
        yield
        after = current_winner(tournament) if is_finished else None
        if after != before and winner_key(after) != accepted:
            error = _refusal(before, after)
            error.accept = winner_key(after)
            raise error


def _refusal(before: Player | None, after: Player | None) -> WinnerChangesError:
    template = gettext_noop("The event is finished, and this makes %(new)s the winner instead of %(old)s.")
    if before is None:
        template = gettext_noop("The event is finished with no winner, and this makes %(new)s the winner.")
    elif after is None:
        template = gettext_noop(
            "The event is finished, and this leaves it with no winner instead of %(old)s."
        )
    return WinnerChangesError("winner_changes", template, old=str(before or ""), new=str(after or ""))
