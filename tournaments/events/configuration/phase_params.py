"""An event's phases as declared parameters, such as `phases.2.rounds`. Phases count from 1."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook.advancing import ADVANCEMENT_PARAMS
from rulebook.config import SWISS_FORMAT, Config, PhaseSettings
from rulebook.formats import FORMATS
from rulebook.limits import MAX_PHASES, MAX_ROUNDS
from rulebook.messages import Message, gettext_noop, verbatim
from rulebook.params import Kind, Param
from rulebook.phases import phase_settings, scoring_phases
from tournaments.events.configuration.declared import Section, prefixed

NO_PHASE = ""  # As a format, it removes the phase.

FORMAT = Param(
    "format",
    Kind.CHOICE,
    NO_PHASE,
    gettext_noop("Format"),
    choices={**{name: format_.label for name, format_ in FORMATS.items()}, NO_PHASE: gettext_noop("None")},
)
ROUNDS = Param("rounds", Kind.INTEGER, 3, gettext_noop("Rounds"), minimum=0, maximum=MAX_ROUNDS)
CARRIES_POINTS = Param(
    "carries_points",
    Kind.BOOLEAN,
    True,
    gettext_noop("Carry the points over"),
    gettext_noop("Otherwise points and tiebreakers start again from nothing."),
)
# Every phase has these, and its format's own under `params`.
PHASE_PARAMS = (FORMAT, ROUNDS, CARRIES_POINTS, *prefixed("advancement", ADVANCEMENT_PARAMS))


def phase_sections(config: Config, spare: int = 0) -> list[Section]:
    """Return a section for each phase, and for `spare` more that can be added."""
    count = min(len(phase_settings(config)) + spare, MAX_PHASES)
    return [Section(_title(config, number), tuple(_params(config, number))) for number in range(1, count + 1)]


def _title(config: Config, number: int) -> str | Message:
    """Someone who runs plain Swiss has no need of the word “phase”."""
    if config.phase_settings:
        return Message(gettext_noop("Phase %(number)s"), {"number": number})
    return gettext_noop("First") if number == 1 else gettext_noop("Then")


def format_sections(config: Config) -> list[Section]:
    """Return the format's own parameters if there is only one phase, to stand with the other settings."""
    first, *later = scoring_phases(config)
    if later or not first.format.params:
        return []
    return [Section(first.format.label, prefixed("phases.1.params", first.format.params))]


def _params(config: Config, number: int) -> Iterator[Param]:
    path, own = f"phases.{number}", phase_settings(config)[number - 1 : number]
    offered = {
        name: format_
        for name, format_ in FORMATS.items()
        if any(phase.format == name for phase in own)
        or format_.suits(replace(config, top_cut=0, phase_settings=(PhaseSettings(name),)))
    }
    choices: dict[str, str | Message] = {name: format_.label for name, format_ in offered.items()}
    choices |= {phase.format: verbatim(phase.format) for phase in own if phase.format not in FORMATS}
    played = [*choices]

    def shown_for(formats: list[str], param: Param) -> Param:
        return replace(param, visible_when={**param.visible_when, f"{path}.format": formats})

    if not own:
        choices = {NO_PHASE: gettext_noop("None"), **choices}
    elif len(phase_settings(config)) > 1:
        choices[NO_PHASE] = gettext_noop("None: remove this phase")
    yield from prefixed(path, [FORMAT], choices=choices, default=SWISS_FORMAT if own else NO_PHASE)
    fixed = [name for name, format_ in offered.items() if format_.keeps_schedule or not format_.has_rounds]
    yield shown_for([name for name in played if name not in fixed], *prefixed(path, [ROUNDS]))
    for name, param in {p.name: p for format_ in offered.values() for p in format_.params}.items():
        readers = [key for key, format_ in offered.items() if any(p.name == name for p in format_.params)]
        yield shown_for(readers, *prefixed(f"{path}.params", [param]))
    if number > 1:
        for param in prefixed(f"phases.{number - 1}.advancement", ADVANCEMENT_PARAMS):
            yield shown_for(played, _said_of_cut(param))
        yield shown_for(played, *prefixed(path, [CARRIES_POINTS]))


def _said_of_cut(param: Param) -> Param:
    """A rule stands beside the phase that it leads to, so its figures say that they come before it."""
    if param.kind is Kind.BOOLEAN:
        return param
    label = param.label if isinstance(param.label, Message) else Message(param.label)
    return replace(param, label=Message(gettext_noop("Cut before it: %(label)s"), {"label": label}))
