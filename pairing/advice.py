"""Settings that are valid but unlikely to do what the organizer wants."""

from collections.abc import Iterator

from pairing.history import sides_at
from pairing.logics import LOGICS, swiss_pairing
from pairing.options import pairing_options
from pairing.playoffs import PLAYOFFS
from pairing.playoffs.elimination import DOUBLE_LABEL
from pairing.tables import usable_tables
from rulebook.config import SWISS, Config
from rulebook.cuts import DOUBLE_LOGIC
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import resolve
from rulebook.rulesets import ruleset_for
from rulebook.schedule import check_length
from scoring import SCORINGS


def config_warnings(config: Config) -> tuple[Message, ...]:
    try:
        return (
            *_about_length(config),
            *_about_points(config),
            *_about_logics(config),
            *_about_seating(config),
        )
    except RuleError as error:
        return (error.message,)


def logic_label(logic: str) -> str:
    """What to call a round's `logic`. One that only another program knows keeps its own name."""
    if logic in LOGICS:
        return LOGICS[logic].label
    if logic == DOUBLE_LOGIC:
        return DOUBLE_LABEL
    return next((playoff.label for playoff in PLAYOFFS.values() if playoff.is_called(logic)), logic)


def stand_in_notice(number: int, wanted: str, used: str) -> Message:
    return Message(
        gettext_noop(
            "Round %(number)s is set to “%(wanted)s”, which Podium cannot use for these pod sizes, "
            "so it is paired with “%(used)s”. Choose another pairing in the settings."
        ),
        {"number": number, "wanted": wanted, "used": Message(logic_label(used))},
    )


def _about_points(config: Config) -> Iterator[Message]:
    if config.scoring_logic not in SCORINGS:
        return
    points = resolve(SCORINGS[config.scoring_logic].params, config.scoring_params)
    if not {"win_points", "draw_points", "bye_points"} <= points.keys():
        return
    size, win, draw = max(config.pod_sizes), points["win_points"], points["draw_points"]
    if size * draw > win:
        yield Message(
            gettext_noop(
                "A table of %(size)s that draws earns %(total)s points, and a win only %(win)s, so it pays "
                "to agree a draw. Raise the points for a win or lower those for a draw."
            ),
            {"size": size, "total": size * draw, "win": win},
        )
    # Points are by the game where a game has sides, and a round is one game on each unless seats are sides.
    sides = ruleset_for(config).sides
    games = len(sides) if sides and not sides_at(config, SWISS) else 1
    if config.allow_bye and points["bye_points"] > win * games:
        yield Message(gettext_noop("A bye scores more than a win. Lower the points for a bye."))


def _about_length(config: Config) -> Iterator[Message]:
    try:
        check_length(config)
    except RuleError as error:
        yield error.message


def _about_logics(config: Config) -> Iterator[Message]:
    for number, settings in enumerate(config.pairing_rounds[: config.n_rounds], 1):
        used = swiss_pairing(config, number).name
        if settings.logic not in (None, used):
            yield stand_in_notice(number, str(settings.logic), used)


def _about_seating(config: Config) -> Iterator[Message]:
    options = pairing_options(config)
    if not usable_tables(options):
        yield Message(gettext_noop("The last table comes before the first, so no round can be paired."))
    if len(config.pod_sizes) == 1 and config.pod_sizes != (2,) and not config.allow_bye:
        yield Message(
            gettext_noop(
                "With one pod size and no byes, a round can be paired only for a multiple of %(size)s "
                "players. Allow another pod size or byes."
            ),
            {"size": config.pod_sizes[0]},
        )
    if options["meet_new_people"] and options["last_round_by_standing"]:
        yield Message(
            gettext_noop("The last Swiss round is paired by standing, although earlier rounds ignore points.")
        )
