"""Which round each match belongs to, by its `Round` tag."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from interchange.document import quoted
from interchange.imported import Warnings
from interchange.mtgr import own_tags
from interchange.mtgr.matches import RecordedMatch, too_many_rounds
from interchange.mtgr.syntax import refusal
from rulebook.config import SWISS
from rulebook.cuts import CUT_SIZES
from rulebook.limits import MAX_ROUNDS, MAX_TABLE_NUMBER
from rulebook.messages import RuleError, gettext_noop

_NUMBERED = re.compile(r"(?:round|r)? ?([0-9]{1,6}(?:\.[0-9]{1,6}){0,4})")
_PLAYOFF_NAMES = {
    16: re.compile("top ?16"),
    8: re.compile("top ?8|qf|quarter[- ]?finals?"),
    4: re.compile("top ?4|sf|semi[- ]?finals?"),
    2: re.compile("top ?2|f|finals?"),
}
_AFTER_EVERY_NUMBER = 10**6


@dataclass(frozen=True, slots=True)
class RecordedRound:
    stage: int
    tables: dict[int, RecordedMatch]


@dataclass(frozen=True, slots=True)
class _Placed:
    match: RecordedMatch
    parts: tuple[int, ...]
    stage: int


def round_parts(tag: str) -> tuple[int, ...]:
    """`3.1` gives 3 and 1. Nothing, for a tag that is not a number."""
    numbered = _NUMBERED.fullmatch(tag.lower())
    return tuple(map(int, numbered[1].split("."))) if numbered else ()


def sort_into_rounds(matches: Sequence[RecordedMatch], warnings: Warnings) -> list[RecordedRound]:
    placed = sorted(map(_placed, matches), key=lambda each: each.parts[0])
    groups = list(_split(placed, depth=0))
    if len(groups) > MAX_ROUNDS:
        raise too_many_rounds(groups[MAX_ROUNDS][0].match.line)
    numbers = [group[0].parts[0] for group in groups if group[0].parts[0] < _AFTER_EVERY_NUMBER]
    if numbers != list(range(1, len(numbers) + 1)):
        warnings.add(gettext_noop("The rounds do not count up from 1, so they were renumbered in order."))
    rounds = [RecordedRound(max(each.stage for each in group), _tables(group)) for group in groups]
    if all(
        earlier.stage == SWISS or SWISS < later.stage < earlier.stage for earlier, later in pairwise(rounds)
    ):
        return rounds
    warnings.add(
        gettext_noop("The playoff is no single elimination, so its rounds were read as Swiss rounds.")
    )
    return [replace(round_, stage=SWISS) for round_ in rounds]


def _placed(match: RecordedMatch) -> _Placed:
    if parts := round_parts(match.round):
        stages = {str(stage): stage for stage in CUT_SIZES}
        return _Placed(match, parts, stages.get(match.known(own_tags.STAGE), SWISS))
    for stage, names in _PLAYOFF_NAMES.items():
        if names.fullmatch(match.round.lower()):
            return _Placed(match, (_AFTER_EVERY_NUMBER + max(_PLAYOFF_NAMES) - stage,), stage)
    raise refusal(
        match.line,
        gettext_noop(
            "to be part of an event, this match needs a number in its Round tag, which is %(value)s. "
            "To report one match, upload it at its table instead."
        ),
        "no_round",
        value=quoted(match.recordings[0].tags.get("Round", "")),
    )


def _split(placed: Sequence[_Placed], depth: int) -> Iterator[Sequence[_Placed]]:
    """3.1 and 3.2 are two tables of one round, unless someone plays in both: then they are two rounds."""
    by_part = defaultdict(list)
    for each in placed:
        by_part[each.parts[depth : depth + 1]].append(each)
    for part, group in sorted(by_part.items()):
        twice = _seated_twice(group)
        if twice is None:
            yield group
        elif part:
            yield from _split(group, depth + 1)
        else:
            raise twice


def _seated_twice(group: Sequence[_Placed]) -> RuleError | None:
    seated: dict[str, RecordedMatch] = {}
    for match in (each.match for each in group):
        for name in match.players:
            if seated.setdefault(name, match) is not match:
                return refusal(
                    match.line,
                    gettext_noop(
                        "“%(name)s” already has a match in round %(round)s, at line %(other)s. "
                        "A file imports as one event, with one match a round for each player."
                    ),
                    name=name,
                    round=match.round,
                    other=seated[name].line,
                )
    return None


def _tables(group: Sequence[_Placed]) -> dict[int, RecordedMatch]:
    """By our own tag, or by the last part of the round, or else in the order of the file."""
    matches = [each.match for each in group]
    tagged = [(*round_parts(match.known(own_tags.TABLE)), 0)[0] for match in matches]
    last_parts = [each.parts[-1] if len(each.parts) > 1 else 0 for each in group]
    for numbers in (tagged, last_parts):
        if len({number for number in numbers if 0 < number <= MAX_TABLE_NUMBER}) == len(matches):
            return dict(zip(numbers, matches, strict=True))
    return dict(enumerate(matches, 1))
