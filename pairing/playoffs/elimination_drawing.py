"""A cut on a fixed bracket as data to draw: one tree, or three in double elimination, and third place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from pairing.history import by_side, sides_at, states_sides
from pairing.playoffs.elimination import EliminationCourse
from pairing.playoffs.picture import BracketEntry, BracketSlot, BracketStage
from rulebook.brackets import Bracket, Fixture, Origin, Source
from rulebook.messages import Message, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.schedule import bracket_for

_PARTS = _WINNERS, _LOSERS, _FINALS = (
    gettext_noop("Winners' bracket"),
    gettext_noop("Losers' bracket"),
    gettext_noop("Finals"),
)
_THIRD_PLACE = gettext_noop("Third place")


class _Words(NamedTuple):
    name: str
    winner: str
    loser: str


_OF_GAMES = _Words(
    gettext_noop("Game %(number)s"),
    gettext_noop("Winner of game %(number)s"),
    gettext_noop("Loser of game %(number)s"),
)
_OF_MATCHES = _Words(
    gettext_noop("Match %(number)s"),
    gettext_noop("Winner of match %(number)s"),
    gettext_noop("Loser of match %(number)s"),
)


def _words(course: EliminationCourse) -> _Words:
    """Where the rules let a match have several games, “game 2” would be taken for one of those."""
    return _OF_MATCHES if ruleset_for(course.tournament.config).match_params else _OF_GAMES


def draw(course: EliminationCourse) -> Iterator[BracketStage]:
    cut, config = course.cut, course.tournament.config
    bracket = cut.bracket
    if not course.tournament.playoff_rounds and len(cut.seeds) < 2:
        bracket = bracket_for(config, config.top_cut) or bracket
    fixtures = list(bracket.fixtures)
    if bracket.second_final and len(cut.survivors) <= 1 and fixtures[-2].number in cut.played:
        fixtures = [fixture for fixture in fixtures if fixture.number in cut.played]
    for part in _PARTS if bracket.is_double else ("",):
        own = (fixture for fixture in fixtures if _part(bracket, fixture) == part)
        columns = [list(column) for _, column in groupby(own, attrgetter("depth"))]
        if part == _LOSERS and columns and not any(bracket.vacant.isdisjoint(f.sources) for f in columns[0]):
            del columns[0]  # It holds nothing but byes.
        for column, following in pairwise([*columns, []]):
            depth, played = column[0].depth, cut.played.get(column[0].number)
            yield BracketStage(
                bracket.stages[depth],
                tuple(
                    replace(_slot(course, bracket, game), feeds=_feeds(game, following)) for game in column
                ),
                number=played.number if played else None,
                depth=depth,
                part=part,
                is_decisive=column[0] == fixtures[-1],
            )
    if bracket.third_place:
        yield _for_third(course, bracket, bracket.third_place)


def _for_third(course: EliminationCourse, bracket: Bracket, fixture: Fixture) -> BracketStage:
    played = course.cut.played.get(fixture.number)
    number = played.number if played and played.pod else None
    slot = _slot(course, bracket, fixture)
    if played and not played.pod:
        slot = replace(slot, is_bye=played.winner is not None)
    return BracketStage(
        bracket.stages[-1], (slot,), number, fixture.depth, part=_THIRD_PLACE, is_for_third=True
    )


def _part(bracket: Bracket, fixture: Fixture) -> str:
    if not bracket.is_double:
        return ""
    if fixture in bracket.fixtures[-2:]:
        return _FINALS
    return _LOSERS if fixture.number in bracket.losers_side else _WINNERS


def _feeds(fixture: Fixture, following: list[Fixture]) -> int | None:
    winner = Source(Origin.WINNER, fixture.number)
    return next((index for index, later in enumerate(following) if winner in later.sources), None)


def _slot(course: EliminationCourse, bracket: Bracket, fixture: Fixture) -> BracketSlot:
    name = Message(_words(course).name, {"number": fixture.number})
    return replace(_seated(course, bracket, fixture), game=fixture.number, name=name)


def _seated(course: EliminationCourse, bracket: Bracket, fixture: Fixture) -> BracketSlot:
    if bracket.vacant.issuperset(fixture.sources):
        return BracketSlot((), is_vacant=True)
    played = course.cut.played.get(fixture.number)
    if played is None:
        entries = tuple(filter(None, (_awaited(course, bracket, source) for source in fixture.sources)))
        if_needed = fixture == bracket.second_final and fixture not in course.cut.due
        return BracketSlot(entries, is_bye=len(entries) == 1, if_needed=if_needed)
    pod = played.pod
    sides = sides_at(course.tournament.config, bracket.size) if pod else ()
    # In the first round the better seed chooses, and only the report tells what they chose.
    is_known = pod and (fixture.depth or states_sides(pod))
    known = dict(zip(by_side(pod), sides, strict=False)) if pod and is_known else {}
    # Of two who forfeit on the winners' side, the better seed moves on without having won.
    winner = None if played.winner in course.tournament.rounds[played.number - 1].forfeits else played.winner
    entries = tuple(
        BracketEntry(uid, course.seeds.index(uid) + 1, uid == winner, known.get(uid, ""))
        for uid in played.players
    )
    return BracketSlot(entries, pod.table if pod else None, bool(entries) and not pod)


def _awaited(course: EliminationCourse, bracket: Bracket, source: Source) -> BracketEntry | None:
    """None for a place that nobody will take."""
    cut = course.cut
    if source in bracket.vacant:
        return None
    if source not in cut.places:
        source = bracket.past_byes(source)
    if source.origin is Origin.SEED and not course.tournament.playoff_rounds:
        field = len(cut.seeds) if len(cut.seeds) > 1 else bracket.size
        return BracketEntry(seed=source.number) if source.number <= field else None
    if source not in cut.places:
        words = _words(course)
        template = words.winner if source.origin is Origin.WINNER else words.loser
        return BracketEntry(origin=Message(template, {"number": source.number}))
    uid = cut.places[source]
    return BracketEntry(uid, course.seeds.index(uid) + 1) if uid in course.active else None
