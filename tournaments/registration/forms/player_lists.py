"""A list on its way to the roster. The preview's form carries it, so that nothing is stored meanwhile."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any
from urllib.parse import quote, unquote

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from interchange.player_lists import OPTIONS, ROLES, Choices, PlayerList, Question, Role
from rulebook.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_PLAYERS
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Param
from tournaments.core.text import translated
from tournaments.models import Store
from tournaments.presets.forms import StartForm
from tournaments.presets.queries import preset_groups
from tournaments.registration.forms.players import NamesForm

_MOST_CARRIED = 2_000_000  # Django takes 2.5 MB of fields. A larger file is chosen again.
_MOST_IGNORED_IN_SIGHT = 2
_COLUMN, _STATUS = "column_", "status_"
_LABELS = {
    "encoding": _("Encoding"),
    "sheet": _("Sheet"),
    "separator": _("Separator"),
    "commas": _("A comma in a name"),
    "contacts": _("An e-mail address or phone number in a name"),
    "repeats": _("Repeated answers"),
}


class ListForm(NamesForm):
    """Its `source` is a file's bytes, or pasted text."""

    names = forms.CharField(
        label=NamesForm.base_fields["names"].label,
        widget=NamesForm.base_fields["names"].widget,
        required=False,
        strip=False,  # A leading tab is an empty cell.
    )
    file = forms.FileField(required=False)

    def clean_names(self) -> Any:
        return self.cleaned_data["names"]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        text, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if text.strip() and file:
            raise forms.ValidationError(_("Add the typed names first, and then choose the file again."))
        if not text.strip() and not file:
            raise forms.ValidationError(_("Type or paste some names, or choose a file."))
        return {"source": file.read() if file else text}


def packed(source: bytes | str) -> str:
    """Compress a list for a hidden field, or return an empty string if it is too large."""
    data = b"T" + source.encode() if isinstance(source, str) else b"F" + source
    text = b64encode(zlib.compress(data)).decode()
    return text if len(text) <= _MOST_CARRIED or isinstance(source, str) else ""


def _unpacked(text: str) -> bytes | str:
    with suppress(ValueError, zlib.error):
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(b64decode(text), MAX_FILE_BYTES + 2)
        if unpacker.eof:
            return data[1:].decode() if data.startswith(b"T") else data[1:]
    raise RuleError("no_list", gettext_noop("The list did not arrive. Paste it or choose its file again."))


