"""The shapes of event that are played. Together they have every format."""

from dataclasses import dataclass, replace

from rulebook.config import Advancement, Config, Division, PhaseSettings
from rulebook.divisions import with_divisions
from rulebook.phases import with_phases
from rulebook.presets import PRESETS


@dataclass(frozen=True)
class Shape:
    config: Config
    sizes: range  # Of the field.


def shape(preset, fewest, most, *phases, cut=0, **game_params):
    config = PRESETS[preset].config
    config = replace(config, top_cut=cut, game_params={**config.game_params, **game_params})
    return Shape(with_phases(config, phases), range(fewest, most + 1))


def divided(preset, fewest, most, pairing, *divisions, rounds, cut):
    config = replace(PRESETS[preset].config, n_rounds=rounds, top_cut=cut)
    return Shape(with_divisions(config, divisions, pairing), range(fewest, most + 1))


def swiss(rounds, **settings):
    return PhaseSettings(rounds=rounds, **settings)


def draft(rounds, **params):
    return PhaseSettings("draft", rounds, params)


def round_robin(advancement=None, **params):
    return PhaseSettings("round-robin", 3, params, advancement)


SHAPES = {
    "mtg": shape("mtg", 6, 9, swiss(3), cut=4),
    "commander": shape("commander", 8, 11, swiss(3), cut=4),
    "modified-hareruya": shape("modified-hareruya", 8, 11, swiss(2), cut=4),
    "netrunner": shape("netrunner", 6, 9, swiss(2), cut=4),
    "netrunner-single": shape("netrunner-single", 6, 9, swiss(3), cut=3),
    "draft": shape("draft", 12, 14, draft(3)),
    "draft, Swiss and a cut": shape("draft", 7, 13, draft(2, across_pods=True), swiss(1), cut=4),
    "two drafts": shape("draft", 12, 13, replace(draft(2), advancement=Advancement(top=8)), draft(2)),
    "round robin": shape("round-robin", 4, 5, round_robin()),
    "double round robin": shape("round-robin", 3, 3, round_robin(double=True, strike_early_drops=True)),
    "groups, Swiss and a top 6": shape(
        "round-robin",
        10,
        12,
        round_robin(Advancement(top=8), groups=3),
        swiss(1, carries_points=False),
        cut=6,
    ),
    "day two": shape("mtg", 9, 11, swiss(2, advancement=Advancement(points=3)), swiss(2), cut=2),
    "a top 5 with third place": shape("mtg", 7, 9, swiss(1), cut=5, third_place=True),
    "double elimination": shape("mtg", 6, 8, swiss(1), cut=5, cut_format="double"),
    "open play": shape("commander-open", 9, 13, PhaseSettings("open-play", 5), cut=4),
    "double losses": shape("one-piece", 6, 9, swiss(3), cut=4),
    "draws and double losses in a round robin": shape("custom", 4, 5, round_robin()),
    "places": shape("commander-places", 8, 11, swiss(3), cut=4),
    "scores": shape("custom-pods", 7, 10, swiss(2), cut=4, table_report="lowest_score"),
    "two-headed-giant": shape("two-headed-giant", 6, 8, draft(2), cut=2),
    "mtg-trios": shape("mtg-trios", 5, 7, swiss(2), cut=3),
    "divisions apart": divided(
        "pokemon",
        12,
        14,
        "apart",
        Division("Junior", 2, 1),
        Division("Senior", 0),
        Division("Masters"),
        rounds=2,
        cut=4,
    ),
    "divisions by the rule": divided(
        "mtg", 11, 14, "small_ones_join", Division("Young", 3, 1), Division("Old"), rounds=2, cut=2
    ),
}
