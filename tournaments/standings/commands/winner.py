"""Naming the winner, and asking before a correction changes a finished event's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import scoring
from rulebook.messages import RuleError, gettext_noop
from tournaments.core.editing import Edit, locked
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.core.text import listed
from tournaments.models import Tournament
from tournaments.standings.queries.winner import (
    NOBODY,
    Winners,
    current_winners,
    nameable_winners,
    winners_key,
)


class WinnerChangesError(ConflictError):
    accept: str = ""  # What `guarding_winner` needs to let the same change through.


def _in_words(winners: Winners) -> str:
    return (
        listed(
            [
                f"{winner} ({division})" if division else winner
                for division, winner in winners.items()
                if winner
            ]
        )
        or "–"
    )


def _other_winner(winners: Winners) -> ConflictError:
    template = gettext_noop("Nothing was changed: as the results stand now, %(name)s is the winner.")
    if not any(winners.values()):
        template = gettext_noop("Nothing was changed: as the results stand now, there is no winner.")
    elif len(winners) > 1:
        template = gettext_noop("Nothing was changed: as the results stand now, the winners are %(name)s.")
    return ConflictError("other_winner", template, name=_in_words(winners))


def refuse_unless_winning(tournament: Tournament, expected: str) -> None:
    """Refuse unless the winner is `expected`: a UID or `NOBODY`, or with divisions their `winners_key`."""
    if winners_key(winners := current_winners(tournament)) != expected:
        raise _other_winner(winners)


def name_winner(edit: Edit, chosen: str) -> bool:
    """Name the winner, or with divisions several between commas, and return whether that changed anything.

    A winner by results cannot be replaced.
    """
    tournament = edit.tournament
    event = replace(load_snapshot(tournament.pk).event, named_winner="", also_named=())
    by_results = scoring.winners(event)
    if not (wanted := sorted(set(chosen.split(",")).difference(by_results.values()))):
        return False
    named: dict[str, str] = {}
    for uid in wanted:
        player = event.players_by_uid.get(uid)
        own = event.config.division_of(player.division) if player else None
        if by_results[own] if own in by_results else all(by_results.values()):
            raise _other_winner(current_winners(tournament))
        if uid == NOBODY:
            continue
        if not nameable_winners(tournament).filter(uid=uid).exists():
            raise RuleError(
                "not_in_playoff",
                gettext_noop("The winner must have been in the playoff, and not be disqualified."),
            )
        if named.setdefault(own if own in by_results else "", uid) != uid:
            raise RuleError("two_winners", gettext_noop("Name one winner for each playoff that nobody won."))
    return store_named_winners(edit, list(named.values()))


def store_named_winners(edit: Edit, uids: Sequence[str]) -> bool:
    return edit.update(edit.tournament, named_winner=uids[0] if uids else "", also_named=list(uids[1:]))


@contextmanager
def guarding_winner(tournament: Tournament, accepted: str | None = None) -> Iterator[None]:
    """Roll back the commands inside if they give a finished event another winner than the `accepted` one."""
    with locked(tournament) as edit:
        is_finished = edit.tournament.finished
        before = current_winners(tournament) if is_finished else {}
        yield
        after = current_winners(tournament) if is_finished else {}
        if winners_key(after) not in (winners_key(before), ",".join(sorted((accepted or "").split(",")))):
            error = _refusal(before, after)
            error.accept = winners_key(after)
            raise error


def _refusal(old: Winners, new: Winners) -> WinnerChangesError:
    if len(old) > 1 or len(new) > 1:
        template = gettext_noop(
            "The event is finished, and this changes its winners from %(old)s to %(new)s."
        )
        return WinnerChangesError("winner_changes", template, old=_in_words(old), new=_in_words(new))
    before, after = old[""], new[""]
    template = gettext_noop("The event is finished, and this makes %(new)s the winner instead of %(old)s.")
    if before is None:
        template = gettext_noop("The event is finished with no winner, and this makes %(new)s the winner.")
    elif after is None:
        template = gettext_noop(
            "The event is finished, and this leaves it with no winner instead of %(old)s."
        )
    return WinnerChangesError("winner_changes", template, old=str(before or ""), new=str(after or ""))
