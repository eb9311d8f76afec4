"""Where the players start among the rows."""

import re
from collections.abc import Sequence

from interchange.player_lists.grid import SAMPLED_ROWS, TOP_ROWS, shortened, some
from interchange.player_lists.headings import header_strength, is_status, may_be_somebody
from interchange.player_lists.model import Choices, PlayerList, Row
from interchange.player_lists.names import has_list_mark, is_wordy
from rulebook.messages import gettext_noop
from rulebook.names import fold

_TITLE = re.compile(
    r":$|^#+ |^//|\b(19|20)\d\d\b.*\w \w|\w \w.*\b(19|20)\d\d\b|\b(players|list|roster|sign.?ups?|tournament"
    r"|registrations?|exported|report|league|championship|fnm|night|jugadores|lista|listado|inscritos|torneo)\b"
)


def split_top(rows: list[Row], choices: Choices, found: PlayerList) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the players' rows."""
    if choices.first_row is None:
        start = _start(rows, found)
    else:
        start = sum(row.number < choices.first_row for row in rows)
    above, body = rows[:start], rows[start:]
    header = _header(above[-TOP_ROWS:])
    if header is None and above and len(above[-1].filled) > 1:
        header = above[-1]
    if titles := [f"“{shortened(' '.join(row.filled))}”" for row in above if row is not header]:
        found.note(gettext_noop("Left out above the players: %(titles)s."), titles=some(titles))
    if header and len(header.filled) == 1:
        found.note(gettext_noop("“%(text)s” is taken as a heading."), text=shortened(header.filled[0]))
    # Lists that were joined, or printed in pages, repeat their header.
    return header, [row for row in body if header is None or row.filled != header.filled]


def _header(rows: Sequence[Row]) -> Row | None:
    """Of two that are as good, the later: “Players” can be a title above “Name”."""
    rows = [*rows[:1], *(row for row in rows[1:] if not may_be_somebody(" ".join(row.filled)))]
    best = max(rows, key=lambda row: header_strength(row.cells), default=None)
    if best is None or not (strength := header_strength(best.cells)):
        return None
    for row in rows[rows.index(best) + 1 :][:2]:
        is_wider = len(best.filled) == 1 or len(row.filled) > len(best.filled)
        if header_strength(row.cells) == strength and row.filled != best.filled and is_wider:
            return row
    return best


def _start(rows: list[Row], found: PlayerList) -> int:
    if header := _header(rows[:TOP_ROWS]):
        index = rows.index(header)
        # One word that could be a heading, below rows as wide as itself, may be a player's odd name.
        if header_strength(header.cells) == 1 and not all(
            len(row.filled) < len(header.filled) or reads_as_title(row) or rows[after].number > row.number + 1
            for after, row in enumerate(rows[:index], 1)
        ):
            ask_start(found, rows[0])
        elif len(header.filled) == 1 and may_be_somebody(header.filled[0]):
            ask_start(found, header)
        return index + 1
    start = _titles(rows)
    if _is_unknown_header(rows[start:]):
        start += 1
    if start:
        ask_start(found, rows[0])
    return start


def ask_start(found: PlayerList, row: Row) -> None:
    found.ask(
        "first_row",
        gettext_noop(
            "“%(text)s” in row %(row)s may be a title or a player. In which row do the players start?"
        ),
        text=shortened(" ".join(row.filled)),
        row=row.number,
    )


def reads_as_title(row: Row) -> bool:
    return bool(_TITLE.search(fold(row.filled[0][:200]))) if row.filled else True


def _titles(rows: list[Row]) -> int:
    """How many rows at the top stand apart from the rest."""
    count = 0
    for index, row in enumerate(rows[: min(4, len(rows) - 1)]):
        rest = rows[index + 1 : index + 6]
        if len(row.filled) != 1 or has_list_mark(row.filled[0]):
            break
        set_off = len(rest) > 2 and rest[0].number > row.number + 1
        if (
            (reads_as_title(row) and not all(map(reads_as_title, rest)))
            or (set_off and rest[-1].number - rest[0].number == len(rest) - 1)
            or (len(rest) > 1 and all(len(r.filled) > 1 or has_list_mark("".join(r.filled)) for r in rest))
        ):
            count = index + 1
        elif not any(each.number > row.number + offset for offset, each in enumerate(rest[:2], 1)):
            break  # A second line of title has a blank one below it.
    return count


def _is_unknown_header(rows: list[Row]) -> bool:
    """Words on top of a column of numbers or addresses, or one that says “Status”."""
    if len(rows) < 2 or len(rows[0].filled) < 2:
        return False
    top, *rest = rows[:SAMPLED_ROWS]
    below = (
        [row[index] for row in rest if row[index]] for index, cell in enumerate(top.cells) if is_wordy(cell)
    )
    return any(map(is_status, top.filled)) or any(cells and not any(map(is_wordy, cells)) for cells in below)


def note_lone_word(rows: list[Row], found: PlayerList) -> None:
    """One word above full names may be a heading in a language that is not known."""
    top, *rest = (" ".join(row.filled).split() for row in rows[:SAMPLED_ROWS])
    if len(top) == 1 and len(rest) > 1 and all(len(words) > 1 for words in rest):
        found.note(
            gettext_noop("“%(text)s” is taken as a player. If it is a heading, start in row %(row)s."),
            text=shortened(top[0]),
            row=rows[1].number,
        )
