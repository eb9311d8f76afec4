"""The columns and formats of a standings export, by the numbers that the log gives them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rulebook.messages import gettext_noop
from rulebook.snapshot import Outcome, Player, Round
from scoring import Column, PlayerStats, Row

MARKS = {Outcome.WIN: "W", Outcome.LOSS: "L", Outcome.DRAW: "D", Outcome.BYE: "B", Outcome.PENDING: "_"}


@dataclass(frozen=True, slots=True)
class Line:
    """All that a player's line of the table draws on."""

    name: str
    row: Row
    stats: PlayerStats
    rounds: Sequence[Round]
    members: str = ""  # Of a team.


@dataclass(frozen=True, slots=True)
class Style:
    text: Callable[[Any], str]
    number_format: str | None = None  # For a spreadsheet. None keeps the value as text.


_TEXT = Style(str)
_COUNT = Style(str, "0")
_POINTS = Style(lambda points: f"{Decimal(f'{points:.6g}'):f}", "General")
_PERCENT = Style(lambda rate: f"{float(rate):.2%}", "0.00%")
_FRACTION = Style(lambda rate: f"{float(rate):.4f}", "0.0000")
_COUNT_WITH_DECIMALS = "matches_won"  # Programs already read this one as 2.0000.


@dataclass(frozen=True, slots=True)
class Field:
    header: str  # Programs read it, so it is never translated.
    label: str
    value: Callable[[Line], Any]
    style: Style = _COUNT
    earned: bool = True  # Exported as 0 before round 1.

    def of(self, line: Line) -> Any:
        return 0 if self.earned and not line.rounds else self.value(line)


def _record(line: Line) -> str:
    """For a seated player the pod decides, even against a game loss."""
    uid = line.row.uid
    played = (round_ for round_ in line.rounds if uid in round_.outcomes)
    return "".join(MARKS[r.pod_of[uid].outcome(uid) if uid in r.pod_of else r.outcomes[uid]] for r in played)


def _seat_history(line: Line) -> str:
    uid = line.row.uid
    if line.rounds and not line.stats.games:
        return "N/A"
    pods = (round_.pod_of.get(uid) for round_ in line.rounds)
    return " ".join(f"{pod.players.index(uid) + 1}/{len(pod.players)}" if pod else "N/A" for pod in pods)


FIELDS: Mapping[int, Field] = {
    0: Field("#", gettext_noop("Rank"), lambda line: line.row.rank, earned=False),
    1: Field(
        "ID", gettext_noop("UID"), lambda line: line.row.uid.replace("-", "").lower(), _TEXT, earned=False
    ),
    2: Field("name", gettext_noop("Name"), lambda line: line.name, _TEXT, earned=False),
    3: Field("record", gettext_noop("Record"), _record, _TEXT, earned=False),
    4: Field("pts", gettext_noop("Points"), lambda line: line.row.points, _POINTS),
    5: Field("# wins", gettext_noop("Wins"), lambda line: line.stats.pods_won),
    6: Field("# opp. beat", gettext_noop("Players beaten"), lambda line: line.stats.beaten),
    7: Field(
        "opp. win %",
        gettext_noop("Opponent point rate"),
        lambda line: line.stats.opponent_point_rate,
        _PERCENT,
    ),
    8: Field("uniq. opp.", gettext_noop("Distinct opponents"), lambda line: line.stats.opponents),
    9: Field("win %", gettext_noop("Point rate"), lambda line: line.stats.point_rate, _PERCENT),
    10: Field("# games", gettext_noop("Games played"), lambda line: line.stats.games),
    11: Field("seat record", gettext_noop("Seat in each round"), _seat_history, _TEXT, earned=False),
    12: Field("avg. seat", gettext_noop("Average seat"), lambda line: line.stats.average_seat, _PERCENT),
}

# Appended where a phase started afresh, so that the points fall along the rows only within each part.
OUT_AFTER = Field(
    "out after round",
    gettext_noop("Out after round"),
    lambda line: line.row.out_after,
    Style(lambda number: str(number or ""), "0"),
)

# Appended where several divisions have players, so that the ranks start again with each.
DIVISION = Field("division", gettext_noop("Division"), lambda line: line.row.division, _TEXT, earned=False)

# The log has no number for it. A team event's usual columns end with it.
MEMBERS = Field("members", gettext_noop("Team members"), lambda line: line.members, _TEXT, earned=False)

STANDINGS_FIELDS: Mapping[int, str] = {number: field.label for number, field in FIELDS.items()}
STANDINGS_FORMATS: Mapping[int, str] = {0: "plain", 2: "csv", 3: "json"}


def member_names(team: Player) -> str:
    return " / ".join(member.name for member in team.members)


def tiebreaker_field(column: Column) -> Field:
    """It is 0 for a player who went out in a phase with other tiebreakers."""
    style = _COUNT if column.decimals == 0 and column.key != _COUNT_WITH_DECIMALS else _FRACTION
    return Field(column.label, column.title, lambda line: line.row.tiebreakers.get(column.key, 0), style)
