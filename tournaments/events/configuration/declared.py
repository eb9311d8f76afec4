"""Every setting of an event as a declared parameter, named by its path in the stored settings.

The settings pages, the API and the command that changes settings all work from this list.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import interchange
from pairing import PAIRINGS
from rulebook.config import SWISS, SWISS_FORMAT, Config
from rulebook.cuts import CUTS_IT_SUITS
from rulebook.deck_formats import asks_for_commander
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import Message, gettext_noop, verbatim
from rulebook.options import (
    BY_STANDING_NEEDS_CUT,
    CUT_GAMES_TO_WIN,
    CUT_MINUTES,
    GAME_NAME,
    HAS_DECKS,
    PAIRING_OPTIONS,
    REGISTRATION_OPTIONS,
    ROOM_OPTIONS,
    ROUND_MINUTES,
    SEEDED_ROUND,
    VISIBILITY_OPTIONS,
)
from rulebook.params import Kind, Param
from rulebook.phases import open_phase_at, phase_at, scoring_phases
from rulebook.rulesets import RULESETS
from rulebook.rulesets.base import Ruleset
from rulebook.schedule import playoff_plan, round_title
from scoring import SCORINGS
from scoring.chains import TIEBREAK_SETTINGS
from tournaments.decks.formats import deck_format_param
from tournaments.events.configuration.open_play import for_open_play, is_all_open
from tournaments.events.configuration.own_game import tables_params

ON_TIEBREAKERS_PAGE = tuple(f"scoring_params.{name}" for name in TIEBREAK_SETTINGS)


@dataclass(frozen=True)
class Section:
    title: str | Message
    params: tuple[Param, ...]
    announced: bool = False  # Players read it on the event's “About” page.


def event_sections(config: Config) -> list[Section]:
    ruleset = RULESETS.get(config.ruleset)
    scoring = Section(gettext_noop("Scoring"), tuple(_scoring_params(config, ruleset)), announced=True)
    if ruleset is None:
        games = {config.ruleset: verbatim(config.ruleset)} | {name: r.label for name, r in RULESETS.items()}
        game = Param("ruleset", Kind.CHOICE, config.ruleset, gettext_noop("Game"), choices=games)
        return [Section(gettext_noop("Format"), (game,)), scoring]
    options = [param for param in PAIRING_OPTIONS if param.name in ruleset.pairing_options]
    if ruleset.any_game and "last_round_by_standing" in ruleset.pairing_options:
        options.insert(
            [param.name for param in options].index("last_round_by_standing") + 1, BY_STANDING_NEEDS_CUT
        )
    registration = (*REGISTRATION_OPTIONS, HAS_DECKS) if ruleset.any_game else REGISTRATION_OPTIONS
    tuning = {param.name: param for logic in _suitable_pairings(config) for param in logic.params}
    sections = [
        Section(gettext_noop("Format"), tuple(_format_params(config, ruleset)), announced=True),
        Section(gettext_noop("In the room"), tuple(_room_params(ruleset))),
        Section(gettext_noop("Registration"), prefixed("options", registration)),
        Section(
            gettext_noop("Who sees what"),
            prefixed("options", _visibility_options(config, ruleset)),
            announced=True,
        ),
        scoring,
        Section(
            gettext_noop("Pairing"),
            prefixed("options", [*options, SEEDED_ROUND]) + prefixed("pairing_defaults", tuning.values()),
        ),
        Section(gettext_noop("Seats and simulation"), prefixed("game_params", _rate_params(ruleset))),
        Section(gettext_noop("Exports"), _EXPORT_PARAMS),
    ]
    if not is_all_open(config):
        return sections
    return [replace(each, params=tuple(for_open_play(config, p) for p in each.params)) for each in sections]


def round_sections(config: Config) -> list[Section]:
    """Return the settings that single rounds may override. Each takes None, for "as the event does"."""
    ruleset = RULESETS.get(config.ruleset)
    if ruleset is None:
        return []
    swiss = [
        Section(
            round_title(config, number, SWISS),
            _round_pairing(config, ruleset, number)
            + prefixed(f"pairing_rounds.{number}.ruleset_params", ruleset.entry_params if number > 1 else ())
            + _round_match(config, ruleset, SWISS, f"pairing_rounds.{number}"),
        )
        for number in range(1, config.n_rounds + 1)
        if not open_phase_at(config, number)
    ]
    playoff = [
        Section(
            round_title(config, 0, stage.size),
            _round_match(config, ruleset, stage.size, f"playoff_rounds.{stage.size}"),
        )
        for stage in playoff_plan(config)
    ]
    return swiss + playoff


def params_by_name(sections: Iterable[Section]) -> dict[str, Param]:
    return {param.name: param for section in sections for param in section.params}


def prefixed(path: str, params: Iterable[Param], **changes: Any) -> tuple[Param, ...]:
    return tuple(
        replace(
            param,
            name=f"{path}.{param.name}",
            visible_when={f"{path}.{other}": value for other, value in param.visible_when.items()},
            **changes,
        )
        for param in params
    )


def _room_params(ruleset: Ruleset) -> Iterator[Param]:
    for param in ROOM_OPTIONS:
        yield from prefixed("options", [param])
        if param is ROUND_MINUTES and ruleset.any_game:
            yield _if_cut(CUT_MINUTES, ruleset)


def _if_cut(option: Param, ruleset: Ruleset) -> Param:
    return replace(option, name=f"options.{option.name}", visible_when={"top_cut": list(ruleset.playoffs)})


def _visibility_options(config: Config, ruleset: Ruleset) -> Iterator[Param]:
    """The setting for commanders is also for archetypes and deck details, so its label follows the event."""
    for param in VISIBILITY_OPTIONS:
        if param.name == "standings_shown_to":
            yield param
        elif ruleset.has_decks:
            is_reworded = param.name == "commanders_shown_to" and not asks_for_commander(config)
            label = _deck_names_label(ruleset) if is_reworded else param.label
            condition = {HAS_DECKS.name: True} if ruleset.any_game else param.visible_when
            yield replace(param, label=label, visible_when=condition)


def _deck_names_label(ruleset: Ruleset) -> str:
    if ruleset.player_params:
        return gettext_noop("Show deck details and archetypes to")
    return gettext_noop("Show archetypes to")


def _rate_params(ruleset: Ruleset) -> list[Param]:
    """Return the game's own parameters that are rates. The others shape the format."""
    return [param for param in ruleset.game_params if param.kind is Kind.NUMBER]


