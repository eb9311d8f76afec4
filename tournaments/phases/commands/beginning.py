"""Beginning a phase: benching those who do not go on, and drawing its groups."""

import secrets

import pairing
from rulebook import snapshot
from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import find_players
from tournaments.core.storing import store_group_seats
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.standings.queries.computed import exact_standings


def begin_phase(actor: Account, tournament: Tournament, seed: int | None = None) -> bool:
    """Do what the next round's phase needs before it can be paired. Return whether it did anything."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if not edit.tournament.config.phase_settings:
            return False
        loaded = load_snapshot(tournament.pk)
        before = loaded.event
        if (phase := pairing.coming_phase(before)) is None:
            return False
        standings = exact_standings(loaded, edit.tournament, len(before.rounds))
        after = pairing.begin_phase(before, secrets.randbits(32) if seed is None else seed, standings)
        if after == before:
            return False
        _store(edit, before, after)
        message = Message(
            gettext_noop("Made the field ready for round %(number)s: %(format)s."),
            {"number": len(before.rounds) + 1, "format": Message(phase.format.label)},
        )
        edit.record(Action.BEGIN_PHASE, message)
    return True


def _store(edit: Edit, before: snapshot.Tournament, after: snapshot.Tournament) -> None:
    out = [p.uid for p in after.players if p.status is not before.players_by_uid[p.uid].status]
    players = find_players(edit.tournament, out) if out else []
    edit.remove(Reservation.objects.filter(player__in=players))
    for player in players:
        edit.update(player, status=Player.Status.BENCHED.value, cut_after=len(before.rounds))
    store_group_seats(edit, after.players)
    if after.config != before.config:
        edit.update(edit.tournament, settings=after.config.to_json())
