"""The usual length of an event with divisions: rounds by each field, and cuts by division."""

from collections import Counter
from dataclasses import replace

from rulebook.config import Config
from rulebook.divisions.plan import Counts, plan_for
from rulebook.presets import suggested_length, with_suggested_length


def with_suggested_lengths(config: Config, present: Counts, *, started: bool = False) -> Config:
    """The settings for these players. The event has the longest field's rounds and the largest cut."""
    plan = plan_for(config, present, started=started)
    if not plan or config.phase_settings:
        return with_suggested_length(config, sum(present.values()))
    sizes = Counter(config.division_of(stored) for stored in Counter(present).elements())
    rounds = {name: _rounds(config, field.players) for field in plan.fields for name in field.divisions}
    cuts = {name: _cut(config, sizes[name]) for name in plan.divisions}
    longest, largest = max(rounds.values()), max(cuts.values())
    divisions = tuple(
        replace(
            each,
            n_rounds=None if rounds.get(each.name, longest) == longest else rounds[each.name],
            top_cut=None if cuts.get(each.name, largest) == largest else cuts[each.name],
        )
        for each in config.divisions
    )
    # A game's longest schedule can come with settings for its last round.
    config = with_suggested_length(config, max(field.players for field in plan.fields))
    return replace(config, n_rounds=longest, top_cut=largest, divisions=divisions)


def _rounds(config: Config, players: int) -> int:
    """Where the game's table goes straight to a bracket, Swiss takes its place, since the cuts come last."""
    rounds = suggested_length(config, players).rounds or (players - 1).bit_length()
    everyone_met = players - 1 + players % 2
    return max(1, min(rounds, everyone_met) if config.pod_sizes == (2,) else rounds)


def _cut(config: Config, players: int) -> int:
    """None that the whole division would make."""
    cut = suggested_length(config, players).cut
    return cut if cut < players else 0
