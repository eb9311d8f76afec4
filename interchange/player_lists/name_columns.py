"""Which columns name the players, where a list also names buyers, accounts and ways to reach them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from interchange.player_lists.grid import SAMPLED_ROWS, some, text_of
from interchange.player_lists.headings import Whose, handle_rank, is_account, may_be_name, role_of, whose
from interchange.player_lists.model import NAME_ROLES, Column, PlayerList, Role, Row
from interchange.player_lists.names import has_contact, is_placeholder, is_wordy
from rulebook.messages import gettext_noop
from rulebook.names import identity

Roles = dict[int, Role]


@dataclass(frozen=True)
class Sheet:
    header: Row
    body: list[Row]
    columns: list[Column]

    def heading(self, column: Column) -> str:
        """In full, where the column has it shortened."""
        return self.header[column.index]

    def mostly(self, column: Column, test: Callable[[str], object]) -> bool:
        cells = [cell for row in self.body[:SAMPLED_ROWS] if (cell := row[column.index])] or [column.example]
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def among(self, *roles: Roles) -> list[Column]:
        return [column for column in self.columns if any(column.index in each for each in roles)]


def name_roles(sheet: Sheet, free: list[Column], found: PlayerList) -> Roles:
    """Of the `free` columns, whose headings say nothing against it."""
    contacts = [c for c in sheet.columns if sheet.mostly(c, lambda s: has_contact(s) and not is_wordy(s))]
    free = [column for column in free if column not in contacts]
    wordy = [column for column in free if sheet.mostly(column, is_wordy)]
    handles = _handles(sheet, wordy)
    headed = [column for column in free if role_of(sheet.heading(column))]
    # A shop's "Name" is the order's number.
    if any(c in wordy for c in headed) or handles:
        headed = [column for column in headed if column in wordy]
    if headed:
        return _headed_names(sheet, headed, [c for c in wordy if c not in headed], found)
    candidates = (
        [c for c in wordy if c not in handles and may_be_name(sheet.heading(c))]
        or handles[:1]
        or sorted(wordy, key=lambda column: is_account(column.heading))
        or ([] if contacts else free)
    )
    if not candidates and contacts:
        found.ask_about(
            sheet.columns,
            gettext_noop(
                "Names are public, and this list has e-mail addresses or phone numbers instead: %(columns)s. "
                "Which column has the names? If none has, add one to the list."
            ),
            columns=some(contacts),
        )
        return {}
    names, sure = _likely_names(sheet.body[:SAMPLED_ROWS], candidates or sheet.columns)
    # A column headed as names but empty, or one headed as something else, is no ground to go on.
    if not sure or not candidates or any(role_of(cell) in NAME_ROLES for cell in sheet.header.cells):
        _ask_which([column for column in sheet.columns if column not in contacts], found)
    return names | _spare(sheet, names, _each(handles))


def _ask_which(columns: Sequence[Column], found: PlayerList) -> None:
    found.ask_about(
        columns, gettext_noop("Which columns hold the names: %(columns)s?"), columns=some(columns)
    )


def _handles(sheet: Sheet, columns: list[Column]) -> list[Column]:
    ranks = {column.index: handle_rank(sheet.heading(column)) for column in columns}
    return sorted((c for c in columns if ranks[c.index] is not None), key=lambda c: ranks[c.index] or 0)


def _headed_names(sheet: Sheet, headed: list[Column], unheaded: list[Column], found: PlayerList) -> Roles:
    """The attendee's name comes before the player's, an unexplained one and the buyer's.

    `unheaded` are the other columns of words, whose headings are not those of a name.
    """
    groups = {each: [c for c in headed if whose(sheet.heading(c)) is each] for each in Whose}
    (owner, columns), *others = [(each, group) for each, group in groups.items() if group]
    names, sure = _one_name(sheet, columns)
    rivals = [_one_name(sheet, group)[0] for _, group in others]
    handles = _handles(sheet, unheaded)
    accounts = [column for column in unheaded if is_account(sheet.heading(column))]
    unknown = [column for column in unheaded if column not in handles and column not in accounts]
    if len(names) == 1 and Role.NAME not in names.values() and rivals:
        # "Player first name" beside a plain "Surname".
        rest = {at: role for at, role in rivals[0].items() if role not in (Role.NAME, *names.values())}
        names, sure = names | rest, False
    if not sure:
        _ask_which(headed, found)
    elif owner is Whose.PLAYER and groups[Whose.UNSAID] and _differ(sheet, names, rivals[0]):
        _ask_which(sheet.among(names, rivals[0]), found)
    elif owner in (Whose.UNSAID, Whose.BUYER):
        doubts = [column for column in unknown if _may_name_attendees(sheet, names, column)]
        doubts += handles if owner is Whose.BUYER else []
        if doubts:
            _ask_which(sheet.among(names, *_each(doubts)), found)
        elif owner is Whose.BUYER:
            found.note(
                gettext_noop("The names are the buyers': %(columns)s."), columns=some(sheet.among(names))
            )
    whole = [column for column in columns if role_of(sheet.heading(column)) is Role.NAME]
    if spare := _spare(sheet, names, _each([*whole, *handles])):
        return names | spare
    if spare := _spare(sheet, names, [*rivals, *_each(accounts)]):
        _question_spare(sheet, names, spare, found)
    return names | spare


def _each(columns: list[Column]) -> list[Roles]:
    return [{column.index: Role.NAME} for column in columns]


def _may_name_attendees(sheet: Sheet, names: Roles, column: Column) -> bool:
    """In any language, such a column has the buyer's own name in one row and somebody else's in another."""
    rows = sheet.body[:SAMPLED_ROWS]
    pairs = [(_words(row, names), other) for row in rows if (other := _words(row, {column.index: Role.NAME}))]
    if all(other <= name for name, other in pairs):
        return False
    if may_be_name(sheet.heading(column)) or any(other == name for name, other in pairs):
        return True
    has_repeats = len({name for name, _ in pairs}) < len(pairs)
    return has_repeats and any(other < name for name, other in pairs)


def _question_spare(sheet: Sheet, names: Roles, spare: Roles, found: PlayerList) -> None:
    found.ask_about(
        sheet.among(spare),
        gettext_noop("Some rows have no name in %(columns)s: %(rows)s. Should they take it from %(others)s?"),
        columns=some(sheet.among(names)),
        rows=some([row.number for row in sheet.body if not _words(row, names) and _words(row, spare)]),
        others=some(sheet.among(spare)),
    )


def _one_name(sheet: Sheet, columns: list[Column]) -> tuple[Roles, bool]:
    """The columns that make up one person's name, and whether no others would do as well."""
    whole, first, last = ([c for c in columns if role_of(sheet.heading(c)) is role] for role in NAME_ROLES)
    parts = {c.index: Role.FIRST_NAME for c in first} | {c.index: Role.LAST_NAME for c in last}
    if first and last:
        # "First name" twice is two people, where "First name" and "Middle name" are one.
        people = {c.heading.lower() for c in first}, {c.heading.lower() for c in last}
        if len(people[0]) < len(first) or len(people[1]) < len(last):
            return {first[0].index: Role.FIRST_NAME, last[0].index: Role.LAST_NAME}, False
    if not whole or (first and last):
        return parts, True
    if parts:  # "Nombre" beside "Apellidos", or "Nom" beside "Prénom".
        return parts | {whole[0].index: Role.LAST_NAME if first else Role.FIRST_NAME}, len(whole) == 1
    names = {whole[0].index: Role.NAME}
    return names, not any(_differ(sheet, names, {other.index: Role.NAME}) for other in whole[1:])


