"""The log's `config` object, of any version, as a `Config`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log import own_key
from interchange.log.cuts import true_size
from interchange.log.own_key import OwnKeyReader
from interchange.log.values import MAX_SEATS, read_name, stages_of
from interchange.standings_fields import STANDINGS_FIELDS, STANDINGS_FORMATS
from rulebook.config import Config, RoundSettings, StandingsExport
from rulebook.formats import FORMATS
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import gettext_noop
from rulebook.params import Param, Values
from rulebook.rulesets import RULESETS
from scoring import SCORINGS

# Version 1.0 had these on `config` itself.
_FLAT_SCORING_KEYS = (
    "win_points",
    "bye_points",
    "draw_points",
    "wager_percent",
    "wagering_starting_points",
    "draw_redistribution_fraction",
    "draw_distribution_shape",
    "redistribute_discarded_draw_points",
    "draw_discard_pod_fraction",
)
_STAGE_KEY = re.compile(r"0|[1-9][0-9]{0,3}")
_MAX_COLUMNS = 50


def read_config(node: Node, own: OwnKeyReader, warnings: Warnings) -> Config:
    ruleset_name = _ruleset_name(node, own)
    scoring_name = read_name(node.optional("scoring_logic", "ScoringDefault"))
    ruleset = RULESETS.get(ruleset_name)
    game_params, match_params = (ruleset.game_params, ruleset.match_params) if ruleset else ((), ())
    snake_pods = node.optional("snake_pods", True).boolean()
    config = Config(
        ruleset=ruleset_name,
        pod_sizes=_pod_sizes(node.take("pod_sizes")),
        scoring_logic=scoring_name,
        scoring_params=_scoring_params(node, scoring_name),
        n_rounds=node.take("n_rounds").integer(0, MAX_ROUNDS),
        top_cut=true_size(
            ruleset, node.take("top_cut").one_of(stages_of(ruleset)), own.take(own_key.CUT).get("top_cut")
        ),
        allow_bye=node.take("allow_bye").boolean(),
        max_byes=node.take("max_byes").integer(),
        game_params={p.name: node.take(p.name).param(p) for p in game_params if p.name in node.rest()}
        | own.take(own_key.KIND_OF_CUT),
        pairing_rounds=tuple(
            _round_settings(entry, match_params, own, "pairing_rounds", str(number))
            for number, entry in enumerate(node.optional("pairing_rounds", []).entries(MAX_ROUNDS), 1)
        ),
        playoff_rounds=_playoff_rounds(node.optional("playoff_rounds", {}), match_params, own),
        auto_export=node.take("auto_export").boolean(),
        standings_export=_standings_export(node.take("standings_export")),
        extra=node.rest(),
        **own.take(own_key.CONFIG),
    )
    _warn_of_unknown_rules(config, warnings)
    if not own.present and config.allow_bye and (not ruleset or "byes_first" in ruleset.pairing_options):
        config = replace(config, options={"byes_first": True})
    if not snake_pods and ruleset and ruleset.swiss_logic(config, 2) == "PairingSnake":
        config = _without_snake(config)
    return config


def _ruleset_name(config: Node, own: OwnKeyReader) -> str:
    """Our own name for the game counts, unless another program has changed the game since."""
    stated = read_name(config.optional("ruleset", "CommanderRuleset"))
    ours = RULESETS.get(own.take(own_key.RULESET).get("ruleset", ""))
    return ours.name if ours and ours.known_as == stated else stated


def _pod_sizes(node: Node) -> tuple[int, ...]:
    if node.value == []:
        raise node.unexpected(gettext_noop("a list with at least one entry"))
    return tuple(entry.integer(1, MAX_SEATS) for entry in node.entries(MAX_SEATS))


def _scoring_params(config: Node, scoring: str) -> Values:
    node = config.optional("scoring_params")
    declared = SCORINGS[scoring].params if scoring in SCORINGS else ()
    if node.value is not None:
        return node.params(declared)
    flat = {key: config.rest().pop(key) for key in _FLAT_SCORING_KEYS if key in config.rest()}
    return config.holding(flat).params(declared)


def _round_settings(
    node: Node, match_params: Sequence[Param], own: OwnKeyReader, *path: str
) -> RoundSettings:
    stated = RoundSettings(
        logic=node.optional("logic").unless_null(read_name),
        params=node.optional("params", {}).rest(),
        ruleset_params=node.optional("ruleset_params", {}).params(match_params),
        extra=node.rest(),
    )
    return replace(stated, **own.take(own_key.ROUND_SETTINGS, *path), **own.take(own_key.MATCH_PARAMS, *path))


def _playoff_rounds(node: Node, match_params: Sequence[Param], own: OwnKeyReader) -> dict[int, RoundSettings]:
    stages = {}
    for key in list(node.rest()):
        entry = node.take(key)
        if not _STAGE_KEY.fullmatch(key):
            raise entry.refusal(gettext_noop("the key must be the size of a playoff stage, such as “4”."))
        stages[int(key)] = _round_settings(entry, match_params, own, "playoff_rounds", key)
    return stages


def _standings_export(node: Node) -> StandingsExport:
    return StandingsExport(
        fields=tuple(entry.one_of(STANDINGS_FIELDS) for entry in node.take("fields").entries(_MAX_COLUMNS)),
        format=node.take("format").one_of(STANDINGS_FORMATS),
        dir=node.take("dir").text(),
        extra=node.rest(),
    )


def _without_snake(config: Config) -> Config:
    first, second = config.round_settings(1), config.round_settings(2)
    pinned = replace(second, logic=second.logic or "PairingDefault")
    return replace(config, pairing_rounds=(first, pinned, *config.pairing_rounds[2:]))


def _warn_of_unknown_rules(config: Config, warnings: Warnings) -> None:
    if config.ruleset not in RULESETS:
        warnings.add(
            gettext_noop(
                "config.ruleset: Podium does not know the game “%(name)s”. Its tables and results are kept; "
                "choose a game in the settings to carry on."
            ),
            name=config.ruleset,
        )
    elif config.top_cut and config.top_cut not in RULESETS[config.ruleset].playoffs:
        warnings.add(
            gettext_noop(
                "config.top_cut: this game has no top %(size)s. Choose another cut in the settings."
            ),
            size=config.top_cut,
        )
    for name in dict.fromkeys(phase.format for phase in config.phase_settings if phase.format not in FORMATS):
        warnings.add(
            gettext_noop(
                "podium.phase_settings: Podium does not know the format “%(name)s”. Its rounds are kept, "
                "and are ranked and paired as Swiss."
            ),
            name=name,
        )
    if config.scoring_logic not in SCORINGS:
        warnings.add(
            gettext_noop(
                "config.scoring_logic: Podium does not know the scoring “%(name)s”. "
                "Choose a scoring to see standings."
            ),
            name=config.scoring_logic,
        )
