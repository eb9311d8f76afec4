"""The details that a game asks for about a player's deck, such as a faction."""

from typing import Any

from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values
from tournaments.models import Player, Tournament


def changed_details(tournament: Tournament, player: Player, changes: Values) -> dict[str, Any]:
    """Return the player's details with these changes, which are validated. A blank removes one."""
    declared = {p.name: p for p in (tournament.ruleset.player_params if tournament.ruleset else ())}
    if unknown := changes.keys() - declared.keys():
        raise RuleError(
            "unknown_detail",
            gettext_noop("This game asks players for no “%(name)s”."),
            name=min(unknown)[:40],
        )
    details = player.details | {name: declared[name].parse(value) for name, value in changes.items()}
    return {name: value for name, value in details.items() if value != ""}
