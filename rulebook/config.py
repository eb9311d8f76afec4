"""An event's settings. Field names are the log format's."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from rulebook.options import OPTIONS
from rulebook.params import Values

SWISS = 0  # The stage of every round outside the playoff, whatever its format, as the log has it.
SWISS_FORMAT = "swiss"
OPEN_PLAY_LOGIC = "PairingOpenPlay"  # Of a round that only stores pods, each of which started by itself.
TOGETHER, APART, SMALL_ONES_JOIN = "together", "apart", "small_ones_join"  # How divisions are paired.

_POINT_DECIMALS = 9  # As the standings compare wagers.


@dataclass(frozen=True, slots=True)
class StandingsExport:
    fields: tuple[int, ...] = (0, 2, 4, 3)
    format: int = 0
    dir: str = "./logs/standings.txt"  # Data for other programs; it never chooses a path here.
    extra: Values = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class RoundSettings:
    """What one Swiss round or playoff stage does differently. Empty means the event's defaults."""

    logic: str | None = None
    params: Values = field(default_factory=dict)
    ruleset_params: Values = field(default_factory=dict)
    minutes: int | None = None
    extra: Values = field(default_factory=dict)


class Scored(Protocol):
    @property
    def points(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Advancement:
    """Who goes on: those with at least `points`, and the `top` so many. Either may be left out."""

    points: float | None = None
    top: int | None = None
    keep_ties: bool = False  # Also those level on points with the last of the `top`.

    def count_above(self, rows: Sequence[Scored]) -> int:
        """How many go on, given everyone's row in the order of the standings."""
        points = [round(row.points, _POINT_DECIMALS) for row in rows]
        leaders = points[: self.top or 0]
        floors = [] if self.points is None else [self.points]
        floors += leaders[-1:] if self.keep_ties else []
        return max([len(leaders), *(sum(own >= floor for own in points) for floor in floors)])


@dataclass(frozen=True, slots=True)
class PhaseSettings:
    """One phase before the playoff, as it is stored. `rulebook.phases` reads and changes these."""

    format: str = SWISS_FORMAT
    rounds: int = 0  # The last phase has whatever the others leave of `Config.n_rounds`.
    params: Values = field(default_factory=dict)  # The format's own.
    advancement: Advancement | None = None  # Who goes on to the next phase. None for everyone.
    carries_points: bool = True  # From the phase before.
    has_advanced: bool = False  # Its rule has been applied. Whom staff bring back afterwards stays in.
    unplanned: bool = False  # Its rule was decided on the day, and goes if that cut is taken back.

    @classmethod
    def from_json(cls, data: Values) -> "PhaseSettings":
        advancement = data["advancement"] and Advancement(**data["advancement"])
        return cls(**{**data, "advancement": advancement})


@dataclass(frozen=True, slots=True)
class Division:
    """One age division, as it is stored. `rulebook.divisions` reads and changes these."""

    name: str
    top_cut: int | None = None  # None follows the event's.
    n_rounds: int | None = None  # Likewise. It counts where the division pairs apart, and can only be fewer.
    field: int = 0  # Where small ones join: those that round 1 paired together share a number, from 1.


@dataclass(frozen=True, slots=True)
class Config:
    ruleset: str
    pod_sizes: tuple[int, ...]
    scoring_logic: str
    scoring_params: Values = field(default_factory=dict)
    n_rounds: int = 5
    top_cut: int = 0
    allow_bye: bool = True
    max_byes: int = 2
    game_params: Values = field(default_factory=dict)  # The ruleset's, such as `global_wr_seats`.
    # What each round's `params` and `ruleset_params` fall back on, so that a new round needs no entry.
    pairing_defaults: Values = field(default_factory=dict)
    match_defaults: Values = field(default_factory=dict)
    pairing_rounds: tuple[RoundSettings, ...] = ()
    playoff_rounds: Mapping[int, RoundSettings] = field(default_factory=dict)
    auto_export: bool = False
    standings_export: StandingsExport = StandingsExport()
    options: Values = field(default_factory=dict)  # Declared in `rulebook.options`.
    extra: Values = field(default_factory=dict)
    phase_settings: tuple[PhaseSettings, ...] = ()  # Empty for one phase of Swiss.
    divisions: tuple[Division, ...] = ()  # Youngest first. A player with none counts in the last.
    division_pairing: str = TOGETHER

    def option(self, name: str) -> Any:
        return self.options.get(name, OPTIONS[name].default)

    def division_of(self, stored: str) -> str:
        """The division that a player counts in, given `Player.division`. Blank if the event has none."""
        names = [division.name for division in self.divisions] or [""]
        return stored if stored in names else names[-1]

    def round_settings(self, number: int, stage: int = SWISS) -> RoundSettings:
        if stage != SWISS:
            return self.playoff_rounds.get(stage, RoundSettings())
        return self.pairing_rounds[number - 1] if number <= len(self.pairing_rounds) else RoundSettings()

    def pairing_params(self, number: int) -> Values:
        return {**self.pairing_defaults, **self.round_settings(number).params}

    @property
    def cut_defaults(self) -> Values:
        """Where every match of the cut, whatever its size, differs from `match_defaults`."""
        needed = self.option("cut_games_to_win")
        return {"games_to_win": needed} if needed else {}

    def match_defaults_at(self, stage: int) -> Values:
        return self.match_defaults if stage == SWISS else {**self.match_defaults, **self.cut_defaults}

    def match_params(self, number: int, stage: int = SWISS) -> Values:
        return {**self.match_defaults_at(stage), **self.round_settings(number, stage).ruleset_params}

    def default_minutes_at(self, stage: int) -> int:
        in_cut = None if stage == SWISS else self.option("cut_minutes")
        return int(self.option("round_minutes") if in_cut is None else in_cut)

    def round_minutes(self, number: int, stage: int = SWISS) -> int:
        minutes = self.round_settings(number, stage).minutes
        return self.default_minutes_at(stage) if minutes is None else minutes

    def to_json(self) -> dict[str, Any]:
        """The form that the database stores; the log's is written by `interchange`."""
        data = asdict(self)
        data["playoff_rounds"] = {str(stage): entry for stage, entry in data["playoff_rounds"].items()}
        if not self.phase_settings:
            del data["phase_settings"]  # So that a version without phases can take the event over.
        if not self.divisions:
            del data["divisions"], data["division_pairing"]
        return data

    @classmethod
    def from_json(cls, data: Values) -> "Config":
        export = data["standings_export"]
        rebuilt = {
            "pod_sizes": tuple(data["pod_sizes"]),
            "pairing_rounds": tuple(RoundSettings(**entry) for entry in data["pairing_rounds"]),
            "playoff_rounds": {
                int(stage): RoundSettings(**entry) for stage, entry in data["playoff_rounds"].items()
            },
            "phase_settings": tuple(map(PhaseSettings.from_json, data.get("phase_settings", ()))),
            "divisions": tuple(Division(**entry) for entry in data.get("divisions", ())),
            "standings_export": StandingsExport(**{**export, "fields": tuple(export["fields"])}),
        }
        return cls(**{**data, **rebuilt})