def _rounds_param(config: Config) -> Param:
    phases = scoring_phases(config)
    label, help_ = (
        gettext_noop("Swiss rounds"),
        gettext_noop(
            "0, with a cut, is elimination from the start. The rounds of a cut count towards the limit."
        ),
    )
    if any(phase.format.name != SWISS_FORMAT for phase in phases):
        label, help_ = gettext_noop("Rounds"), gettext_noop("Not counting those of a cut.")
    if len(phases) > 1:
        help_ = gettext_noop("In all, before any playoff. “Structure” shows how they are divided.")
    elif not phases[0].format.has_rounds:
        help_ = gettext_noop("This format has no set rounds, so Podium keeps this figure itself.")
    # The command lowers the maximum for a cut, which can change in the same save.
    return Param("n_rounds", Kind.INTEGER, 5, label, help_, minimum=0, maximum=MAX_ROUNDS)


def _format_params(config: Config, ruleset: Ruleset) -> Iterator[Param]:
    if ruleset.any_game or config.option("game_name"):
        yield from prefixed("options", [GAME_NAME])
    if ruleset.has_decks and (deck_format := deck_format_param(config)):
        condition = {HAS_DECKS.name: True} if ruleset.any_game else {}
        yield from prefixed("options", [replace(deck_format, visible_when=condition)])
    yield from tables_params(config)
    yield _rounds_param(config)
    yield _cut_param(ruleset)
    for param in prefixed("game_params", (p for p in ruleset.game_params if p not in _rate_params(ruleset))):
        sizes = CUTS_IT_SUITS.get(param.name.removeprefix("game_params."))
        yield replace(param, visible_when={**param.visible_when, "top_cut": list(sizes)}) if sizes else param
    yield from prefixed("match_defaults", (p for p in ruleset.match_params if p not in ruleset.entry_params))
    if ruleset.any_game and any(param.name == "games_to_win" for param in ruleset.match_params):
        yield _if_cut(CUT_GAMES_TO_WIN, ruleset)
    if len(ruleset.pod_sizes) > 1:
        yield Param(
            "pod_sizes",
            Kind.INTEGER,
            [4, 3],
            gettext_noop("Pod sizes"),
            gettext_noop("The preferred size first, as in 4, 3."),
            minimum=min(ruleset.pod_sizes),
            maximum=max(ruleset.pod_sizes),
            many=True,
        )
    if not ruleset.needs_byes:
        yield Param("allow_bye", Kind.BOOLEAN, True, gettext_noop("Allow byes"))
    yield Param(
        "max_byes",
        Kind.INTEGER,
        2,
        gettext_noop("Most byes for one player"),
        minimum=int(ruleset.needs_byes),
        maximum=MAX_ROUNDS,
    )


