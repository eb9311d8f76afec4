"""The rows of a list that hold something, within the limits."""

from collections.abc import Iterable, Sequence

from interchange.player_lists.model import MAX_COLUMNS, Row
from rulebook.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import tidy

TOP_ROWS = 20  # Where titles and the header can be.
SAMPLED_ROWS = 200  # Enough to tell what a column holds.
MAX_CELLS = 5_000_000  # Empty ones too.
_RULES = " -=_:+|"
_FENCES = {"```", "```csv", "```text", "```txt"}
_INVISIBLE = "\ufeff\u200b\u2060\x1a"
_QUOTED_LENGTH = 40


def too_large() -> RuleError:
    return RuleError(
        "too_large",
        gettext_noop("This is far larger than a list of %(limit)s players. Copy the names into a new file."),
        limit=MAX_PLAYERS,
    )


def too_many_players() -> RuleError:
    return RuleError(
        "too_many_players",
        gettext_noop("The list has more than %(limit)s players, which is the most that an event holds."),
        limit=MAX_PLAYERS,
    )


def row_of(number: int, cells: Sequence[str]) -> Row | None:
    """None for a blank row, a line drawn with dashes, or the fence around a block copied from a chat."""
    text = "".join(cells).strip()
    if not text.strip(_RULES + _INVISIBLE) or text in _FENCES:
        return None
    if any(cell.strip() for cell in cells[MAX_COLUMNS:]):
        raise RuleError(
            "too_many_columns",
            gettext_noop(
                "Row %(row)s has more than %(limit)s columns. Put each player on a row of their own."
            ),
            row=number,
            limit=MAX_COLUMNS,
        )
    return Row(number, tuple(cell.strip().strip(_INVISIBLE).strip() for cell in cells[:MAX_COLUMNS]))


def filled_rows(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    rows: list[Row] = []
    for number, cells in records:
        if row := row_of(number, cells):
            rows.append(row)
            if len(rows) > MAX_PLAYERS + 2 * TOP_ROWS:
                raise too_many_players()
    return rows


def text_of(row: Row, indexes: Iterable[int], between: str = " ") -> str:
    # Cut far beyond every limit, so that a huge cell is refused without being worked through.
    return between.join(filter(None, (tidy(row[index][: 5 * MAX_NAME_LENGTH]) for index in indexes)))


def shortened(text: str) -> str:
    """For quoting in a message."""
    line = tidy(text[: 2 * _QUOTED_LENGTH])
    return line if len(line) <= _QUOTED_LENGTH else line[:_QUOTED_LENGTH] + "…"


def some(items: Sequence[object], most: int = 8) -> str:
    return ", ".join(map(str, items[:most])) + (f" … (+{len(items) - most})" if len(items) > most else "")
