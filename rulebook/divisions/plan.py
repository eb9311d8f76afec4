"""What divisions come to, given who has entered: who pairs with whom, for how long, and the cuts."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from rulebook.config import APART, SMALL_ONES_JOIN, Config, Division
from rulebook.messages import RuleError, gettext_noop
from rulebook.phases import has_more_than_swiss
from rulebook.rulesets import RULESETS
from rulebook.schedule import check_length
from rulebook.snapshot import Player, Tournament

SMALLEST_APART = 6
SMALLEST_FIELD = 4  # What Pokémon asks of a whole event.

Counts = Mapping[str, int]  # Players by `Player.division`.


@dataclass(frozen=True, slots=True)
class PairedField:
    """Divisions that are paired together."""

    divisions: tuple[str, ...]  # Only those that have players.
    rounds: int
    players: int  # Who are still in.


@dataclass(frozen=True)
class DivisionPlan:
    """Empty, and false, for a plain event: one in which fewer than two divisions have players."""

    config: Config
    fields: tuple[PairedField, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.fields)

    @property
    def divisions(self) -> tuple[str, ...]:
        """Those that have players, youngest first."""
        return tuple(name for field in self.fields for name in field.divisions)

    @property
    def pairs_apart(self) -> bool:
        return len(self.fields) > 1

    def field_of(self, division: str) -> PairedField | None:
        name = self.config.division_of(division)
        return next((field for field in self.fields if name in field.divisions), None)

    def rounds_of(self, division: str) -> int:
        field = self.field_of(division)
        return field.rounds if field else self.config.n_rounds

    def cut_of(self, division: str) -> int:
        """The size that is planned. A division with fewer players plays the stages that they fill."""
        name = self.config.division_of(division)
        own = next((each.top_cut for each in self.config.divisions if each.name == name), None)
        ruleset = RULESETS.get(self.config.ruleset)
        is_playable = not own or ruleset is None or own in ruleset.playoffs  # The game may have been changed.
        return own if self and own is not None and is_playable else self.config.top_cut

    def check_round(self, number: int) -> None:
        """Refuse a Swiss round in which no field could fill a table."""
        # A file can hold a round past the plan, and that is the longest field's.
        playing = [field for field in self.fields if field.rounds >= min(number, self.overall.n_rounds)]
        if self.pairs_apart and all(field.players < min(self.config.pod_sizes) for field in playing):
            raise RuleError(
                "no_table_to_pair",
                gettext_noop(
                    "No division that plays this round (%(divisions)s) has enough players for a table. "
                    "Pair the divisions together, or give the event fewer Swiss rounds."
                ),
                divisions=", ".join(name for field in playing for name in field.divisions),
            )

    @property
    def overall(self) -> Config:
        """The settings with the longest field's rounds and the largest cut, for what asks about the room."""
        if not self:
            return self.config
        rounds = max(field.rounds for field in self.fields)
        return replace(self.config, n_rounds=rounds, top_cut=max(map(self.cut_of, self.divisions)))


def plan_for(
    config: Config,
    entered: Counts,
    present: Counts | None = None,
    *,
    started: bool = False,
    starters: Counts | None = None,
) -> DivisionPlan:
    """From head counts: of all who have `entered`, and of those `present` if some have left.

    `started` says that round 1 is published, so that the fields stay as `with_fields_fixed` left them.
    Where it left no note they go by the `starters`, whom that round paired.
    """
    present = entered if present is None else present
    return _plan(config, entered, present, _fields(config, starters or present, started))


def plan_of(event: Tournament) -> DivisionPlan:
    config = event.config
    entered = head_counts(event.players) if config.divisions and not event.division else {}
    if len(entered) < 2:
        return DivisionPlan(config)
    fields = _fields(config, _starters(event), bool(event.rounds))
    return _plan(config, entered, head_counts(event.active_players), fields)


