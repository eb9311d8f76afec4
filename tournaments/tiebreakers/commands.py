"""Holding a change of settings to the event that its preview showed."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulebook.messages import gettext_noop
from tournaments.core.editing import locked
from tournaments.core.errors import ConflictError
from tournaments.models import Tournament
from tournaments.tiebreakers.queries.choices import fingerprint


@contextmanager
def as_previewed(tournament: Tournament, revision: int | None, seen: str | None = None) -> Iterator[None]:
    """Refuse the commands inside unless the event is at that play revision, with the tiebreakers `seen`.

    None leaves either unchecked.
    """
    with locked(tournament) as edit:
        if seen not in (None, fingerprint(edit.tournament.config)):
            raise ConflictError(
                "tiebreakers_changed",
                gettext_noop(
                    "Nothing was saved: the tiebreakers were changed elsewhere. Look at them again."
                ),
            )
        if revision not in (None, edit.tournament.play_revision):
            raise ConflictError(
                "preview_outdated",
                gettext_noop("Nothing was saved: the event has changed since the preview. Look at it again."),
            )
        yield
