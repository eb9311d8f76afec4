"""Making, renaming and finishing events."""

import datetime
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction

from rulebook.advancing import as_planned
from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.schedule import has_brackets
from tournaments.core.access import Right, require, store_for_new_event
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.limits import check_choice, check_fields, hundredths
from tournaments.core.lookups import current_round
from tournaments.core.text import listed
from tournaments.core.time_zones import zone_names
from tournaments.divisions.queries.plans import overall_config
from tournaments.models import Account, Store, Tournament
from tournaments.models.tournament import MAX_FEE
from tournaments.open_play.commands.evening import shut_queue
from tournaments.presets.queries import with_deck_format, with_game_name
from tournaments.rounds.commands.rounds import refuse_if_outstanding
from tournaments.standings.commands.winner import name_winner, refuse_unless_winning
from tournaments.standings.queries.winner import NOBODY

_PLAUSIBLE_YEARS = range(2000, 3000)


@transaction.atomic
def create_event(
    owner: Account,
    name: str,
    config: Config,
    date: datetime.date | None = None,
    *,
    store: Store | None = None,
) -> Tournament:
    """Create an event at the store's location. It gets the time zone and the language that are active."""
    store = store_for_new_event(owner, store)
    check_fields(Tournament, name=name)
    tournament = store.tournaments.create(
        owner_id=store.founder_id,
        uid=str(uuid4()),
        name=name,
        date=date,
        location=store.location,
        settings=as_planned(config).to_json(),
    )
    Edit(owner, tournament).record(Action.CREATE, Message(gettext_noop("Created the event.")))
    return tournament


def copy_event(
    actor: Account,
    source: Tournament,
    name: str,
    date: datetime.date | None = None,
    *,
    store: Store | None = None,
    game_name: str = "",
    deck_format: str = "",
) -> Tournament:
    """Create an event with another's settings, by default in the same store. Players are not copied."""
    require(actor, source, Right.OWN)
    config = with_deck_format(with_game_name(source.config, game_name), deck_format)
    return create_event(actor, name, config, date, store=store or source.store)


def describe_event(actor: Account, tournament: Tournament, **details: Any) -> None:
    """Change the event's details, such as its name, date, fee, description or whether it is listed."""
    if (deadline := details.get("decklist_deadline")) and deadline.year not in _PLAUSIBLE_YEARS:
        raise RuleError("odd_deadline", gettext_noop("Check the year of the decklist deadline."))
    if details.get("fee") is not None:
        details["fee"] = hundredths("fee", details["fee"], 0, MAX_FEE)
    if details.get("start_time"):
        details["start_time"] = details["start_time"].replace(second=0, microsecond=0, tzinfo=None)
    with editing(actor, tournament, Right.OWN) as edit:
        changed = {name: value for name, value in details.items() if getattr(edit.tournament, name) != value}
        _check_details(changed)
        if edit.update(edit.tournament, **changed):
            edit.record(
                Action.DESCRIBE, Message(gettext_noop("Changed the event's details.")), affects_play=False
            )


def _check_details(details: Mapping[str, Any]) -> None:
    check_fields(Tournament, **details)
    if "time_zone" in details:
        check_choice("time_zone", details["time_zone"], zone_names())
    if details.get("language"):
        check_choice("language", details["language"], dict(settings.LANGUAGES))


def finish_event(
    actor: Account, tournament: Tournament, *, winner: str | None = None, shown: str | None = None
) -> None:
    """Finish the event, with the standings' leader as its winner. Planned rounds are left unplayed.

    `winner` names one where nobody won the playoff. With `shown`, the winner that the actor was told of, any
    other is a conflict. Each is a UID or `NOBODY`, or with divisions several between commas.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        last = current_round(edit.tournament)
        if last is None:
            raise RuleError("not_started", gettext_noop("No round has been played, so there is no winner."))
        refuse_if_outstanding(last)
        asked = set((winner or "").split(",")) - {NOBODY}
        is_repeated = bool(asked) and asked == set(edit.tournament.named_winners)
        if shown is not None and not is_repeated:
            refuse_unless_winning(edit.tournament, shown)
        is_renamed = winner is not None and name_winner(edit, winner)
        edit.remove(edit.tournament.rounds.filter(draft=True))
        shut_queue(edit)
        if edit.update(edit.tournament, finished=True, joining_open=False) or is_renamed:
            message = Message(gettext_noop("Finished the event."))
            if named := list(edit.tournament.players.filter(uid__in=edit.tournament.named_winners)):
                template = gettext_noop("Finished the event, naming %(name)s the winner.")
                if len(named) > 1:
                    template = gettext_noop("Finished the event, naming %(name)s the winners.")
                message = Message(template, {"name": listed(named)})
            affects_play = is_renamed or _finishing_changes_ranks(edit.tournament)
            edit.record(Action.FINISH, message, players=named, affects_play=affects_play)


def reopen_event(actor: Account, tournament: Tournament) -> None:
    with editing(actor, tournament, Right.RUN) as edit:
        affects_play = bool(edit.tournament.named_winner) or _finishing_changes_ranks(edit.tournament)
        if edit.update(edit.tournament, finished=False, named_winner="", also_named=[]):
            edit.record(
                Action.REOPEN, Message(gettext_noop("Reopened the event.")), affects_play=affects_play
            )


def _finishing_changes_ranks(tournament: Tournament) -> bool:
    """Return whether finishing changes ranks.

    Those still in a fixed bracket are ranked by their losses only once the event is over.
    """
    last = current_round(tournament)
    return last is not None and last.format.knocks_out and has_brackets(overall_config(tournament))
