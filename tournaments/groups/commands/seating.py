"""Drawing a phase's groups and changing them, until its first round is published."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pairing
from rulebook.formats.base import Group
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import Phase, groups_in
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import current_round, find_chosen
from tournaments.core.storing import store_group_seats
from tournaments.core.text import listed
from tournaments.groups.commands.tidying import remove_groups
from tournaments.groups.queries.charts import Chart, chart_ahead, grouped_phases, phase_ahead
from tournaments.models import Account, Player, Tournament
from tournaments.phases.commands.beginning import begin_phase
from tournaments.registration.commands.waitlist import fill_places_and_record
from tournaments.rounds.commands.rounds import new_seed, refuse_if_outstanding
from tournaments.rounds.commands.seating import MAX_DESTINATION_LENGTH, SWAP
from tournaments.standings.queries.computed import exact_standings

NEW_GROUP = "new_group"


def _open_phase(tournament: Tournament) -> Phase:
    refuse_if_shut(tournament)
    if not grouped_phases(tournament):
        raise ConflictError("no_groups", gettext_noop("This event has no pods or groups to draw."))
    if (phase := phase_ahead(tournament)) is None:
        raise ConflictError(
            "groups_fixed",
            gettext_noop("Pods and groups can be changed only just before their first round is published."),
        )
    return phase


@contextmanager
def editing_chart(
    actor: Account, tournament: Tournament, seen: str | None = None
) -> Iterator[tuple[Edit, Chart]]:
    """Lock the event, and yield the chart that can still change. `seen` is the fingerprint shown."""
    with editing(actor, tournament, Right.RUN) as edit:
        _open_phase(edit.tournament)
        if (chart := chart_ahead(edit.tournament)) is None:
            raise ConflictError("not_drawn", gettext_noop("Nobody is seated now, so nothing was done."))
        if seen not in (None, chart.fingerprint):
            raise ConflictError(
                "stale_form",
                gettext_noop("The seats changed after that page showed them, so nothing was done."),
            )
        yield edit, chart


def seat_groups(actor: Account, tournament: Tournament) -> None:
    """Draw the coming phase's groups, or once they are drawn seat the latecomers. Asking twice does no harm.

    The first draw closes joining, since whoever joins later has missed the start.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        phase = _open_phase(edit.tournament)
        if round_ := current_round(edit.tournament):
            refuse_if_outstanding(round_)
        chart = chart_ahead(edit.tournament)
        if chart is None and phase.first_round > 1:
            begin_phase(actor, edit.tournament, new_seed())  # It also settles who goes on.
        elif chart is None:
            _store(edit, phase, pairing.draw_groups(load_snapshot(tournament.pk).event, phase, new_seed()))
            edit.update(edit.tournament, joining_open=False)
            edit.record(
                Action.BEGIN_PHASE, Message(gettext_noop("Drew everyone's seat, and closed joining."))
            )
        elif chart.unseated:
            groups = pairing.with_latecomers(load_snapshot(tournament.pk).event, phase, new_seed())
            _store(edit, phase, groups)
            late = find_chosen(edit.tournament, [sitter.uid for sitter in chart.unseated])
            message = Message(gettext_noop("Seated %(names)s."), {"names": listed(late)})
            edit.record(Action.ARRANGE_GROUPS, message, players=late)


def draw_again(actor: Account, tournament: Tournament, *, seen: str | None = None) -> None:
    """Replace the groups by a new draw of everyone who is in now. The timers start over."""
    with editing_chart(actor, tournament, seen) as (edit, chart):
        loaded, phase = load_snapshot(tournament.pk), chart.phase
        if round_ := current_round(edit.tournament):
            refuse_if_outstanding(round_)
        standings = exact_standings(loaded, edit.tournament, len(loaded.event.rounds))
        _store(edit, phase, pairing.draw_groups(loaded.event, phase, new_seed(), standings))
        edit.remove(filter(None, [chart.clock]))
        edit.record(Action.ARRANGE_GROUPS, Message(gettext_noop("Drew everyone's seat again.")))


def clear_groups(actor: Account, tournament: Tournament, *, seen: str | None = None) -> None:
    """Go back to before the draw. Unpublished pairings go too, and before round 1 joining opens again."""
    with editing_chart(actor, tournament, seen) as (edit, chart):
        remove_groups(edit, [chart.phase.number])
        edit.remove(edit.tournament.rounds.filter(draft=True))
        if chart.phase.first_round == 1 and edit.tournament.playoff_of_id is None:
            edit.update(edit.tournament, joining_open=True)
        fill_places_and_record(edit, Action.ARRANGE_GROUPS, Message(gettext_noop("Cleared everyone's seat.")))


def move_in_groups(
    actor: Account, tournament: Tournament, uids: Sequence[str], to: str, *, seen: str | None = None
) -> None:
    """Move players to the last seats of a group, or swap two.

    `to` is a group's number, NEW_GROUP or SWAP. The seats that a move leaves close up.
    """
    is_number = to.isdecimal() and len(to) <= MAX_DESTINATION_LENGTH
    if not is_number and to not in (NEW_GROUP, SWAP):
        raise RuleError("no_destination", gettext_noop("Choose where the players go."))
    with editing_chart(actor, tournament, seen) as (edit, chart):
        players = find_chosen(edit.tournament, uids)
        # A swap can give the seat of someone who has left to a latecomer.
        if out := [p for p in players if not p.is_active and (to != SWAP or p.uid not in chart.sitters)]:
            raise RuleError("not_active", gettext_noop("Not being paired: %(names)s."), names=listed(out))
        before = groups_in(load_snapshot(tournament.pk).event, chart.phase.number)
        if to == SWAP:
            groups, message = _swapped(before, players)
        else:
            groups, message = _moved(before, chart.phase, players, int(to) if is_number else None)
        if tuple(groups) != before:
            _store(edit, chart.phase, groups)
            edit.record(Action.ARRANGE_GROUPS, message, players=players)


def _swapped(groups: Sequence[Group], players: Sequence[Player]) -> tuple[list[Group], Message]:
    if len(players) != 2:
        raise RuleError("not_two", gettext_noop("Choose exactly two players to swap."))
    other = {players[0].uid: players[1].uid, players[1].uid: players[0].uid}
    message = Message(gettext_noop("Swapped the seats of %(names)s."), {"names": listed(players)})
    return [tuple(other.get(uid, uid) for uid in group) for group in groups], message


def _moved(
    groups: Sequence[Group], phase: Phase, players: Sequence[Player], number: int | None
) -> tuple[list[Group], Message]:
    if number is not None and not 1 <= number <= len(groups):
        title = Message(phase.format.group_label, {"number": number})
        raise RuleError("no_such_group", gettext_noop("%(group)s does not exist."), group=title)
    moving = tuple(player.uid for player in players)
    gone, index = set(moving), (number or len(groups) + 1) - 1
    after = [tuple(uid for uid in group if uid not in gone) for group in (*groups, ())]
    after[index] += moving
    # A group that is left empty goes, and the later ones take its number.
    title = Message(phase.format.group_label, {"number": sum(map(any, after[: index + 1]))})
    message = Message(
        gettext_noop("Moved %(names)s to %(group)s."), {"names": listed(players), "group": title}
    )
    return list(filter(any, after)), message


def _store(edit: Edit, phase: Phase, groups: Sequence[Group]) -> None:
    after = pairing.with_groups(load_snapshot(edit.tournament.pk).event, phase, groups)
    store_group_seats(edit, after.players)
    edit.set_config(after.config)
