"""Finding one person's names in text, and telling them from other people's and from ordinary words."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from rulebook.names import fold, identity
from tournaments.core.credentials import digest

KEY_LENGTH = 16
_LETTER = "[0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff]"  # Of the scripts that put spaces between words.
_CONTEXT = 40
_SHORTEST_PART = 3


@dataclass(frozen=True)
class Mention:
    """Words that someone typed, which may mean the person. Unless `certain`, staff have to say so."""

    before: str
    words: str
    after: str
    certain: bool

    @property
    def key(self) -> str:
        """A digest of the words and their context, so that one tick changes every copy of a text."""
        return digest(repr((self.before, self.words, self.after)))[:KEY_LENGTH]


def name_parts(name: str) -> set[str]:
    """Return the words of a name that someone might go by."""
    return {word for word in name.split() if len(word) >= _SHORTEST_PART and word[0].isalpha()}


@dataclass
class NameFinder:
    alias: str
    names: Collection[str]
    other_names: Collection[str] = ()  # All that others have been called, so that "Ann" leaves "Ann Lee".
    names_in_use: Collection[str] = ()  # What pages call the others now.
    ticked: Collection[str] = ()  # Keys of the mentions that staff chose.
    mentions: dict[Mention, set[str]] = field(default_factory=dict)  # Those met, with their fields.
    teams: dict[str, str] = field(default_factory=dict)  # Teams' names that hold theirs, and the new ones.

    def in_written(self, text: str, *, about_namesake: bool = False) -> str:
        """Put the alias into text that Podium wrote, which spells a name exactly."""
        spared = self.other_names if about_namesake else self.names_in_use
        new = {**self.teams, **dict.fromkeys(self.names, self.alias)}
        return self._pattern_with_teams.sub(
            lambda match: match[0] if match[0] in spared else new.get(match[0], match[0]), text
        )

    def in_team_name(self, name: str) -> str:
        """Put the alias for any part of their name, however it is spelt, in the name of a team of theirs."""
        return self._pattern.sub(
            lambda match: match[0] if identity(match[0]) in self._only_others else self.alias, name
        )

    def in_typed(self, text: str, field_name: str) -> str:
        """Put the alias into free text, where it is certain or ticked, and note each mention."""

        def replacement(match: re.Match[str]) -> str:
            if identity(match[0]) in self._only_others:
                return match[0]
            mention = _mention(match, certain=identity(match[0]) in self._certain)
            self.mentions.setdefault(mention, set()).add(field_name)
            return self.alias if mention.certain or mention.key in self.ticked else match[0]

        return self._pattern.sub(replacement, text)

    def is_theirs_alone(self, text: str) -> bool:
        return text in self.names and text not in self.other_names

    @cached_property
    def _certain(self) -> set[str]:
        """The spellings that can only mean this person. One word, or a namesake's name, may not."""
        whole = [name for name in self.names if " " in name]
        unaccented = set(map(fold, whole)) - set(map(fold, self.other_names))
        return unaccented | (set(map(identity, whole)) - set(map(identity, self.other_names)))

    @cached_property
    def _only_others(self) -> set[str]:
        return set(map(identity, self.other_names)) - set(map(identity, self.names)) | {identity(self.alias)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return _any_of(self._spellings)

    @cached_property
    def _pattern_with_teams(self) -> re.Pattern[str]:
        return _any_of({*self._spellings, *self.teams})

    @cached_property
    def _spellings(self) -> set[str]:
        theirs = {each for name in self.names if name != self.alias for each in (name, *name_parts(name))}
        folded = set(map(fold, theirs)) - {""}
        others = {name for name in self.other_names if any(each in fold(name) for each in folded)}
        decomposed = {unicodedata.normalize("NFD", name) for name in theirs}
        return {self.alias, *theirs, *folded, *decomposed, *others} - {""}


def _any_of(spellings: Collection[str]) -> re.Pattern[str]:
    longest_first = sorted(spellings, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, each.split(" "))) for each in longest_first)
    return re.compile(f"(?<!{_LETTER})(?:{choices})(?!{_LETTER})", re.IGNORECASE)


def _mention(match: re.Match[str], *, certain: bool) -> Mention:
    text, (start, end) = match.string, match.span()
    before = "…" * (start > _CONTEXT) + text[max(0, start - _CONTEXT) : start]
    after = text[end : end + _CONTEXT] + "…" * (end + _CONTEXT < len(text))
    return Mention(before, match[0], after, certain)
