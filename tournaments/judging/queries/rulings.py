"""Whether a result agrees with the penalties at its table. Commands and previews share these checks."""

from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import games_lost
from tournaments.core.errors import ConflictError
from tournaments.models import Player
from tournaments.results.queries.games import Games
from tournaments.results.queries.tables import Table


def check_games(table: Table, games: Games) -> None:
    """Refuse games that the match cannot have produced, or that leave out a game loss."""
    ruleset_for(table.config).check_report(table.match, games)
    for uid, count in table.games_to_lose.items():
        if games_lost(uid, games) < count:
            raise RuleError(
                "game_loss_not_counted",
                gettext_noop("%(name)s has a game loss. Count it as a game that their opponent won."),
                name=str(table.players[uid]),
            )


def check_ruling(table: Table, games: Games) -> None:
    """Check a result from staff, which may correct a no-show but lifts no other penalty."""
    check_games(table, games)
    if losers := penalized_in(table.with_no_shows, games):
        raise ConflictError(
            "has_match_loss",
            gettext_noop("%(name)s has a match loss. Take it back first if they should win or draw."),
            name=str(losers[0]),
        )


def penalized_in(table: Table, games: Games) -> list[Player]:
    """Return the players with a match loss whom these games would give a win or a draw."""
    result = ruleset_for(table.config).result(list(table.players), games)
    return [table.players[uid] for uid in result if uid in table.penalized]


def turned_up(table: Table, games: Games) -> list[Player]:
    """Return the no-shows who win or draw one of these games."""
    absent = table.penalized - table.with_no_shows.penalized
    return [
        table.players[uid] for uid in table.players if uid in absent and games_lost(uid, games) < len(games)
    ]
