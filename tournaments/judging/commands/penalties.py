"""Penalties and no-shows. Each is one entry in the history, and so is taking it back."""

from collections.abc import Sequence

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.snapshot import MAX_NOTE
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut, refuse_if_waiting
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_choice, check_fields, check_required, check_text
from tournaments.core.lookups import (
    current_round,
    current_round_of,
    draft_round,
    find_chosen,
    next_round_number,
)
from tournaments.core.text import listed
from tournaments.judging.commands.penalty_record import (
    STATUS_AFTER,
    put_on_record,
    record_match_losses,
    strike,
    supersede_penalties,
)
from tournaments.judging.commands.seat_losses import costs_a_seat, lose_seat, settle_seats
from tournaments.judging.commands.tables import round_in_play
from tournaments.judging.queries.penalties import forfeits
from tournaments.models import Account, Mark, Penalty, Player, Pod, Reservation, Round, Tournament
from tournaments.results.commands.results import (
    add_game_losses,
    record_for_players,
    remove_game_losses,
)
from tournaments.results.commands.writing import put_back_in_play
from tournaments.results.queries.games import games_of
from tournaments.results.queries.tables import load_table
from tournaments.rounds.commands.seating import vacate
from tournaments.rounds.commands.stale_rounds import refuse_if_round_changed
from tournaments.rounds.queries.progress import next_match_has_several_games, pods_seating
from tournaments.teams.queries.lineups import find_in_entry

# The penalties that a judge chooses among. A no-show has a command of its own.
RULINGS: dict[str, str] = {
    Penalty.Kind.WARNING: gettext_noop("Warned %(name)s: %(infraction)s."),
    Penalty.Kind.GAME_LOSS: gettext_noop("Gave %(name)s a game loss: %(infraction)s."),
    Penalty.Kind.LOSS: gettext_noop("Gave %(name)s a match loss: %(infraction)s."),
    Penalty.Kind.DISQUALIFICATION: gettext_noop("Disqualified %(name)s: %(infraction)s."),
}


def give_penalty(
    actor: Account,
    tournament: Tournament,
    uid: str,
    kind: str,
    infraction: str,
    note: str = "",
    *,
    seen: int | None = None,
    seen_round: int | None = None,
    member: str = "",
) -> Penalty:
    """Give a penalty. In a team, `member` is the UID of the one who earned it, or blank for all of them.

    A disqualification loses a match that is still being played. One that is over keeps its result. `seen` is
    how many penalties a form showed, so that nobody rules twice, or unaware of another ruling. `seen_round`
    is the round that it showed.
    """
    check_choice("kind", kind, RULINGS)
    check_required("infraction", infraction)
    check_fields(Penalty, infraction=infraction)
    check_text("note", note, MAX_NOTE)
    with editing(actor, tournament, Right.JUDGE) as edit:
        if edit.tournament.finished:
            require(actor, edit.tournament, Right.RUN)
        offender = find_in_entry(edit.tournament, uid, member)
        player = offender.entry
        refuse_if_waiting(player)
        refuse_if_round_changed(edit.tournament, seen_round)
        _refuse_if_stale(player, seen)
        round_ = current_round_of(edit.tournament, player)
        if round_ is None and kind == Penalty.Kind.DISQUALIFICATION:
            raise ConflictError(
                "not_started", gettext_noop("No round has begun. Drop them instead, which frees their place.")
            )
        pod = pods_seating(round_, [player]).first() if round_ else None
        if kind == Penalty.Kind.LOSS:
            _refuse_unless_playing(player, pod)
        number = round_.number if round_ else None
        penalty = Penalty(player=player, kind=kind, infraction=infraction, note=note, round_number=number)
        penalty.member_uid = offender.member_uid
        if kind == Penalty.Kind.GAME_LOSS:
            _apply_game_loss(edit, penalty, pod)
        elif pod and costs_a_seat(edit, penalty):
            lose_seat(edit, penalty, pod.round)
        elif pod and not pod.is_played and kind != Penalty.Kind.WARNING:
            _forfeit(edit, penalty, pod.round)
        else:
            _impose(edit, penalty)
        message = Message(RULINGS[kind], {"name": offender.display_name, "infraction": infraction})
        affects_play = _affects_play(penalty)
        record_for_players(
            edit, round_, [player], Action.PENALTY, message, reason=note, affects_play=affects_play
        )
        return penalty


def _apply_game_loss(edit: Edit, penalty: Penalty, pod: Pod | None) -> None:
    """Apply a game loss to the match being played, or else to the player's next.

    A match of one game is lost.
    """
    refuse_if_shut(edit.tournament)
    config = edit.tournament.config
    table = load_table(config, pod).seen_by(penalty.member) if pod else None
    if table is None or table.pod.source or table.is_over or penalty.player.uid in table.penalized:
        if not next_match_has_several_games(edit.tournament):
            raise RuleError(
                "no_game_to_lose",
                gettext_noop(
                    "%(name)s has no game to lose. A scorekeeper can set a loss for the next round."
                ),
                name=str(penalty.player),
            )
        penalty.round_number = next_round_number(edit.tournament)
        _impose(edit, penalty)
    elif table.has_several_games or table.team_seat:
        _impose(edit, penalty)
        table = load_table(config, table.pod)
        for match in table.seat_matches or [table]:
            if not match.source and not all(match.allows(games_of(report)) for report in match.reports):
                put_back_in_play(edit, match)
    else:
        _forfeit(edit, penalty, table.round)


