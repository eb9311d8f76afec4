"""Refusing what was sent from a page of a round or draft that has since been replaced."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulebook.messages import gettext_noop
from tournaments.core.access import Right
from tournaments.core.editing import editing
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round, draft_round
from tournaments.models import Account, Tournament

DRAFT_PREFIX = "draft:"


def refuse_if_replaced(tournament: Tournament, shown: str | None) -> None:
    """Refuse if the round or draft that a page showed has been replaced.

    `shown` is the UID of a page's latest round, after `DRAFT_PREFIX` for a draft, or blank before round 1. A
    number would not do: a round that is removed and paired again keeps it.
    """
    if shown is None:
        return
    if shown.startswith(DRAFT_PREFIX):
        draft = draft_round(tournament)
        if draft is None or draft.uid != shown.removeprefix(DRAFT_PREFIX):
            raise ConflictError(
                "other_draft",
                gettext_noop(
                    "That page showed a draft of pairings that has since been published, discarded or paired "
                    "again, so nothing was done."
                ),
            )
    elif not _is_latest(tournament, shown):
        raise ConflictError(
            "round_changed",
            gettext_noop("That page did not show the latest round as it is paired now, so nothing was done."),
        )


def _is_latest(tournament: Tournament, uid: str) -> bool:
    """In open play, rounds come with pods, and a page is none the older for that."""
    latest = current_round(tournament)
    if latest is None or latest.uid == uid:
        return uid == (latest.uid if latest else "")
    alongside = tournament.rounds.published().filter(number__in=latest.numbers_alongside)
    return uid in alongside.values_list("uid", flat=True)


def refuse_if_round_changed(tournament: Tournament, seen: int | None) -> None:
    """Refuse unless `seen`, the latest round's number when a form was rendered, still is.

    It is 0 before round 1.
    """
    if seen is None:
        return
    round_ = current_round(tournament)
    if seen not in (round_.numbers_alongside if round_ else [0]):
        raise ConflictError(
            "round_changed",
            gettext_noop("The event is in another round than that page showed, so nothing was saved."),
        )


@contextmanager
def unless_replaced(actor: Account, tournament: Tournament, shown: str | None) -> Iterator[None]:
    """Hold the event's lock, so that a command run inside acts on the round that was shown."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        refuse_if_replaced(edit.tournament, shown)
        yield
