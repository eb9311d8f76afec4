"""Players' reports, and when they become a result."""

from datetime import timedelta

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing
from tournaments.commands.players import change_status
from tournaments.commands.results import record_at_table, write_result
from tournaments.errors import ConflictError
from tournaments.models import Player, Pod, Report, Tournament
from tournaments.queries.lookups import current_round
from tournaments.queries.tables import Games, Table, games_of, load_table, same_games

# Long enough to mend a slip of the thumb; too short to rewrite a result after the others have left.
CORRECTION_WINDOW = timedelta(minutes=2)
_REPORTS_NEEDED = {"one": 1, "two": 2, "staff": None}


def table_of(player: Player, tournament: Tournament, pod_uid: str, seating: str) -> Table | None:
    """The table that a phone showed, if the player still sits there with the same opponents."""
    pods = Pod.objects.filter(uid=pod_uid, seats__player=player, round__draft=False, round__unfilled=False)
    pod = pods.select_related("round").defer("round__inputs").first()
    table = load_table(tournament.config, pod) if pod else None
    return table if table and table.seating == seating else None


def submit_report(
    author: Player,
    tournament: Tournament,
    pod_uid: str,
    seating: str,
    games: Games,
    key: str,
    *,
    drop: bool = False,
) -> Report:
    """A repeat of `key` changes nothing. With `drop`, the author leaves the event after this round."""
    with editing(author, tournament, Right.PLAY) as edit:
        if earlier := author.reports.filter(key=key).first():
            return earlier
        table = table_of(author, edit.tournament, pod_uid, seating)
        if table is None:
            raise ConflictError(
                "table_changed", gettext_noop("Your table has changed. Look at it and report again.")
            )
        ruleset = ruleset_for(table.config)
        ruleset.check_report(table.match, games)
        if set(ruleset.result(list(table.players), games)) <= table.penalized:
            raise RuleError("penalized_winner", gettext_noop("That player has a game loss. Call a judge."))
        is_over = edit.tournament.finished or table.round != current_round(edit.tournament)
        if (is_over or table.pod.source == Pod.Source.STAFF) and not same_games(table.games, games):
            raise ConflictError(
                "result_final", gettext_noop("This table's result is final. If it is wrong, tell staff.")
            )
        report = _weigh(edit, table, Report(author=author, key=key, pod=table.pod), games)
        player = edit.tournament.players.get(pk=author.pk)
        if drop and player.is_active and not edit.tournament.finished:
            change_status(edit, player, Player.Status.DROPPED)
    return report


def _weigh(edit: Edit, table: Table, report: Report, games: Games) -> Report:
    own = [earlier for earlier in table.reports if earlier.author_id == report.author_id]
    others = [earlier for earlier in table.reports if earlier.author_id != report.author_id]
    for earlier in own:
        edit.update(earlier, state=Report.State.CLOSED)
    report.games = [list(game.winners) for game in games]
    edit.add([report])

    reported = Message(gettext_noop("Reported: %(result)s."), {"result": table.describe(games)})
    changes_result = not same_games(table.games, games)
    too_late = table.pod.source and any(report.created_at - e.created_at > CORRECTION_WINDOW for e in own)
    contradicts = any(not same_games(games_of(other), games) for other in others)
    needed = _REPORTS_NEEDED[table.config.option("reporting")]
    if changes_result and not table.pod.disputed and (contradicts or too_late):
        had_result = bool(table.pod.source)
        write_result(edit, table, (), source="", disputed=True)
        message = Message(gettext_noop("%(report)s The table is now disputed."), {"report": reported})
        record_at_table(edit, table, "dispute", message, affects_play=had_result)
    elif (
        changes_result
        and not table.pod.disputed
        and (table.pod.source or (needed and len(others) + 1 >= needed))
    ):
        write_result(edit, table, games, Pod.Source.PLAYERS)
        record_at_table(edit, table, "report_result", reported)
    else:
        record_at_table(edit, table, "report", reported, affects_play=False)
    return report
