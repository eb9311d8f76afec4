"""A match's games as reports and requests hold them, and whether two accounts of them agree."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulebook import snapshot
from rulebook.seat_matches import by_seat
from tournaments.models import Report

Games = Sequence[snapshot.Game]


def games_as_json(games: Games) -> list[dict[str, Any]]:
    return [
        {"winners": list(g.winners), "first_side": g.first_side, "timed": g.timed}
        | ({"team_seat": g.team_seat, "score": list(g.score)} if g.team_seat else {})
        | ({"scores": dict(g.scores)} if g.scores else {})
        | ({"places": dict(g.places)} if g.places else {})
        for g in games
    ]


def games_from_json(games: Iterable[Mapping[str, Any]]) -> Games:
    return [
        snapshot.Game(
            tuple(g["winners"]),
            first_side=g.get("first_side"),
            timed=g.get("timed", False),
            team_seat=g.get("team_seat", 0),
            score=tuple(g.get("score", ())),
            scores=dict(g.get("scores", {})),
            places=dict(g.get("places", {})),
        )
        for g in games
    ]


def games_of(report: Report) -> Games:
    return games_from_json(report.games)


def same_games(first: Games, second: Games) -> bool:
    """Return whether the games are the same, in any order of games or drawers.

    `second` may omit sides, and the seats of a team match.
    """
    has_sides, has_seats = any(game.first_side for game in second), by_seat(second)

    def normalized(games: Games) -> list[tuple[Any, ...]]:
        return sorted(
            (
                sorted(g.winners),
                g.timed,
                (has_sides and g.first_side) or "",
                (g.team_seat, *g.score) if has_seats else (),
                sorted(g.scores.items()),
                sorted(g.places.items()),
            )
            for g in games
        )

    return normalized(first) == normalized(second)


def disagree(one: Games, other: Games) -> bool:
    """Return whether two lists of games contradict each other. Either may omit sides."""
    return not (same_games(one, other) or same_games(other, one))
