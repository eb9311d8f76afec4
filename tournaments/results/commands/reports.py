"""Players' reports, and when they become a result."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.seat_matches import by_seat
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_fields, invalid
from tournaments.judging.queries.rulings import check_games, penalized_in
from tournaments.models import Account, Change, Player, Pod, Report, TeamMember, Tournament
from tournaments.open_play.commands.entries import step_out
from tournaments.registration.commands.players import change_status
from tournaments.results.commands.results import record_at_table
from tournaments.results.commands.writing import close_reports, write_result
from tournaments.results.queries.games import Games, disagree, games_as_json, games_of
from tournaments.results.queries.tables import Table, load_table
from tournaments.rounds.queries.progress import is_in_play

# Long enough to mend a slip of the thumb; too short to rewrite a result after the others have left.
CORRECTION_WINDOW = timedelta(minutes=2)
_REPORTS_NEEDED = {"one": 1, "two": 2, "staff": None}


def table_of(player: Player, tournament: Tournament, pod_uid: str, seating: str) -> Table | None:
    """Return the table that a phone showed, if the player still sits there with the same opponents."""
    pods = Pod.objects.filter(uid=pod_uid, seats__player=player, round__draft=False, round__unfilled=False)
    pod = pods.select_related("round").defer("round__inputs").first()
    table = load_table(tournament.config, pod) if pod else None
    return table if table and table.seating == seating else None


def submit_report(
    author: Player,
    tournament: Tournament,
    pod_uid: str,
    seating: str,
    games: Games | Callable[[Table], Games],
    key: str,
    *,
    stance: str = "",
    drop: bool = False,
    leave_queue: bool = False,
    seen: Table | None = None,
    member: TeamMember | None = None,
) -> Report:
    """Report `games`, or take a `stance` on an intentional draw. A repeat of `key` changes nothing.

    `games` may be a function that reads them, given the table. With `drop`, the author leaves the event
    after this round. With the table as it was `seen`, a report that comes after the table has changed goes
    to staff instead of being refused. Where teams play seat against seat, a `member` reports their own match.
    With `leave_queue`, the author takes a break from open play.
    """
    check_fields(Report, key=key, stance=stance)
    if games and stance:
        raise invalid("", gettext_noop("Send games or a stance, and not both."))
    with editing(author, tournament, Right.PLAY) as edit:
        edit.member = member
        if earlier := sent_before(author, key, member):
            return earlier
        standing = table_of(author, edit.tournament, pod_uid, seating)
        table = standing or _seen_or_refuse(seen)
        table = table if stance else table.seen_by(member)
        played = table.of_seat(games(table) if callable(games) else games)
        table = table if stance else _match_reported(table, played)
        report = Report(
            author=author, key=key, games=games_as_json(played), stance=stance, team_seat=table.team_seat
        )
        if standing:
            take_report(edit, table, report)
        else:
            _send_to_staff(edit, table, report, Report.Cause.TABLE_CHANGED)
        if leave_queue:
            step_out(edit, [author])
        if drop and not edit.tournament.finished:
            player = edit.tournament.players.get(pk=author.pk)
            if player.is_active:
                change_status(edit, player, Player.Status.DROPPED)
    return report


def sent_before(author: Player, key: str, member: TeamMember | None) -> Report | None:
    """Return the report that this key stands for. Teammates may choose the same key for their own seats."""
    same_key = author.reports.filter(key=key)
    return (same_key.filter(team_seat__in=(0, member.seat)) if member else same_key).first()


def _match_reported(table: Table, games: Games) -> Table:
    """Return the match that a report is about. A phone that acts for a whole team may name any one seat."""
    ruleset_for(table.config).check_report(table.match, games)
    if not by_seat(games) and not table.team_seat:
        if table.seats_have_begun:
            raise ConflictError(
                "seats_begun",
                gettext_noop("This match is being reported seat by seat, on its players' phones."),
            )
        return table
    if len(games) > 1 or table.team_seat not in (0, games[0].team_seat):
        raise RuleError("other_seat", gettext_noop("A report is about one seat's match, which is your own."))
    return table.at_seat(games[0].team_seat)


def take_report(edit: Edit, table: Table, report: Report) -> None:
    """Store a new report on a table where its author still sits, with all that follows from it."""
    if _contradicts_result(edit.tournament, table, report):
        _send_to_staff(edit, table, report, Report.Cause.RESULT_STANDS)
    elif table.team_seat and table.has_team_result:
        report.pod, report.state = table.pod, Report.State.CLOSED
        edit.add([report])
        record_at_table(
            edit, table, Action.REPORT, _report_message(table.in_words(report)), affects_play=False
        )
    else:
        report.pod = table.pod
        (_take_stance if report.stance else _take_games)(edit, table, report)


def _seen_or_refuse(seen: Table | None) -> Table:
    if seen is None:
        raise ConflictError(
            "table_changed", gettext_noop("Your table has changed. Look at it and report again.")
        )
    return seen


def dismiss_report(actor: Account, tournament: Tournament, report_id: int) -> None:
    """Close a stray report that staff have dealt with."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        report = Report.objects.filter(author__tournament=tournament, pk=report_id).exclude(cause="").first()
        if report is None:
            raise MissingError("no_such_report", gettext_noop("That report is gone. Look at the list again."))
        if edit.update(report, state=Report.State.CLOSED):
            message = Message(gettext_noop("Dismissed the report of %(name)s."), {"name": str(report.author)})
            _record_stray(edit, report, Action.DISMISS_REPORT, message, Change.Severity.INFO)


