"""The formats that hold a whole event. To add one, write its module and register it here."""

from collections.abc import Callable
from dataclasses import dataclass

from interchange.imported import Imported
from interchange.log.reader import read_log
from interchange.log.writer import write_log
from interchange.memory import collector_paused
from interchange.source import Source
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.registry import Registry
from rulebook.snapshot import Tournament

HAND_OVER_KEY = "podium_hand_over"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    label: str
    summary: str
    ending: str
    media_type: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Imported]
    write: Callable[[Tournament], bytes]
    scope: str = gettext_noop("any event")  # The events that it `suits`, in words.
    suits: Callable[[Tournament], bool] = lambda event: True
    # What this event has that the format cannot hold.
    losses: Callable[[Tournament], tuple[Message, ...]] = lambda event: ()

    def export(self, event: Tournament) -> bytes:
        if not self.suits(event):
            raise RuleError(
                "unsuited_format",
                gettext_noop("%(format)s is only for %(scope)s. Export this event as a log."),
                format=Message(self.label),
                scope=Message(self.scope),
            )
        return self.write(event)


LOG = Format(
    name="log",
    label=gettext_noop("Tournament log"),
    summary=gettext_noop(
        "The whole event as open JSON, version 1.2, for Podium and EDH_matchmaker. "
        "It holds decklists and staff's tags, but no draft round and nobody's link."
    ),
    ending=".json",
    media_type="application/json",
    recognises=lambda source: not source.keys.keys().isdisjoint({"format_version", "uid", "config"}),
    read=lambda source: read_log(source.data),
    write=write_log,
)

# From the most general to the most particular.
FORMATS = Registry(LOG)


def format_for(file_name: str) -> Format:
    """The format that a file's ending asks for, or else the log."""
    named = (each for each in reversed(tuple(FORMATS.values())) if file_name.lower().endswith(each.ending))
    return next(named, LOG)


@collector_paused()
def is_hand_over(source: Source) -> bool:
    return HAND_OVER_KEY in source.keys


@collector_paused()
def recognise(source: Source) -> Format:
    """By content alone, whatever the file is called."""
    for each in reversed(tuple(FORMATS.values())):
        if each.recognises(source):
            return each
    if is_hand_over(source):
        raise RuleError(
            "hand_over_file",
            gettext_noop("This is a hand-over file. Import it on a server, which can export it as a log."),
        )
    raise RuleError(
        "unknown_format",
        gettext_noop(
            "This is not an event in a format that Podium reads: a tournament log, "
            "Golden's .cjson from April 2017 on, NRTM JSON or .mtgr game records."
        ),
    )


def read_event(data: bytes) -> Imported:
    source = Source(data)
    return recognise(source).read(source)
