"""How players' names are compared and told apart."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Protocol


class NamedPlayer(Protocol):
    @property
    def uid(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...


# Letters that Unicode does not decompose into a base and an accent.
_BASE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    """One line, without the odd spaces and invisible marks that pasting brings along."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    # Joiners stay: emoji and several scripts need them.
    visible = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\u200c\u200d")
    return "".join(visible).strip()


def fold(text: str) -> str:
    """The text as it is searched and sorted: case, accents and spacing ignored."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(_BASE_LETTERS).split())


def identity(name: str) -> str:
    """The form in which two names are compared: case and spacing ignored, accents and other marks kept."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def labelled(name: str, label: str) -> str:
    return f"{name} ({label})" if label else name


def display_names(players: Iterable[NamedPlayer]) -> dict[str, str]:
    """A distinct name for each UID. Namesakes with no label get the start of their UID: `Alex #3fa1`."""
    names = {player.uid: labelled(player.name, player.label) for player in players}
    uses = Counter(names.values())
    short = {uid: f"{name} #{uid[:4]}" if uses[name] > 1 else name for uid, name in names.items()}
    uses = Counter(short.values())
    return {uid: f"{names[uid]} #{uid}" if uses[name] > 1 else name for uid, name in short.items()}