def head_counts(players: Iterable[Player]) -> Counts:
    return Counter(player.division for player in players)


def with_fields_fixed(event: Tournament, *, afresh: bool = False) -> Config:
    """The settings with a note of who pairs with whom, so that no drop or late entry regroups the room.

    Store them after the divisions are changed, and `afresh` as round 1 is published: that drops a note left
    by a round that was taken back, or by the event that the settings came from. Before round 1 none counts.
    """
    config = event.config
    if afresh:
        event = replace(event, rounds=())
    if config.division_pairing != SMALL_ONES_JOIN:
        return config
    fields = _fields(config, _starters(event), bool(event.rounds))
    noted = (replace(each, field=number) for number, field in enumerate(fields, 1) for each in field)
    return replace(config, divisions=tuple(noted))


def check_divisions(config: Config, entered: Counts) -> None:
    """Refuse what Podium cannot play with these players. With players in one division, that is nothing."""
    if len(_by_division(config, entered)) > 1 and has_more_than_swiss(config):
        raise RuleError(
            "divisions_need_swiss",
            gettext_noop(
                "Divisions work with Swiss rounds and a cut, and not with drafts, round robins, open play "
                "or points that start again. To play as one event, remove the divisions under "
                "“Divisions” first. Otherwise run an event for each."
            ),
        )
    plan = plan_for(config, entered)
    for name in plan.divisions:
        check_length(replace(plan.overall, top_cut=plan.cut_of(name)))


def _starters(event: Tournament) -> Counts:
    if not event.rounds or event.open_round is event.rounds[0]:
        return head_counts(event.active_players)
    paired = {*event.rounds[0].pod_of, *event.rounds[0].byes}
    return head_counts(player for player in event.players if player.uid in paired)


def _by_division(config: Config, counts: Counts) -> Counter[str]:
    found = Counter[str]()
    for stored, count in counts.items():
        found[config.division_of(stored)] += count
    return +found


def _plan(
    config: Config, entered: Counts, present: Counts, fields: Iterable[Collection[Division]]
) -> DivisionPlan:
    entered, present = _by_division(config, entered), _by_division(config, present)
    if len(entered) < 2 or has_more_than_swiss(config):
        return DivisionPlan(config)
    filled = [own for field in fields if (own := [each for each in field if each.name in entered])]

    def paired(field: Collection[Division]) -> PairedField:
        wanted = max(each.n_rounds or config.n_rounds for each in field)
        rounds = min(wanted, config.n_rounds) if len(filled) > 1 else config.n_rounds
        names = tuple(each.name for each in field)
        return PairedField(names, rounds, sum(present[name] for name in names))

    return DivisionPlan(config, tuple(map(paired, filled)))


def _fields(config: Config, present: Counts, started: bool) -> list[list[Division]]:
    """Every division, with or without players, so that a late entry has a field."""
    if config.division_pairing == APART:
        return [[each] for each in config.divisions]
    if config.division_pairing != SMALL_ONES_JOIN:
        return [list(config.divisions)]
    if started and all(each.field for each in config.divisions):
        return [list(field) for _, field in groupby(config.divisions, lambda each: each.field)]
    return _small_ones_joined(config, _by_division(config, present))


def _small_ones_joined(config: Config, present: Counts) -> list[list[Division]]:
    """Pokémon's rule: a small division joins the next older one, and a small last one the next younger."""
    fields: list[list[Division]] = []

    def size(field: Iterable[Division]) -> int:
        return sum(present[each.name] for each in field)

    for division in config.divisions:
        is_small_and_last = division is config.divisions[-1] and size([division]) < SMALLEST_APART
        if fields and (size(fields[-1]) < SMALLEST_APART or is_small_and_last):
            fields[-1].append(division)
        else:
            fields.append([division])
    if len(fields) > 1 and size(fields[-1]) < SMALLEST_FIELD:
        fields[-2:] = [fields[-2] + fields[-1]]
    return fields
