"""The seats' matches of a team match, as the `podium` key holds them."""

from collections.abc import Sequence
from dataclasses import replace

from interchange.document import Node
from interchange.log.values import MAX_SEATS, read_uid
from rulebook.limits import MAX_GAMES_IN_MATCH
from rulebook.params import Values
from rulebook.rulesets.base import Ruleset
from rulebook.seat_matches import as_team_game, games_at_seat
from rulebook.snapshot import Game

_SCORE = ("won", "lost", "drawn")


def write_seat_matches(games: Sequence[Game]) -> list[Values]:
    return [
        {"seat": game.team_seat, "winners": game.winners, **dict(zip(_SCORE, game.score, strict=True))}
        for game in games
    ]


def read_seat_matches(node: Node) -> tuple[Game, ...]:
    return tuple(
        Game(
            tuple(map(read_uid, entry.take("winners").entries(MAX_SEATS))),
            team_seat=entry.take("seat").integer(1, MAX_SEATS),
            score=tuple(entry.take(name).integer(0, MAX_GAMES_IN_MATCH) for name in _SCORE),
        )
        for entry in node.entries(MAX_SEATS)
    )


def with_seat_matches(
    ruleset: Ruleset | None, players: Sequence[str], stated: tuple[Game, ...], noted: Sequence[Game]
) -> tuple[Game, ...]:
    """The pod's games by seat, unless another program has changed the table and left our key as it was."""
    if not (noted and ruleset and ruleset.seat_ruleset and _fit(ruleset, players, noted)):
        return stated
    if not ruleset.result(players, noted):
        return stated or tuple(noted)
    if [set(game.winners) for game in stated] != [set(game.winners) for game in noted]:
        return stated
    return tuple(replace(game, extra=plain.extra) for game, plain in zip(noted, stated, strict=True))


def _fit(ruleset: Ruleset, players: Sequence[str], games: Sequence[Game]) -> bool:
    seats = [game.team_seat for game in games]
    if len(players) != 2 or seats != [seat for seat in ruleset.seats if seat in seats]:
        return False
    rebuilt = (as_team_game(seat, players, games_at_seat(seat, players, games)) for seat in seats)
    return all(
        any(game.score) and (sorted(game.winners), game.score) == (sorted(again.winners), again.score)
        for game, again in zip(games, rebuilt, strict=True)
    )
