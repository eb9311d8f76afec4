"""Setting and removing the prize table."""

from django.utils.translation import gettext as _

from rulebook.messages import Message, RuleError, gettext_noop
from scoring.prizes.starters import STARTERS, starter
from scoring.prizes.table import PrizeTable, checked
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_archived
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_choice, check_text
from tournaments.models import Account, Tournament
from tournaments.prizes.queries.tables import table_key


def checked_for(tournament: Tournament, table: PrizeTable) -> PrizeTable:
    """Return the table as it would be stored, or refuse it."""
    table = checked(table)
    check_text("item", table.item, None)
    for line in table.lines:
        check_text("note", line.note, None)
    if table.fee_percent and not tournament.fee:
        template = gettext_noop(
            "This event has no entry fee to share. Set one, or state the pool another way."
        )
        raise RuleError("no_fee", template)
    return table


def set_prize_table(
    actor: Account, tournament: Tournament, table: PrizeTable | None, *, seen: str | None = None
) -> None:
    """Set the table, or with None remove it. What has been handed out stays on record.

    `seen` is the `table_key` that a form showed, so that it replaces no newer table unawares.
    """
    with editing(actor, tournament, Right.OWN) as edit:
        refuse_if_archived(edit.tournament)
        stored = checked_for(edit.tournament, table).to_json() if table else None
        if stored == edit.tournament.prize_table:
            return
        if seen not in (None, table_key(edit.tournament)):
            template = gettext_noop("The prize table was changed elsewhere just now, so nothing was saved.")
            raise ConflictError("stale_form", template)
        edit.update(edit.tournament, prize_table=stored)
        said = gettext_noop("Set the prize table.") if table else gettext_noop("Removed the prize table.")
        edit.record(Action.SET_PRIZE_TABLE, Message(said), affects_play=False)


def use_starter(actor: Account, tournament: Tournament, name: str, *, seen: str | None = None) -> None:
    """Set the table to one of `STARTERS`."""
    check_choice("starter", name, STARTERS)
    table = starter(name, has_fee=bool(tournament.fee), rounds=tournament.config.n_rounds, packs=_("packs"))
    set_prize_table(actor, tournament, table, seen=seen)
