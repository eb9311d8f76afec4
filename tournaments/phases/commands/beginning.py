"""Beginning a phase: benching those who do not go on, and drawing its groups."""

import secrets
from collections.abc import Iterator
from functools import reduce

import pairing
from pairing.phases import schedule_under_way
from rulebook import snapshot
from rulebook.advancing import advancement_due, cuts_made, has_steps_between_rounds
from rulebook.messages import Message, gettext_noop
from rulebook.phases import Phase, groups_in, phase_at
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.core.storing import store_group_seats
from tournaments.core.text import listed
from tournaments.models import Account, Tournament
from tournaments.phases.commands.cuts import bench
from tournaments.standings.queries.computed import exact_standings


def needs_beginning(event: snapshot.Tournament) -> bool:
    """Return whether `begin_phase` may have something to do. It needs no standings."""
    if not has_steps_between_rounds(event.config):
        return False
    phase = schedule_under_way(event) or pairing.coming_phase(event)
    return bool(phase and (phase.format.has_groups or advancement_due(event.config, len(event.rounds))))


def begin_phase(
    actor: Account, tournament: Tournament, seed: int | None = None, *, revision: int | None = None
) -> bool:
    """Do what the next round's phase needs before it can be paired. Return whether it did anything.

    With `revision`, only the cut that the actor previewed is made.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        loaded = load_snapshot(tournament.pk)
        before, played = loaded.event, len(loaded.event.rounds)
        if not needs_beginning(before):
            return False
        if advancement_due(before.config, played) and revision not in (None, loaded.play_revision):
            raise cut_outdated()
        standings = exact_standings(loaded, edit.tournament, played)
        after = pairing.begin_phase(before, secrets.randbits(32) if seed is None else seed, standings)
        if after == before:
            return False
        out = [p.uid for p in after.players if p.status is not before.players_by_uid[p.uid].status]
        bench(edit, out, played)
        store_group_seats(edit, after.players)
        edit.set_config(after.config)
        edit.record(Action.BEGIN_PHASE, reduce(_joined, _news(before, after)))
    return True


def cut_outdated() -> ConflictError:
    return ConflictError(
        "cut_outdated", gettext_noop("Results or players have changed. Look at the cut again.")
    )


def _joined(first: Message, second: Message) -> Message:
    return Message("%(first)s %(second)s", {"first": first, "second": second})


def _news(before: snapshot.Tournament, after: snapshot.Tournament) -> Iterator[Message]:
    """Yield a sentence for each thing that was done, and at least one."""
    played = len(before.rounds)
    phase = phase_at(after.config, played + 1)
    if is_cut := played in set(cuts_made(after.config)) - set(cuts_made(before.config)):
        yield Message(
            gettext_noop("%(staying)s of %(before)s players went on after round %(number)s."),
            {"staying": len(after.active_players), "before": len(before.active_players), "number": played},
        )
    if groups_in(before, phase.number) != groups_in(after, phase.number):
        yield _about_groups(before, after, phase)
    elif not is_cut:
        template = gettext_noop("Set the number of rounds to %(count)s, to fit the groups.")
        yield Message(template, {"count": after.config.n_rounds})


def _about_groups(before: snapshot.Tournament, after: snapshot.Tournament, phase: Phase) -> Message:
    groups, seated = groups_in(after, phase.number), set[str]().union(*groups_in(before, phase.number))
    label = Message(phase.format.label)
    if seated:
        template = gettext_noop("%(format)s: found seats for late arrivals: %(count)s.")
        return Message(template, {"format": label, "count": len(set[str]().union(*groups) - seated - {""})})
    template = gettext_noop("%(format)s: made the draw for round %(number)s, in groups of %(sizes)s.")
    sizes = listed([len(group) for group in groups])
    return Message(template, {"format": label, "number": len(before.rounds) + 1, "sizes": sizes})
