"""What an organizer can start from, and which settings a choice of tiebreakers changes."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from rulebook.config import Config
from rulebook.games import game_key, takes_any_game
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values
from rulebook.presets import PRESETS, Preset
from scoring.chains import TIEBREAK_SETTINGS, Chain
from scoring.tiebreakers.settings import ORDER, choosing


class Usual(NamedTuple):
    """Tiebreakers that come ready-made."""

    name: str
    label: str
    chain: Chain


def chain_of(config: Config) -> Chain:
    if chain := Chain.of(config):
        return chain
    raise RuleError("no_tiebreakers", gettext_noop("This event's scoring has no tiebreakers to choose."))


def fingerprint(config: Config) -> str:
    """Return a text that changes with the scoring and with any setting of the tiebreakers."""
    values = [config.scoring_logic, *map(config.scoring_params.get, TIEBREAK_SETTINGS)]
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def usual_chains(saved: Chain) -> list[Usual]:
    """Return the game's own tiebreakers and its variants, each once.

    An event does not remember its preset. A game that has none can borrow any other's.
    """
    distinct: list[Usual] = []
    for usual in _candidates(saved):
        if not any(usual.chain.ranks_as(other.chain) for other in distinct):
            distinct.append(usual)
    return distinct


def _candidates(saved: Chain) -> Iterator[Usual]:
    config = saved.config
    alike = [preset for preset in PRESETS.values() if preset.config.scoring_logic == config.scoring_logic]
    presets: list[Preset] = [preset for preset in alike if game_key(preset.config) == game_key(config)]
    if takes_any_game(config) and not any(preset.config.option("game_name") for preset in presets):
        presets = [preset for preset in alike if preset.config.ruleset == config.ruleset]
    for preset in presets:
        yield Usual(preset.name, preset.label, saved.as_in(preset.config.scoring_params))
    if not presets:
        yield Usual(saved.scoring.name, saved.scoring.label, saved.as_in({}))
    if any(preset.config.scoring_params.get(ORDER.name) for preset in presets):
        # Such a game has no way to a round robin's own but to choose them.
        for format_ in (phase.format for phase, _ in saved.by_phase if phase.format.tiebreakers):
            yield Usual(format_.name, format_.label, saved.with_values(choosing(format_.tiebreakers)))


def changes_between(saved: Chain, wanted: Chain) -> dict[str, object]:
    """Return the scoring parameters to set, which are none if both rank alike.

    A choice that ranks as the game's own is spelled as that, so that the event's files say nothing new.
    """
    if wanted.ranks_as(saved):
        return {}
    usual = next((each.chain for each in usual_chains(saved) if each.chain.ranks_as(wanted)), None)
    values: Values = usual.values if usual else wanted.values_in_use
    return {name: value for name, value in values.items() if value != saved.values[name]}
