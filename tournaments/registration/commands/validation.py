"""The limits on what a player's entry may hold."""

from collections.abc import Collection, Iterable
from typing import Any

from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_NAME_LENGTH, MAX_ROUNDS, MAX_TABLE_NUMBER
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold, tidy
from tournaments.core.limits import check_fields, check_range, check_text, invalid
from tournaments.models import Player, Tournament
from tournaments.models.player import MAX_TAG_LENGTH, MAX_TAGS

MAX_OWN_NAME_LENGTH = 60  # Of a name that a player types. Staff may enter a longer one.


def clean_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise RuleError("no_name", gettext_noop("A player needs a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError(
            "long_name",
            gettext_noop("“%(start)s…” is longer than %(limit)s characters. Is it one name per line?"),
            start=name[:30],
            limit=MAX_NAME_LENGTH,
        )
    return name


def check_player_fields(**values: Any) -> None:
    """Refuse values that a player cannot have. The model declares only some of the limits."""
    check_text("decklist", values.get("decklist"), MAX_DECKLIST_LENGTH)
    check_range("awarded_byes", values.get("awarded_byes"), 0, MAX_ROUNDS)
    check_range("pinned_table", values.get("pinned_table"), 1, MAX_TABLE_NUMBER)
    check_fields(Player, **values)


def clean_tags(tags: Iterable[str], current: Collection[str]) -> list[str]:
    """Return the tags as they are stored. Current ones always pass, since a file may bring longer ones."""
    typed = {fold(tag): tag for tag in map(tidy, tags) if fold(tag)}
    new = [tag for folded, tag in typed.items() if folded not in current]
    if new and (len(typed) > MAX_TAGS or max(map(len, new)) > MAX_TAG_LENGTH):
        template = gettext_noop("A player can have %(count)s tags, of up to %(limit)s characters each.")
        raise invalid("tags", template, count=MAX_TAGS, limit=MAX_TAG_LENGTH)
    return sorted(typed)


def check_pin(tournament: Tournament, table: int | None) -> None:
    first, last = (tournament.config.option(name) for name in ("first_table", "last_table"))
    if table is not None and (table < first or 0 < last < table):
        raise RuleError(
            "pin_out_of_range",
            gettext_noop(
                "Table %(table)s is outside this event's tables. Change the pin or the table range."
            ),
            table=table,
        )
