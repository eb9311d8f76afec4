"""A match's games as reports and requests hold them, and whether two accounts of them agree."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulebook import snapshot
from tournaments.models import Report

Games = Sequence[snapshot.Game]


def games_as_json(games: Games) -> list[dict[str, Any]]:
    return [{"winners": list(g.winners), "first_side": g.first_side, "timed": g.timed} for g in games]


def games_from_json(games: Iterable[Mapping[str, Any]]) -> Games:
    return [
        snapshot.Game(tuple(g["winners"]), first_side=g.get("first_side"), timed=g.get("timed", False))
        for g in games
    ]


def games_of(report: Report) -> Games:
    return games_from_json(report.games)


def same_games(first: Games, second: Games) -> bool:
    """Return whether the games are the same, in any order of games or drawers. `second` may omit sides."""
    has_sides = any(game.first_side for game in second)

    def normalized(games: Games) -> list[tuple[list[str], bool, str]]:
        return sorted((sorted(g.winners), g.timed, (has_sides and g.first_side) or "") for g in games)

    return normalized(first) == normalized(second)


def disagree(one: Games, other: Games) -> bool:
    """Return whether two lists of games contradict each other. Either may omit sides."""
    return not (same_games(one, other) or same_games(other, one))
