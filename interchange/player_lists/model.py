"""What a list can hold, what an organizer can choose about reading it, and the outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Param, Values

MAX_COLUMNS = 200


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    LABEL = "label"
    COMMANDER = "commander"
    ARCHETYPE = "archetype"
    DECKLIST = "decklist"
    AWARDED_BYES = "awarded_byes"
    TAGS = "tags"
    DETAIL = "detail"  # What the game asks of players, and the heading names.
    IGNORED = "ignored"
    SPARE_NAME = "spare_name"  # For the rows that have no other name.
    STATUS = "status"  # Whether the row is of somebody who is coming.
    EMAIL = "email"
    PHONE = "phone"
    PUBLISHER_ID = "publisher_id"
    DIVISION = "division"  # Only where the event has divisions.


NAME_ROLES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
CONTACT_ROLES = (Role.EMAIL, Role.PHONE, Role.PUBLISHER_ID)  # Each is a field of `Entry`.

ROLES = {
    Role.NAME: gettext_noop("Name"),
    Role.FIRST_NAME: gettext_noop("First name"),
    Role.LAST_NAME: gettext_noop("Last name"),
    Role.SPARE_NAME: gettext_noop("Name, where the other is empty"),
    Role.LABEL: gettext_noop("Label"),
    Role.DIVISION: gettext_noop("Division"),
    Role.COMMANDER: gettext_noop("Commander"),
    Role.ARCHETYPE: gettext_noop("Archetype"),
    Role.DECKLIST: gettext_noop("Decklist"),
    Role.AWARDED_BYES: gettext_noop("Awarded byes"),
    Role.TAGS: gettext_noop("Keep-apart tags"),
    Role.EMAIL: gettext_noop("E-mail"),
    Role.PHONE: gettext_noop("Phone"),
    Role.PUBLISHER_ID: gettext_noop("Publisher ID"),
    Role.STATUS: gettext_noop("Status or ticket type"),
    Role.IGNORED: gettext_noop("Ignore"),
}
SEPARATORS = {
    "none": gettext_noop("None: one name per line"),
    "comma": gettext_noop("Comma"),
    "semicolon": gettext_noop("Semicolon"),
    "tab": gettext_noop("Tab"),
    "pipe": gettext_noop("Vertical bar"),
}
COMMAS = {
    "last_first": gettext_noop("Last name, first name"),
    "keep": gettext_noop("It is part of the name"),
    "separator": gettext_noop("It separates columns"),
}
ENCODINGS = {
    "utf_8": gettext_noop("Unicode (UTF-8)"),
    "utf_16": gettext_noop("Unicode (UTF-16)"),
    "utf_16_le": gettext_noop("Unicode (UTF-16 LE)"),
    "utf_16_be": gettext_noop("Unicode (UTF-16 BE)"),
    "utf_32": gettext_noop("Unicode (UTF-32)"),
    "cp1252": gettext_noop("Western European (Windows)"),
    "mac_roman": gettext_noop("Western European (Mac)"),
    "cp850": gettext_noop("Western European (DOS)"),
    "cp1250": gettext_noop("Central European (Windows)"),
    "cp1251": gettext_noop("Cyrillic (Windows)"),
    "cp1253": gettext_noop("Greek (Windows)"),
    "cp1254": gettext_noop("Turkish (Windows)"),
    "cp1255": gettext_noop("Hebrew (Windows)"),
    "cp1256": gettext_noop("Arabic (Windows)"),
    "cp1257": gettext_noop("Baltic (Windows)"),
    "cp1258": gettext_noop("Vietnamese (Windows)"),
    "cp874": gettext_noop("Thai (Windows)"),
    "cp932": gettext_noop("Japanese (Windows)"),
    "gb18030": gettext_noop("Simplified Chinese"),
    "cp950": gettext_noop("Traditional Chinese (Windows)"),
    "cp949": gettext_noop("Korean (Windows)"),
}
CONTACTS = {
    "remove": gettext_noop("Take it out of the name"),
    "keep": gettext_noop("Show it to everyone"),
}
REPEATS = {
    "latest": gettext_noop("Take the latest"),
    "earliest": gettext_noop("Take the earliest"),
    "separate": gettext_noop("List each row"),
}
OPTIONS = {
    "encoding": ENCODINGS,
    "separator": SEPARATORS,
    "commas": COMMAS,
    "contacts": CONTACTS,
    "repeats": REPEATS,
}
EXAMPLES = {
    **{name: "|".join(options) for name, options in OPTIONS.items()},
    "sheet": "NAME",
    "first_row": "NUMBER",
    "columns": "A=last_name,B=first_name",
    "leave_out": "STATUS,STATUS",
}


def example_of(choice: str) -> str:
    return f"{choice}={EXAMPLES[choice]}"


@dataclass(frozen=True, slots=True)
class Choices:
    """None leaves it to the reader. Each one depends on those before it."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    first_row: int | None = None  # Of the players, counted from 1.
    columns: Mapping[str, Role] | None = None  # By letter. Of the others, only a status is read.
    commas: str | None = None
    leave_out: tuple[str, ...] | None = None  # The statuses of those who are not coming.
    contacts: str | None = None
    repeats: str | None = None

    def typed(self, choice: str) -> str:
        """One's value, as a command or a request gives it."""
        if choice == "columns":
            roles = (self.columns or {}).items()
            return ",".join(f"{letter}={role}" for letter, role in roles if role is not Role.IGNORED)
        value = getattr(self, choice) or ""
        return ",".join(value) if isinstance(value, tuple) else str(value)


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As an editor or a spreadsheet counts.
    cells: tuple[str, ...]

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


