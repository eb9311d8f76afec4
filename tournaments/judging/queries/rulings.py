"""Whether a result agrees with the penalties at its table. Commands and previews share these checks."""

from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import games_lost
from rulebook.seat_matches import by_seat
from rulebook.snapshot import is_double_loss
from tournaments.core.errors import ConflictError
from tournaments.models import Player
from tournaments.results.queries.games import Games
from tournaments.results.queries.tables import Table
from tournaments.rounds.queries.progress import is_in_play


def check_games(table: Table, games: Games) -> None:
    """Refuse games that the match cannot have produced, or that leave out a game loss."""
    ruleset_for(table.config).check_report(table.match, games)
    for match in _matches_of(table, games):
        for uid, count in match.games_to_lose.items():
            if games_lost(uid, match.played(games)) < count and not is_double_loss(games):
                raise RuleError(
                    "game_loss_not_counted",
                    gettext_noop("%(name)s has a game loss. Count it as a game that their opponent won."),
                    name=match.name_of(uid),
                )


def _matches_of(table: Table, games: Games) -> list[Table]:
    """Return the seats' matches that these games are the results of, or else the table itself."""
    return [table.at_seat(game.team_seat) for game in games] if by_seat(games) else [table]


def check_ruling(table: Table, games: Games) -> None:
    """Check a result from staff, which may correct a no-show but lifts no other penalty."""
    check_games(table, games)
    if losers := penalized_in(table.with_no_shows, games):
        raise ConflictError(
            "has_match_loss",
            gettext_noop("%(name)s has a match loss. Take it back first if they should win or draw."),
            name=losers[0],
        )
    if by_seat(games) and not ruleset_for(table.config).result(list(table.players), table.games_after(games)):
        _refuse_if_result_is_needed(table)


def _refuse_if_result_is_needed(table: Table) -> None:
    if table.has_team_result or not is_in_play(table.round.tournament, table.pod):
        raise ConflictError(
            "seats_undecided",
            gettext_noop("That would leave table %(table)s with no result. Enter the other seats with it."),
            table=table.pod.table,
        )


def penalized_in(table: Table, games: Games) -> list[str]:
    """Return the names of those with a match loss whom these games would give a win or a draw."""
    if by_seat(games):
        results = zip(_matches_of(table, games), games, strict=True)
        return [
            match.name_of(uid) for match, game in results for uid in game.winners if uid in match.penalized
        ]
    whole = table.at_seat(0)
    result = ruleset_for(table.config).result(list(table.players), games)
    return [whole.name_of(uid) for uid in result if uid in whole.penalized]


def turned_up(table: Table, games: Games) -> list[Player]:
    """Return the no-shows who win or draw one of these games."""
    absent = table.penalized - table.with_no_shows.penalized
    return [
        table.players[uid] for uid in table.players if uid in absent and games_lost(uid, games) < len(games)
    ]
