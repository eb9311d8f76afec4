"""Results and match losses, as staff decide them. As in the log, `game_loss` here means a match loss."""

from collections.abc import Collection, Sequence

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.seat_matches import by_seat
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_waiting
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_reason
from tournaments.core.lookups import current_round, find_player, find_pod, find_round
from tournaments.judging.commands.penalty_record import record_match_losses, strike_forfeits, with_struck
from tournaments.judging.queries.rulings import check_ruling, penalized_in, turned_up
from tournaments.models import Account, Mark, Player, Pod, Report, Round, Tournament
from tournaments.results.commands.writing import close_reports, put_back_in_play, write_result
from tournaments.results.queries.games import Games, games_of, same_games
from tournaments.results.queries.tables import Table, find_seat, load_table, load_tables
from tournaments.rounds.queries.progress import (
    is_being_played,
    is_in_play,
    new_game_begun,
    pods_seating,
    refuse_if_overtaken,
)


def enter_result(
    actor: Account,
    tournament: Tournament,
    number: int,
    table_number: int,
    games: Games,
    *,
    version: int | None = None,
    reason: str = "",
    intentional: bool = False,
    team_seat: int = 0,
    seating: str = "",
) -> Table:
    """Enter or correct a result. With the `version` that a form showed, a change since then is a conflict.

    With a `team_seat`, the games are those of that seat's match. With the `seating` that the form showed too,
    a change at the other seats is no conflict.
    """
    check_reason(reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = table_to_rule_on(actor, edit, number, table_number)
        games = find_seat(table, team_seat).of_seat(games)
        if seating == table.seating and table.has_room_for(games):
            version = None
        changed = decide(edit, table, games, version=version, reason=reason, intentional=intentional)
        return load_table(table.config, table.pod) if changed else table


def decide(
    edit: Edit, table: Table, games: Games, *, version: int | None, reason: str, intentional: bool = False
) -> bool:
    """Enter the result and record it. Return False if staff had entered these games already."""
    check_ruling(table, games)
    unchanged = table.stands_as(games)
    if unchanged and all(table.at_seat(game.team_seat).source == Pod.Source.STAFF for game in games):
        return False
    if not unchanged:
        _refuse_if_stale(table, version)
    action = Action.CORRECT_NO_SHOW if turned_up(table, games) else Action.ENTER_RESULT
    record_at_table(edit, table, action, overrule(edit, table, games, intentional=intentional), reason=reason)
    return True


def overrule(edit: Edit, table: Table, games: Games, *, intentional: bool = False) -> Message:
    """Make these games the result, as a ruling by staff. Return the message to record."""
    after = table.games_after(games)
    result = ruleset_for(table.config).result(list(table.players), after)
    if set(result) != set(table.result):
        _refuse_if_playoff_moved_on(edit.tournament, table.round)
    seats = {game.team_seat for game in games} - {0}
    replaced = [game for game in table.games if game.team_seat in seats]
    previous = table.describe(replaced) if seats and by_seat(table.games) else table.full_summary
    present = turned_up(table, games)
    agreed = intentional or any(r.stance and same_games(games_of(r), games) for r in table.reports)
    intentional = agreed and len(result) > 1 and not by_seat(after)
    write_result(edit, table, games if seats else after, Pod.Source.STAFF, intentional=intentional)
    # Staff naming a player in the result outranks an earlier bye or no-show.
    named = [*present, *(table.players[uid] for uid in result)]
    edit.remove(table.round.marks.filter(player__in=named, kind__in=Mark.PLACES))
    struck = strike_forfeits(edit, table.round.number, present)
    close_reports(edit, [report for report in table.reports if _is_overruled(report, after, seats)])
    template = gettext_noop("Entered the result: %(result)s.")
    if previous and not table.stands_as(games):
        template = gettext_noop("Corrected the result from “%(previous)s” to “%(result)s”.")
    values = {"result": table.describe(games, intentional=intentional), "previous": previous}
    return with_struck(Message(template, values), struck)


def _is_overruled(report: Report, games: Games, seats: Collection[int]) -> bool:
    """Return whether a ruling goes against a report. One on some `seats` leaves the others' reports open."""
    if report.team_seat and by_seat(games):
        ruled = [game for game in games if game.team_seat == report.team_seat]
        return (not seats or report.team_seat in seats) and not same_games(ruled, games_of(report))
    return bool(report.team_seat) or not same_games(games_of(report), games)


def clear_result(
    actor: Account,
    tournament: Tournament,
    number: int,
    table_number: int,
    *,
    version: int | None = None,
    reason: str = "",
    team_seat: int = 0,
) -> None:
    """Put the table or one `team_seat` back in play, setting aside its result, reports and dispute."""
    check_reason(reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        table = find_seat(table_to_rule_on(actor, edit, number, table_number), team_seat)
        if not (table.source or table.games or table.reports) or (team_seat and table.has_team_result):
            return
        _refuse_if_stale(table, version)
        if not is_being_played(edit.tournament, table.round):
            raise ConflictError(
                "round_over", gettext_noop("That round is over. Enter the right result instead.")
            )
        if not is_in_play(edit.tournament, table.pod):
            raise new_game_begun()
        put_back_in_play(edit, table)
        template = (
            gettext_noop("Cleared the result of seat %(seat)s.")
            if team_seat
            else gettext_noop("Cleared the result.")
        )
        record_at_table(
            edit,
            table,
            Action.CLEAR_RESULT,
            Message(template, {"seat": table.letter} if team_seat else {}),
            reason=reason,
        )


def give_game_loss(
    actor: Account,
    tournament: Tournament,
    number: int,
    uid: str,
    reason: str = "",
    *,
    version: int | None = None,
) -> None:
    """Give a match loss, which goes on the player's record.

    They keep their seat, and a player left alone wins. With the `version` of their table that a form showed,
    a result since then is a conflict.
    """
    check_reason(reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        round_ = _round_to_rule_on(actor, edit, number)
        player = find_player(edit.tournament, uid)
        pod = pods_seating(round_, [player]).first()
        table = load_table(edit.tournament.config, pod) if pod else None
        if table and uid in table.playing:
            _refuse_if_stale(table, version)
        template, overruled = gettext_noop("Gave %(name)s a match loss."), ""
        if table and table.pod.is_played and (uid in table.result or table.double_loss):
            template = gettext_noop("Gave %(name)s a match loss, which overrules “%(result)s”.")
            overruled = table.full_summary
        if add_game_losses(edit, round_, [player]):
            record_match_losses(edit, number, [player], reason)
            message = Message(template, {"name": player.display_name, "result": overruled})
            record_for_players(edit, round_, [player], Action.GIVE_MATCH_LOSS, message, reason=reason)


def lift_game_loss(actor: Account, tournament: Tournament, number: int, uid: str, reason: str = "") -> None:
    """Take back a match loss, with its penalty and any walkover in the round being played.

    Other results stay.
    """
    check_reason(reason)
    with editing(actor, tournament, Right.JUDGE) as edit:
        round_ = _round_to_rule_on(actor, edit, number)
        player = find_player(edit.tournament, uid)
        if remove_game_losses(edit, round_, [player]):
            strike_forfeits(edit, number, [player])
            message = Message(
                gettext_noop("Lifted the match loss of %(name)s."), {"name": player.display_name}
            )
            record_for_players(edit, round_, [player], Action.LIFT_MATCH_LOSS, message, reason=reason)


def add_game_losses(edit: Edit, round_: Round, players: Sequence[Player]) -> bool:
    """Give these players a match loss, and return whether any of them had none yet."""
    losers = set(round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values_list("player", flat=True))
    players = [player for player in players if player.pk not in losers]
    if players:
        _refuse_if_playoff_moved_on(edit.tournament, round_)
        for player in players:
            refuse_if_waiting(player)
        edit.remove(round_.marks.filter(player__in=players, kind__in=Mark.PLACES))
        edit.add([Mark(round=round_, player=player, kind=Mark.Kind.GAME_LOSS) for player in players])
        settle_walkovers(edit, round_, players)
    return bool(players)


def remove_game_losses(edit: Edit, round_: Round, players: Sequence[Player]) -> bool:
    """Remove these players' match losses, and return whether any of them had one."""
    _refuse_if_playoff_moved_on(edit.tournament, round_)
    removed = edit.remove(round_.marks.filter(player__in=players, kind=Mark.Kind.GAME_LOSS))
    if removed:
        settle_walkovers(edit, round_, players)
        refuse_if_overtaken(round_, players)
    return removed


def settle_walkovers(edit: Edit, round_: Round, players: Sequence[Player]) -> None:
    """Give or take back walkovers at these players' tables.

    A table is won when just one player has no match loss.
    """
    ruleset = edit.tournament.ruleset
    for table in load_tables(edit.tournament.config, pods_seating(round_, players)):
        if ruleset and len(table.playing) == 1 < len(table.seats):
            if table.result != table.playing:
                games = ruleset.walkover(table.match, *table.playing)
                write_result(edit, table, games, Pod.Source.STAFF, walkover=True)
                close_reports(edit, table.reports)
        elif table.pod.walkover and (not table.playing or is_in_play(edit.tournament, table.pod)):
            write_result(edit, table, (), source="")
        elif not table.pod.source and any(penalized_in(table, games_of(r)) for r in table.reports):
            put_back_in_play(edit, table)


def record_for_players(
    edit: Edit,
    round_: Round | None,
    players: Sequence[Player],
    action: Action,
    message: Message,
    *,
    reason: str = "",
    affects_play: bool = True,
) -> None:
    """Record a ruling on these players in the history, where it also concerns those at their tables."""
    pods = list(pods_seating(round_, players)) if round_ else []
    edit.record(
        action,
        message,
        players={*players, *Player.objects.filter(seats__pod__in=pods)},
        round_number=round_.number if round_ else None,
        table=pods[0].table if len(pods) == 1 else None,
        reason=reason,
        affects_play=affects_play,
    )


def record_at_table(
    edit: Edit, table: Table, action: Action, message: Message, *, reason: str = "", affects_play: bool = True
) -> None:
    edit.record(
        action,
        message,
        players=table.players.values(),
        round_number=table.round.number,
        table=table.pod.table,
        reason=reason,
        affects_play=affects_play,
    )


def _round_to_rule_on(actor: Account, edit: Edit, number: int) -> Round:
    round_ = find_round(edit.tournament, number)
    if not is_being_played(edit.tournament, round_):
        require(actor, edit.tournament, Right.RUN)
    if round_.unfilled:
        raise RuleError("round_unfilled", gettext_noop("Finish pairing this round first."))
    return round_


def table_to_rule_on(actor: Account, edit: Edit, number: int, table_number: int) -> Table:
    return load_table(edit.tournament.config, find_pod(_round_to_rule_on(actor, edit, number), table_number))


def _refuse_if_stale(table: Table, version: int | None) -> None:
    if version not in (None, table.pod.version):
        raise ConflictError(
            "stale_form",
            gettext_noop("Someone changed table %(table)s just now, so nothing was saved. Look at it again."),
            table=table.pod.table,
        )


def _refuse_if_playoff_moved_on(tournament: Tournament, round_: Round) -> None:
    if round_.format.knocks_out and round_ != current_round(tournament):
        raise ConflictError(
            "playoff_moved_on",
            gettext_noop("The next playoff round was paired from this result. Take that round back first."),
        )