class ReadingForm(forms.Form):
    """How the list was read, with a field for each choice that applies to it."""

    use_required_attribute = False

    def __init__(self, found: PlayerList, details: Sequence[Param], *, has_commanders: bool = True) -> None:
        super().__init__(auto_id="reading_%s")
        self._has_commanders = has_commanders
        self._questions = found.questions
        for name in (each.name for each in fields(Choices)):
            value = getattr(found.choices, name)
            if name == "columns":
                self._add_columns(found)
            elif name == "leave_out":
                self._add_statuses(found)
            elif name == "first_row" and value:
                self.fields[name] = forms.IntegerField(
                    label=_("The players start in row"), min_value=1, initial=value
                )
            elif value:
                options = _options(name, found)
                self.fields[name] = forms.ChoiceField(label=_LABELS[name], choices=options, initial=value)
        shown = {name: str(field.initial) for name, field in self.fields.items()}
        self.shown = json.dumps(shown | {"details": [param.name for param in details]})

    def _add_columns(self, found: PlayerList) -> None:
        for column in found.columns:
            roles = ({Role.DETAIL: column.detail.label} if column.detail else {}) | ROLES
            if not self._has_commanders and column.role is not Role.COMMANDER:
                del roles[Role.COMMANDER]
            self.fields[_COLUMN + column.letter] = forms.ChoiceField(
                label=f"{column.letter}: {column.heading or column.example}",
                choices=[
                    (role.value, translated(label))
                    for role, label in roles.items()
                    if role is not Role.DIVISION or found.divisions
                ],
                initial=column.role.value,
            )

    def _add_statuses(self, found: PlayerList) -> None:
        for status in found.statuses:
            label = ngettext("%(status)s: %(count)s row", "%(status)s: %(count)s rows", status.count)
            self.fields[_STATUS + quote(status.text, safe="")] = forms.ChoiceField(
                label=label % {"status": status.text, "count": status.count},
                choices=[("add", _("Keep on the list")), ("leave_out", _("Leave out"))],
                initial="leave_out" if status.left_out else "add",
            )

    def _answering(self, choice: str) -> list[forms.BoundField]:
        questions = [question for question in self._questions if question.choice == choice]
        return [field for field in self if any(_answers(field.name, question) for question in questions)]

    @property
    def asked(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Each question, with the fields that answer it."""
        texts: dict[str, list[str]] = {}
        for question in self._questions:
            texts.setdefault(question.choice, []).append(translated(question.message))
        return [(" ".join(text), self._answering(choice)) for choice, text in texts.items()]

    @property
    def unasked(self) -> list[forms.BoundField]:
        return [field for field in self if not any(_answers(field.name, each) for each in self._questions)]

    @property
    def in_sight(self) -> list[forms.BoundField]:
        return [field for field in self.unasked if field not in self.folded]

    @cached_property
    def folded(self) -> list[forms.BoundField]:
        """The ignored columns, where there are as many as a shop's export has."""
        ignored = [f for f in self.unasked if _choice_of(f.name) == "columns" and f.initial == Role.IGNORED]
        return ignored if len(ignored) > _MOST_IGNORED_IN_SIGHT else []


def _choice_of(field_name: str) -> str:
    if field_name.startswith(_STATUS):
        return "leave_out"
    return "columns" if field_name.startswith(_COLUMN) else field_name


def _answers(field_name: str, question: Question) -> bool:
    if question.letters:
        return field_name in [_COLUMN + letter for letter in question.letters]
    return _choice_of(field_name) == question.choice


def _options(name: str, found: PlayerList) -> list[tuple[str, str]]:
    if name == "sheet":
        return [(sheet, sheet) for sheet in found.sheets]
    cannot_split = found.choices.separator != "none"
    return [
        (value, gettext(label))
        for value, label in OPTIONS[name].items()
        if not (value == "separator" and cannot_split)
    ]


@dataclass(frozen=True)
class Answers:
    """What a preview's form sent back. Whatever is not on offer counts as unanswered."""

    data: QueryDict
    files: Mapping[str, Any]

    @property
    def source(self) -> bytes | str:
        return self.files["file"].read() if "file" in self.files else _unpacked(self.data.get("list", ""))

    @property
    def keep(self) -> Container[int]:
        return self._ticked("keep")

    @property
    def update(self) -> Container[int]:
        return self._ticked("update")

    def _ticked(self, name: str) -> Container[int]:
        """Return the ticked positions. One tick can stand for all, since a form holds 5,000 fields."""
        if f"{name}_all" in self.data:
            return range(MAX_PLAYERS + 1)
        return {number for text in self.data.getlist(name) if (number := _number(text))}

    def confirms(self, digest: str) -> bool:
        return self.data.get("digest") == digest

    def choices(self, details: Sequence[Param]) -> Choices:
        """Return the choices sent. Those that depended on a changed one are reset, unless changed too."""
        shown = self._shown
        chosen: dict[str, Any] = {}
        outdated = False
        for name in (each.name for each in fields(Choices)):
            sent = {key: self.data.get(key, "") for key in self.data if _choice_of(key) == name}
            changed = any(shown.get(key) != value for key, value in sent.items())
            outdated |= name == "columns" and shown.get("details") != [param.name for param in details]
            if sent and (changed or not outdated):
                chosen[name] = _parsed(name, sent)
            outdated |= changed
        if chosen.get("commas") == "separator":
            return Choices(encoding=chosen.get("encoding"), separator="comma")
        return Choices(**chosen)

    @property
    def _shown(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(shown := json.loads(self.data.get("shown", "")), dict):
                return shown
        return {}


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _parsed(name: str, sent: dict[str, str]) -> object:
    if name == "columns":
        return {key.removeprefix(_COLUMN): Role(role) for key, role in sent.items() if role in list(Role)}
    if name == "leave_out":
        return tuple(unquote(key.removeprefix(_STATUS)) for key, fate in sent.items() if fate == "leave_out")
    if name == "first_row":
        return _number(sent[name])
    return sent[name] if name == "sheet" or sent[name] in OPTIONS[name] else None


class ListEventForm(StartForm):
    start_field = "preset"
    name = forms.CharField(label=_("Name of the event"), max_length=MAX_NAME_LENGTH)

    def __init__(self, store: Store, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(preset_groups(store))
