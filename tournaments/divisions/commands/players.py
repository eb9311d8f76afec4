"""Putting players in a division."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from interchange.player_lists import read_division
from rulebook.divisions import check_divisions
from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Actor, Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import find_chosen
from tournaments.core.text import listed
from tournaments.divisions.queries.changes import refuse_if_cuts_differ
from tournaments.divisions.queries.plans import plan_in, turnout_of
from tournaments.models import Account, Player, Reservation, TeamMember, Tournament
from tournaments.registration.queries.waitlist import has_started


def clean_division(tournament: Tournament, text: str) -> str:
    """Return the name of the division that the text means, or a blank for none."""
    return read_division(text, tournament.division_names) if text else ""


def set_division(actor: Account, tournament: Tournament, uids: Sequence[str], division: str) -> list[Player]:
    """Put these players in a division, or with a blank in none. Return those for whom that is a change."""
    with editing(actor, tournament, Right.RUN) as edit:
        return _move_and_record(edit, find_chosen(edit.tournament, uids), division)


def choose_division(
    actor: Actor, tournament: Tournament, division: str, member: TeamMember | None = None
) -> None:
    """Choose one's own division, until round 1 is published."""
    with editing(actor, tournament, Right.PLAY) as edit:
        edit.member = member
        refuse_if_shut(edit.tournament)
        if has_started(edit.tournament):
            raise ConflictError(
                "already_started", gettext_noop("The event has begun. Ask staff to change your division.")
            )
        _move_and_record(edit, [edit.tournament.players.get(pk=actor.pk)], division)


def _move_and_record(edit: Edit, players: Sequence[Player], division: str) -> list[Player]:
    if moved := move(edit, players, division):
        template = gettext_noop("Put %(names)s in %(division)s.")
        if not moved[0].division:
            template = gettext_noop("Left %(names)s with no division.")
        edit.record(
            Action.SET_DIVISION,
            Message(template, {"names": listed(moved), "division": moved[0].division}),
            players=moved,
            affects_play=not all(player.is_waiting for player in moved),
        )
    return moved


def move(edit: Edit, players: Sequence[Player], division: str) -> list[Player]:
    """Change the players' division, and return those who had another. The caller records it."""
    tournament = edit.tournament
    division = clean_division(tournament, division)
    with keeping_cuts(tournament):
        moved = [player for player in players if edit.update(player, division=division)]
    check_divisions(tournament.config, turnout_of(tournament).entered)
    free_mixed_tables(edit)
    return moved


@contextmanager
def keeping_cuts(tournament: Tournament, merged: Mapping[str, str] | None = None) -> Iterator[None]:
    """Refuse what is done inside if it changes whose cut is whose. Use it in a transaction.

    `merged` gives the UID that an entry goes on under.
    """
    has_cuts = tournament.config.divisions and tournament.rounds.published().playoff().exists()
    before = load_snapshot(tournament.pk).event if has_cuts else None
    yield
    if before:
        refuse_if_cuts_differ(before, load_snapshot(tournament.pk).event, merged)


def free_mixed_tables(edit: Edit) -> None:
    """Remove the tables reserved for players who no longer meet, or the round could not be paired."""
    if (plan := plan_in(edit.tournament)).pairs_apart:
        seats = Reservation.objects.filter(player__tournament=edit.tournament, kind=Reservation.Kind.SEAT)
        fields = {
            (group, plan.field_of(own)) for group, own in seats.values_list("group", "player__division")
        }
        groups = [group for group, _ in fields]
        edit.remove(seats.filter(group__in=[group for group in groups if groups.count(group) > 1]))
