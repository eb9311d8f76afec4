"""Making, renaming and finishing events."""

import datetime
from typing import Any
from uuid import uuid4

from django.db import transaction

from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right, require, require_organizer
from tournaments.commands.editing import Edit, editing
from tournaments.commands.rounds import refuse_if_outstanding
from tournaments.models import Account, Tournament
from tournaments.queries.lookups import current_round

_PLAUSIBLE_YEARS = range(2000, 3000)


@transaction.atomic
def create_event(owner: Account, name: str, config: Config, date: datetime.date | None = None) -> Tournament:
    """Like an imported event, it gets the time zone that is active."""
    require_organizer(owner)
    tournament = owner.tournaments.create(uid=str(uuid4()), name=name, date=date, settings=config.to_json())
    Edit(owner, tournament).record("create", Message(gettext_noop("Created the event.")))
    return tournament


def copy_event(
    actor: Account, source: Tournament, name: str, date: datetime.date | None = None
) -> Tournament:
    """The settings alone; every event has its own players."""
    require(actor, source, Right.OWN)
    return create_event(actor, name, source.config, date)


def describe_event(actor: Account, tournament: Tournament, **details: Any) -> None:
    """Change its name, date, host, location, level, time zone, decklist deadline or announcement."""
    if (deadline := details.get("decklist_deadline")) and deadline.year not in _PLAUSIBLE_YEARS:
        raise RuleError("odd_deadline", gettext_noop("Check the year of the decklist deadline."))
    with editing(actor, tournament, Right.OWN) as edit:
        if edit.update(edit.tournament, **details):
            edit.record("describe", Message(gettext_noop("Changed the event's details.")), affects_play=False)


def finish_event(actor: Account, tournament: Tournament) -> None:
    """The standings' leader is the winner. Rounds that were planned and not played are left unplayed."""
    with editing(actor, tournament, Right.RUN) as edit:
        last = current_round(edit.tournament)
        if last is None:
            raise RuleError("not_started", gettext_noop("No round has been played, so there is no winner."))
        refuse_if_outstanding(last)
        edit.remove(edit.tournament.rounds.filter(draft=True))
        if edit.update(edit.tournament, finished=True, joining_open=False):
            edit.record("finish", Message(gettext_noop("Finished the event.")), affects_play=False)


def reopen_event(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.update(edit.tournament, finished=False):
            edit.record("reopen", Message(gettext_noop("Reopened the event.")), affects_play=False)