Named = tuple[Row, str]  # A row, and the name of a player in it.


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    example: str
    role: Role
    detail: Param | None = None

    @property
    def letter(self) -> str:
        high, low = divmod(self.index, 26)
        return (chr(ord("A") + high - 1) if high else "") + chr(ord("A") + low)

    def __str__(self) -> str:
        return f"{self.letter} ({self.heading or self.example})"


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    row: int = 0
    label: str = ""
    commander: str = ""
    decklist: str | None = None
    awarded_byes: int = 0
    tags: tuple[str, ...] = ()
    details: Values = field(default_factory=dict)
    # The person's, and no part of an event.
    email: str = ""
    phone: str = ""
    publisher_id: str = ""
    members: tuple[str, ...] = ()  # Where the entry is a team, in order of seat.
    division: str = ""
    archetype: str = ""


@dataclass(frozen=True, slots=True)
class Status:
    """One value of the status columns."""

    text: str
    count: int  # Of the rows that have it.
    left_out: bool


@dataclass(frozen=True, slots=True)
class Question:
    choice: str  # The field of `Choices` that answers it.
    message: Message
    letters: tuple[str, ...] = ()  # The columns that it is about, where that is not all of them.


@dataclass
class PlayerList:
    """While a question is open, `entries` and `choices` are the likeliest reading, fit only for a preview."""

    entries: list[Entry] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)  # As read. None where one does not apply.
    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)  # Nobody can be added until these are gone.
    notes: list[Message] = field(default_factory=list)  # What was left out or assumed.
    statuses: list[Status] = field(default_factory=list)
    divisions: Sequence[str] = ()  # Those of the event that the list is for.

    def ask(self, choice: str, template: str, /, **params: object) -> None:
        self.questions.append(Question(choice, Message(template, params)))

    def ask_about(self, columns: Sequence[Column], template: str, /, **params: object) -> None:
        letters = tuple(column.letter for column in columns)
        self.questions.append(Question("columns", Message(template, params), letters))

    def note(self, template: str, /, **params: object) -> None:
        self.notes.append(Message(template, params))

    def object_to(self, template: str, /, **params: object) -> None:
        self.problems.append(Message(template, params))

    @property
    def is_plain(self) -> bool:
        """Nothing but names, with nothing to ask or tell."""
        return len(self.columns) <= 1 and not (self.questions or self.problems or self.notes)

    def give_division(self, division: str) -> None:
        """Put those whom the list gives no division in this one."""
        if division:
            self.entries = [replace(entry, division=entry.division or division) for entry in self.entries]

    def settled(self) -> list[Entry]:
        """The entries, or else a refusal with the first open question or problem."""
        if self.questions:
            question = self.questions[0]
            raise RuleError(
                "ambiguous_list",
                gettext_noop("%(question)s Answer with the choice %(choice)s."),
                question=question.message,
                choice=self._example_answer(question.choice),
            )
        if self.problems:
            raise RuleError("invalid_list", self.problems[0].template, **self.problems[0].params)
        return self.entries

    def _example_answer(self, choice: str) -> str:
        """The likeliest, where it is long to type and leaving a part out would lose something."""
        if choice in ("columns", "leave_out") and (likeliest := self.choices.typed(choice)):
            return f"{choice}={likeliest}"
        return example_of(choice)