def _contradicts_result(tournament: Tournament, table: Table, report: Report) -> bool:
    """Return whether the report goes against a result that it cannot reopen."""
    is_over = not is_in_play(tournament, table.pod)
    if report.stance:
        wants_draw = report.stance != Report.Stance.WITHDRAW
        is_settled = is_over or bool(table.source) or table.seats_have_begun
        return is_settled and wants_draw != table.pod.intentional_draw
    if table.team_seat and table.has_team_result:
        (game,), entered = games_of(report), table.at_seat(0).games
        every_seat = len(entered) == ruleset_for(table.config).team_size
        return every_seat and all(set(each.winners) != set(game.winners) for each in entered)
    return (is_over or table.source == Pod.Source.STAFF) and disagree(table.games, games_of(report))


def _send_to_staff(edit: Edit, table: Table, report: Report, cause: Report.Cause) -> None:
    if not report.stance:
        ruleset_for(table.config).check_report(table.match, games_of(report))
    report.state, report.cause = Report.State.STRAY, cause
    report.round_number, report.table = table.round.number, table.pod.table
    report.saw, report.said = ", ".join(map(str, table.players.values())), table.in_words(report)
    strays = report.author.reports.filter(state=Report.State.STRAY)
    for earlier in strays.filter(
        round_number=report.round_number, table=report.table, team_seat=report.team_seat
    ):
        edit.update(earlier, state=Report.State.CLOSED)
    edit.add([report])
    message = Message(gettext_noop("Reported too late to count: %(result)s."), {"result": report.said})
    _record_stray(edit, report, Action.STRAY_REPORT, message, Change.Severity.WARNING)


def _record_stray(
    edit: Edit, report: Report, action: Action, message: Message, severity: Change.Severity
) -> None:
    edit.record(
        action,
        message,
        players=[report.author],
        round_number=report.round_number,
        table=report.table,
        severity=severity,
        affects_play=False,
    )


def _take_stance(edit: Edit, table: Table, report: Report) -> None:
    """Store a player's answer to a draw.

    The draw is the result once everyone without a match loss has agreed or conceded.
    """
    if report.author.uid in table.penalized:
        raise RuleError("penalized_drawer", gettext_noop("You have a match loss, so a draw leaves you out."))
    if table.pod.source or report.stance == Report.Stance.WITHDRAW:
        report.state = Report.State.CLOSED
    own = [earlier for earlier in table.reports if earlier.author_id == report.author_id]
    replaced = [e for e in own if not table.pod.source and (e.stance or report.state == Report.State.OPEN)]
    for earlier in replaced:
        edit.update(earlier, state=Report.State.CLOSED)
    edit.add([report])
    table = replace(table, reports=[r for r in (*table.reports, report) if r.state == Report.State.OPEN])

    games: Games = ()
    if report.state == Report.State.OPEN:
        stances = table.stances
        drawers = [uid for uid in table.playing if stances.get(uid) != Report.Stance.CONCEDE]
        draw = ruleset_for(table.config).intentional_draw(table.match, drawers)
        check_games(table, draw)
        games = () if table.undecided else draw
    for answer in table.reports:
        if answer.stance and not table.pod.source:
            edit.update(answer, games=games_as_json(games))
    if games and not table.pod.disputed and _REPORTS_NEEDED[table.config.option("reporting")]:
        write_result(edit, table, games, Pod.Source.PLAYERS, intentional=True)
        record_at_table(
            edit, table, Action.REPORT_RESULT, _report_message(table.describe(games, intentional=True))
        )
    else:
        record_at_table(
            edit, table, Action.DRAW_OFFER, _report_message(table.in_words(report)), affects_play=False
        )


def _report_message(result: str) -> Message:
    return Message(gettext_noop("Reported: %(result)s."), {"result": result})


def _take_games(edit: Edit, table: Table, report: Report) -> None:
    games = games_of(report)
    check_games(table, games)
    if losers := penalized_in(table, games):
        raise RuleError(
            "penalized_winner", gettext_noop("%(name)s has a match loss. Call a judge."), name=losers[0]
        )
    own = [earlier for earlier in table.reports if earlier.author_id == report.author_id]
    others = [earlier for earlier in table.reports if earlier.games and earlier not in own]
    # A result ends the offer of a draw that not everyone took up.
    ended = [earlier for earlier in table.reports if earlier not in others]
    if table.team_seat and not table.disputed:  # A seat's report also ends one for the team alone.
        ended += [
            earlier
            for earlier in table.at_seat(0).reports
            if earlier.games and not earlier.team_seat and earlier not in ended
        ]
    close_reports(edit, ended)
    edit.add([report])

    reported = _report_message(table.describe(games))
    changes_result = disagree(table.games, games)
    too_late = table.source and any(report.created_at - e.created_at > CORRECTION_WINDOW for e in own)
    contradicts = any(disagree(games_of(other), games) for other in others)
    needed = _REPORTS_NEEDED[table.config.option("reporting")]
    if changes_result and not table.disputed and (contradicts or too_late):
        had_result = bool(table.source)
        write_result(edit, table, (), source="", disputed=True)
        template = (
            gettext_noop("%(report)s The seat is now disputed.")
            if table.team_seat
            else gettext_noop("%(report)s The table is now disputed.")
        )
        message = Message(template, {"report": reported})
        record_at_table(edit, table, Action.DISPUTE, message, affects_play=had_result)
    elif changes_result and not table.disputed and (table.source or (needed and len(others) + 1 >= needed)):
        write_result(edit, table, games, Pod.Source.PLAYERS)
        record_at_table(edit, table, Action.REPORT_RESULT, reported)
    else:
        record_at_table(edit, table, Action.REPORT, reported, affects_play=False)