def _forfeit(edit: Edit, penalty: Penalty, round_: Round) -> None:
    _record_earlier_losses(edit, round_, [penalty.player])
    add_game_losses(edit, round_, [penalty.player])
    penalty.forfeit = True
    _impose(edit, penalty)


def _record_earlier_losses(edit: Edit, round_: Round, players: Sequence[Player]) -> None:
    """Add a penalty for each loss that came from a file.

    It would otherwise be lifted with the one about to be given.
    """
    marks = round_.marks.filter(kind=Mark.Kind.GAME_LOSS, player__in=players).select_related("player")
    record_match_losses(edit, round_.number, [mark.player for mark in marks])


def _affects_play(penalty: Penalty) -> bool:
    return penalty.forfeit or penalty.kind in (*STATUS_AFTER, Penalty.Kind.LOSS)


def record_no_show(actor: Account, tournament: Tournament, number: int, uids: Sequence[str]) -> list[Penalty]:
    """Give no-shows a match loss and drop them.

    The rest of the table plays on, and a player left alone wins.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        round_ = round_in_play(edit, number)
        penalties = note_no_shows(actor, edit, round_, find_chosen(edit.tournament, uids))
        if players := [penalty.player for penalty in penalties]:
            add_game_losses(edit, round_, players)
            message = Message(
                gettext_noop("No-show, with a loss and a drop: %(names)s."), {"names": listed(players)}
            )
            record_for_players(edit, round_, players, Action.NO_SHOW, message)
        return penalties


def note_no_shows(actor: Account, edit: Edit, round_: Round, players: Sequence[Player]) -> list[Penalty]:
    """Add a no-show penalty and a drop for those who have none yet. The caller gives the match loss."""
    losers = round_.marks.filter(kind=Mark.Kind.GAME_LOSS).values("player")
    noted = Penalty.objects.filter(kind=Penalty.Kind.NO_SHOW, round_number=round_.number, player__in=losers)
    players = [player for player in players if not noted.filter(player=player).exists()]
    for player in players:
        _refuse_unless_playing(player, pods_seating(round_, [player]).first())
    _record_earlier_losses(edit, round_, players)
    penalties = [
        Penalty(player=player, kind=Penalty.Kind.NO_SHOW, round_number=round_.number, forfeit=True)
        for player in players
    ]
    for penalty in penalties:
        _impose(edit, penalty)
    return penalties


def take_back(actor: Account, tournament: Tournament, penalty_ids: Sequence[int]) -> None:
    """Remove penalties, bring their players back, and lift their losses from this round on.

    A round that is over keeps its results, and its penalties are a scorekeeper's to take back.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        given = Penalty.objects.filter(player__tournament=edit.tournament)
        penalties = list(given.filter(pk__in=penalty_ids).order_by("-pk").prefetch_related("player"))
        if not penalties:
            raise MissingError("no_such_penalty", gettext_noop("That penalty has been taken back already."))
        round_ = current_round(edit.tournament)
        if edit.tournament.finished or any(penalty.is_before(round_) for penalty in penalties):
            require(actor, edit.tournament, Right.RUN)
        strike(edit, penalties)
        for each in edit.tournament.rounds.published().filter(
            number__in=round_.numbers_alongside if round_ else ()
        ):
            remove_game_losses(edit, each, _no_longer_losing(penalties, each.number))
            settle_seats(edit, each, [penalty for penalty in penalties if costs_a_seat(edit, penalty)])
        spared = _no_longer_losing(penalties, next_round_number(edit.tournament))
        edit.remove(Reservation.objects.filter(player__in=spared, kind=Reservation.Kind.GAME_LOSS))
        edit.remove(Mark.objects.filter(player__in=spared, kind=Mark.Kind.GAME_LOSS, round__draft=True))
        players = list(dict.fromkeys(penalty.player for penalty in reversed(penalties)))
        message = Message(gettext_noop("Took back the penalty of %(names)s."), {"names": listed(players)})
        affects_play = any(map(_affects_play, penalties))
        record_for_players(
            edit, round_, players, Action.TAKE_BACK_PENALTY, message, affects_play=affects_play
        )


def _no_longer_losing(struck: Sequence[Penalty], number: int) -> list[Player]:
    lost = [penalty.player for penalty in struck if penalty.forfeit and penalty.round_number == number]
    still_lost = set(forfeits(lost, number).values_list("player", flat=True))
    return [player for player in lost if player.pk not in still_lost]


def _impose(edit: Edit, penalty: Penalty) -> None:
    player = penalty.player
    status = STATUS_AFTER.get(penalty.kind)
    if status and player.status not in (status, Player.Status.DISQUALIFIED):
        supersede_penalties(edit, player, status)
        penalty.status_before = player.status
        edit.update(player, status=str(status))
        edit.remove(Reservation.objects.filter(player=player))
        if draft := draft_round(edit.tournament):
            vacate(edit, draft, player)
    put_on_record(edit, [penalty])


def _refuse_if_stale(player: Player, seen: int | None) -> None:
    if seen not in (None, player.penalties.count()):
        raise ConflictError(
            "stale_form",
            gettext_noop("The penalties of %(name)s changed just now. Look at them before adding one."),
            name=str(player),
        )


def _refuse_unless_playing(player: Player, pod: Pod | None) -> None:
    if pod is None:
        raise ConflictError(
            "no_table",
            gettext_noop("%(name)s has no match to lose. A scorekeeper can set a loss for the next round."),
            name=str(player),
        )
    if pod.is_played:
        raise ConflictError(
            "table_finished",
            gettext_noop("Table %(table)s has a result. Clear it first if it should not stand."),
            table=pod.table,
        )