def _words(row: Row, roles: Roles) -> frozenset[str]:
    text = text_of(row, roles)
    return frozenset(() if is_placeholder(text) or not is_wordy(text) else identity(text).split())


def _differ(sheet: Sheet, names: Roles, others: Roles) -> bool:
    unequal = (row for row in sheet.body if [row[at] for at in names] != [row[at] for at in others])
    return any(_words(row, others) not in (set(), _words(row, names)) for row in unequal)


def _spare(sheet: Sheet, names: Roles, candidates: list[Roles]) -> Roles:
    """The first that names somebody whom `names` does not."""
    nameless = [row for row in sheet.body if not _words(row, names)] if candidates else []
    others = (each for each in candidates if not each.keys() & names.keys())
    useful = (each for each in others if any(_words(row, each) for row in nameless))
    return dict.fromkeys(next(useful, {}), Role.SPARE_NAME)


def _likely_names(body: list[Row], columns: list[Column]) -> tuple[Roles, bool]:
    candidates = [column.index for column in columns]
    if len(candidates) == 1:
        return {candidates[0]: Role.NAME}, True
    if len(body) == 1 and len(candidates) > 2 and not columns[0].heading:
        return dict.fromkeys(candidates, Role.NAME), False  # "Ann, Bo, Cy" on one line.
    one, two = candidates[:2]
    if all(2 * sum(len(row[index].split()) == 1 for row in body) > len(body) for index in (one, two)):
        return {one: Role.FIRST_NAME, two: Role.LAST_NAME}, False
    return {one: Role.NAME}, False
