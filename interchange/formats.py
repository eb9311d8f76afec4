"""The formats that hold a whole event. To add one, write its module and register it here."""

from collections.abc import Callable
from dataclasses import dataclass

from interchange import cjson, mtgr, nrtm
from interchange.imported import Imported
from interchange.log.differences import log_differences
from interchange.log.reader import read_parsed_log
from interchange.log.writer import write_log
from interchange.memory import collector_paused
from interchange.netrunner import exporting as netrunner
from interchange.source import Source
from rulebook.games import takes_any_game
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.registry import Registry
from rulebook.snapshot import Tournament

HAND_OVER_KEY = "podium_hand_over"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    label: str
    summary: str
    programs: tuple[str, ...]  # That write it.
    ending: str
    media_type: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Imported]
    write: Callable[[Tournament], bytes]
    scope: str = gettext_noop("any event")  # The events that it `suits`, in words.
    suits: Callable[[Tournament], bool] = lambda event: True
    # What this event loses on its way to another program.
    losses: Callable[[Tournament], tuple[Message, ...]] = lambda event: ()
    holds_all: bool = False  # Then its `losses` are in the file, and only other programs pass over them.

    def export(self, event: Tournament) -> bytes:
        if not self.suits(event):
            raise RuleError(
                "unsuited_format",
                gettext_noop("%(format)s is only for %(scope)s. Export this event as a log."),
                format=Message(self.label),
                scope=Message(self.scope),
            )
        return self.write(event)


def _has_duels(event: Tournament) -> bool:
    sizes = [len(pod.players) for round_ in event.rounds for pod in round_.pods]
    return max(sizes or event.config.pod_sizes) <= 2 and not takes_any_game(event.config)


LOG = Format(
    name="log",
    label=gettext_noop("Tournament log"),
    summary=gettext_noop(
        "The whole event as open JSON, for Podium and, if the game is Commander, Magic or Catan, "
        "EDH_matchmaker. It holds decklists and staff's tags, but no draft round and nobody's link."
    ),
    programs=("Podium", "EDH_matchmaker"),
    ending=".json",
    media_type="application/json",
    recognises=lambda source: not source.keys.keys().isdisjoint({"format_version", "uid", "config"}),
    read=lambda source: read_parsed_log(source.root),
    write=write_log,
    losses=log_differences,
    holds_all=True,
)

CJSON = Format(
    name="cjson",
    label=gettext_noop("Golden .cjson"),
    summary=gettext_noop("The players and Swiss rounds, to carry on in Golden."),
    programs=("Golden",),
    ending=".cjson",
    media_type="application/json",
    recognises=lambda source: cjson.looks_like_cjson(source.keys),
    read=lambda source: cjson.read_cjson(source.root),
    write=cjson.write_cjson,
    scope=netrunner.SCOPE,
    suits=netrunner.suits,
    losses=cjson.cjson_losses,
)
NRTM = Format(
    name="nrtm",
    label=gettext_noop("NRTM JSON"),
    summary=gettext_noop("Standings, identities, rounds and the cut, to upload to AlwaysBeRunning."),
    programs=("Cobra", "NRTM", "Aesop's Tables"),
    ending=".nrtm.json",
    media_type="application/json",
    recognises=lambda source: nrtm.looks_like_nrtm(source.keys),
    read=lambda source: nrtm.read_nrtm(source.root),
    write=nrtm.write_nrtm,
    scope=netrunner.SCOPE,
    suits=netrunner.suits,
    losses=nrtm.nrtm_losses,
)
MTGR = Format(
    name="mtgr",
    label=gettext_noop(".mtgr game records"),
    summary=gettext_noop("Every game as an .mtgr record, with its moves where a recording was handed in."),
    programs=("MyMTGO",),
    ending=".mtgr",
    media_type="text/plain; charset=utf-8",
    recognises=lambda source: mtgr.looks_like_mtgr(source.data),
    read=lambda source: mtgr.read_mtgr(source.data),
    write=mtgr.write_mtgr,
    scope=gettext_noop("events of two-player matches of Magic or Netrunner"),
    suits=_has_duels,
    losses=mtgr.mtgr_losses,
)

FORMATS = Registry(LOG, CJSON, NRTM, MTGR)
_PARTICULAR_FIRST = tuple(FORMATS.values())[::-1]


def format_for(file_name: str) -> Format:
    """The format that a file's ending asks for, or else the log."""
    name = file_name.lower()
    named = (each for each in _PARTICULAR_FIRST if name.endswith((each.ending, f".{each.name}")))
    return next(named, LOG)


@collector_paused()
def is_hand_over(source: Source) -> bool:
    return HAND_OVER_KEY in source.keys


@collector_paused()
def recognise(source: Source) -> Format:
    """By content alone, whatever the file is called."""
    for each in _PARTICULAR_FIRST:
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
