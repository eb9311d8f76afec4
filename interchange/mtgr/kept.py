"""A table's kept records, made fit for an event's file."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from interchange.mtgr import own_tags
from interchange.mtgr.matches import RecordedMatch, read_matches
from interchange.mtgr.syntax import STRING, VERSION, Recording, string, unescaped
from interchange.text import one_line
from rulebook.messages import RuleError
from rulebook.snapshot import Game, Pod, Record

_MOVE = re.compile(r"(?:[0-9]+:[0-9]{2}(?:\.[0-9]+)?|-) .|%")
_CARD = re.compile(rf"^\S+ +(?:main|side) [0-9]+ ({STRING})", re.MULTILINE)
# Taking an unclosed string too keeps a line of escaped quotes from being searched once for each.
_QUOTED = re.compile(f"{STRING}?")
_TAG_NAME = re.compile(r"[A-Z]\w*")
_OTHER_SEAT = {"1": "2", "2": "1"}


def kept_recordings(pod: Pod, names: Mapping[str, str], needed: int) -> list[Recording]:
    """Those that still tell the pod's result, in its seat order and under its players' `names`.

    One for each game and perspective. Where two records put the games in different orders, the later stands.
    """
    kept: dict[tuple[int, str], Recording] = {}
    story = None
    for record, match in _agreeing(pod, needed):
        renames = {name: names[record.players[name]] for name in match.players}
        told = [{renames[name] for name in winners} for winners in match.winners]
        if story in (None, told) and all(_is_fit(each, renames) for each in match.recordings):
            story = told
            for each in match.recordings:
                seated = _reseated(each, renames, names[pod.players[0]])
                key = seated.number, seated.tags["Perspective"]
                if key not in kept or not kept[key].winners:
                    kept[key] = seated
    return [kept[key] for key in sorted(kept)]


def _agreeing(pod: Pod, needed: int) -> Iterator[tuple[Record, RecordedMatch]]:
    for record in reversed(pod.records):
        with suppress(RuleError):  # A log can bring any text.
            match, *others = read_matches(record.text)
            uids = {name: record.players.get(name, "") for name in match.players}
            if others or set(uids.values()) != set(pod.players) or (pod.result and not pod.games):
                continue
            if _score(match.games(uids, needed)) == _score(pod.games):
                yield record, match


def _score(games: Sequence[Game]) -> list[list[str]]:
    return sorted(sorted(game.winners) for game in games)


def _lines(moves: str) -> list[str]:
    return [line for line in (one_line(line).strip() for line in moves.split("\n")) if line]


def _is_fit(recording: Recording, renames: Mapping[str, str]) -> bool:
    """Whether it is written as 0.3.0 asks, and no card would be renamed along with a player."""
    lines = _lines(recording.moves)
    cards = set(map(unescaped, _CARD.findall(recording.moves)))
    return (
        recording.tags["Mtgr"] == VERSION
        and bool(lines)
        and all(map(_MOVE.match, lines))
        and not any(old in cards for old, new in renames.items() if old != new)
    )


def _reseated(recording: Recording, renames: Mapping[str, str], first: str) -> Recording:
    def renamed(token: re.Match[str]) -> str:
        name = unescaped(token[0])
        return string(renames[name]) if name in renames and token[0].endswith('"') else token[0]

    tags = {
        name: value
        for name, value in recording.tags.items()
        if _TAG_NAME.fullmatch(name) and not name.startswith(own_tags.PREFIX)
    }
    tags.setdefault("Perspective", tags["Player1"])
    tags |= {name: renames[tags[name]] for name in ("Player1", "Player2", "Perspective")}
    if tags["Player1"] != first:
        tags = {_for_other_seat(name): value for name, value in tags.items()}
        tags["Result"] = {"1-0": "0-1", "0-1": "1-0"}.get(tags["Result"], tags["Result"])
    moves = _QUOTED.sub(renamed, "\n".join(_lines(recording.moves)))
    return replace(recording, tags=tags, moves=unicodedata.normalize("NFC", moves))


def _for_other_seat(tag: str) -> str:
    return re.sub("(?<=Player)[12]", lambda seat: _OTHER_SEAT[seat[0]], tag)
