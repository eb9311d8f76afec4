"""Where teams play seat against seat, each seat's match is one game of the team match."""

from collections.abc import Sequence

from rulebook.snapshot import Game


def as_team_game(seat: int, players: Sequence[str], games: Sequence[Game]) -> Game:
    """The game of the team match that one seat's games amount to."""
    wins = {uid: sum(game.winners == (uid,) for game in games) for uid in players}
    most, fewest = max(wins.values()), min(wins.values())
    return Game(
        tuple(uid for uid in players if wins[uid] == most),
        team_seat=seat,
        score=(most, fewest, len(games) - sum(wins.values())),
    )


def games_at_seat(seat: int, players: Sequence[str], team_games: Sequence[Game]) -> tuple[Game, ...]:
    """One seat's own games, with the winner taking the last. Empty if the seat has no result."""
    game = next((game for game in team_games if game.team_seat == seat), None)
    if game is None or not game.score:
        return ()
    won, lost, drawn = game.score
    loser, winner = sorted(players, key=lambda uid: uid in game.winners)
    return (Game(tuple(players)),) * drawn + (Game((loser,)),) * lost + (Game((winner,)),) * won


def by_seat(games: Sequence[Game]) -> bool:
    """Whether these are seats' results, and not only the team's."""
    return any(game.team_seat for game in games)


def with_seats(standing: Sequence[Game], entered: Sequence[Game]) -> tuple[Game, ...]:
    """A table's games once some are entered. A seat's result leaves the other seats' as they are."""
    if not by_seat(entered):
        return tuple(entered)
    seats = {game.team_seat for game in entered}
    kept = [game for game in standing if game.team_seat and game.team_seat not in seats]
    return tuple(sorted([*kept, *entered], key=lambda game: game.team_seat))
