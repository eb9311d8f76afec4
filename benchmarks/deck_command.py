"""`podium deck` on an event's lists, against `podium standings` on the event. Both include start-up."""

import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness import Result

_LISTS = 1_000
_PLAYED = 2_000  # The different cards among them.
_CATALOG = 35_000
_MOST_TIMES = 2


def _podium(*arguments: object) -> tuple[float, str]:
    """The CPU seconds that the command took, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "podium", *map(str, arguments)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def _names(random: Random) -> list[str]:
    def word(length: int) -> str:
        syllables = (random.choice("bdfghklmnprstv") + random.choice("aeiou") for _ in range(length))
        return "".join(syllables).title()

    def name() -> str:
        """Of 11 to 26 characters, as most cards' are."""
        shortest = [3, 2, 2][: random.randint(2, 3)]
        return " ".join(word(random.randint(least, 4)) for least in shortest)

    return list(dict.fromkeys(name() for _ in range(_CATALOG)))


def _write_catalog(path: Path, names: list[str]) -> Path:
    card = {"type_line": "Legendary Creature", "legalities": {"modern": "legal", "commander": "legal"}}
    path.write_text("".join(f"{json.dumps({'name': name, **card})}\n" for name in names))
    return path


def _write_lists(folder: Path, names: list[str], rules: str, misspelt: bool = False) -> list[Path]:
    """As Moxfield exports them. A misspelt list has one wrong name."""
    random, paths = Random(1), []
    for number in range(_LISTS):
        chosen = random.sample(names, 100 if rules == "commander" else 35)
        if misspelt:
            chosen[5] = f"{chosen[5][:3]}{random.choice('cjqwxyz')}{chosen[5][4:]}"
        counts = [1] * 100 if rules == "commander" else [3] * 20 + [1] * 15
        lines = [f"{count} {name} (MH3) 12" for count, name in zip(counts, chosen, strict=True)]
        lines.insert(*((99, "") if rules == "commander" else (20, "\nSIDEBOARD:")))
        paths.append(folder / f"{rules}-{misspelt}-{number}.txt")
        paths[-1].write_text("\n".join(lines))
    return paths


def _against_standings(what: str, event: Path, arguments: list[object], flagged: int = 0) -> Result:
    runs = [(_podium("standings", event)[0], *_podium("deck", *arguments)) for _ in range(3)]
    usual, seconds = min(run[0] for run in runs), min(run[1] for run in runs)
    found = sum(bool(json.loads(line)["problems"]) for line in runs[0][2].splitlines())
    return Result(
        f"{_LISTS:,} {what}, at most {_MOST_TIMES} times the standings of as many players",
        f"{seconds / usual:.1f} times ({seconds:.2f} against {usual:.2f} s), {found:,} with problems",
        seconds <= _MOST_TIMES * usual and found == flagged,
    )


def run() -> Iterator[Result]:
    names = _names(Random(0))
    played = names[:_PLAYED]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        event = folder / "event.json"
        _podium("simulate", "--preset", "mtg", "--players", _LISTS, "--seed", 1, "-o", event)
        cards = ["--cards", _write_catalog(folder / "cards.jsonl", names)]
        modern = [*_write_lists(folder, played, "modern"), "--rules", "modern"]
        commander = [*_write_lists(folder, played, "commander"), "--rules", "commander"]
        misspelt = [*_write_lists(folder, played, "modern", misspelt=True), "--rules", "modern"]
        yield _against_standings("Modern lists", event, modern)
        yield _against_standings("Commander lists", event, commander)
        yield _against_standings(f"Modern lists and {_CATALOG:,} cards", event, [*modern, *cards])
        yield _against_standings("such lists, each with a misspelt name", event, [*misspelt, *cards], _LISTS)