def _cut_param(ruleset: Ruleset) -> Param:
    """Return a list to choose from or, in a game that has every size, a number to type."""
    cuts = {size: Message(gettext_noop("Top %(size)s"), {"size": size}) for size in ruleset.playoffs}
    param = Param("top_cut", Kind.CHOICE, 0, gettext_noop("Cut"), choices={0: gettext_noop("No cut"), **cuts})
    if not ruleset.usual_cuts:
        return param
    help_ = gettext_noop("How many players make it, or 0 for no cut. Any byes go to the top seeds.")
    return replace(param, kind=Kind.INTEGER, help=help_, minimum=0, maximum=max(cuts))


def _scoring_params(config: Config, ruleset: Ruleset | None) -> Iterator[Param]:
    has_own = any(config.ruleset in scoring.rulesets for scoring in SCORINGS.values())
    offered = [
        scoring
        for scoring in SCORINGS.values()
        if ruleset is None
        or scoring.name == config.scoring_logic
        or config.ruleset in scoring.rulesets
        or (not (has_own or scoring.rulesets) and set(ruleset.pod_sizes) & set(scoring.pod_sizes))
    ]
    choices = {config.scoring_logic: verbatim(config.scoring_logic)} | {s.name: s.label for s in offered}
    yield Param("scoring_logic", Kind.CHOICE, config.scoring_logic, gettext_noop("Scoring"), choices=choices)
    # Scorings share fields by name. The one in use comes last, so that its defaults are the ones shown.
    in_order = sorted(offered, key=lambda scoring: scoring.name == config.scoring_logic)
    for name, param in {param.name: param for scoring in in_order for param in scoring.params}.items():
        readers = [scoring.name for scoring in offered if any(p.name == name for p in scoring.params)]
        (field,) = prefixed("scoring_params", [param])
        yield replace(field, visible_when={**field.visible_when, "scoring_logic": readers})


def _suitable_pairings(config: Config) -> list[Any]:
    return [logic for logic in PAIRINGS.values() if logic.is_offered(config)]


def _round_pairing(config: Config, ruleset: Ruleset, number: int) -> tuple[Param, ...]:
    if phase_at(config, number).format.keeps_schedule:
        return ()  # The format says who meets whom.
    path = f"pairing_rounds.{number}"
    logics = _suitable_pairings(config)
    usual = ruleset.swiss_logic(config, number)
    choices = {logic.name: logic.label for logic in logics}
    if chosen := config.round_settings(number).logic:
        choices.setdefault(chosen, verbatim(chosen))
    params = [Param(f"{path}.logic", Kind.CHOICE, usual, gettext_noop("Pairing"), choices=choices)]
    for name, param in {param.name: param for logic in logics for param in logic.params}.items():
        readers = [logic.name for logic in logics if any(p.name == name for p in logic.params)]
        (field,) = prefixed(f"{path}.params", _with_defaults([param], config.pairing_defaults))
        params.append(
            replace(field, visible_when={f"{path}.logic": [*readers, ""] if usual in readers else readers})
        )
    return tuple(params)


def _round_match(config: Config, ruleset: Ruleset, stage: int, path: str) -> tuple[Param, ...]:
    minutes = replace(ROUND_MINUTES, name="minutes", default=config.default_minutes_at(stage), help="")
    usual = (param for param in ruleset.match_params if param not in ruleset.entry_params)
    match = _with_defaults(usual, config.match_defaults_at(stage))
    return prefixed(f"{path}.ruleset_params", match) + prefixed(path, [minutes])


def _with_defaults(params: Iterable[Param], defaults: Any) -> list[Param]:
    return [replace(param, default=defaults.get(param.name, param.default), help="") for param in params]


_EXPORT_PARAMS = (
    Param(
        "auto_export",
        Kind.BOOLEAN,
        False,
        gettext_noop("Keep standings and pairings files up to date"),
        gettext_noop("They are written under “exports” in the server's data folder."),
    ),
    Param(
        "standings_export.format",
        Kind.CHOICE,
        0,
        gettext_noop("Format of the standings file"),
        choices={number: verbatim(name) for number, name in interchange.STANDINGS_FORMATS.items()},
        visible_when={"auto_export": True},
    ),
    Param(
        "standings_export.fields",
        Kind.CHOICE,
        [0, 2, 4, 3],
        gettext_noop("Columns in exported standings"),
        choices=interchange.STANDINGS_FIELDS,
        many=True,
    ),
)
