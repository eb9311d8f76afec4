from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from interchange.player_lists.names import without_list_mark
from rulebook.limits import MAX_DECKLIST_LENGTH, MAX_LABEL_LENGTH, MAX_ROUNDS, MAX_TABLE_NUMBER
from rulebook.messages import RuleError
from rulebook.names import tidy
from tournaments.core.limits import MAX_REASON_LENGTH, length_of
from tournaments.core.text import translated
from tournaments.models import Player, Reservation
from tournaments.registration.commands import validation
from tournaments.registration.commands.joining import MAX_CODE_LENGTH, MAX_OWN_NAME_LENGTH
from tournaments.registration.forms.decks import ask_for_details, asks_for_archetype
from tournaments.standings.commands.adjustments import takes_adjustments
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one per line"), widget=forms.Textarea({"rows": 7, "spellcheck": "false"})
    )

    def clean_names(self) -> list[str]:
        lines = (without_list_mark(tidy(line)) for line in self.cleaned_data["names"].splitlines())
        return [line for line in lines if line]


class DecklistField(forms.CharField):
    """Keeps the text as it was typed, but undoes the CRLF that browsers make of each line break."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(
            required=False,
            strip=False,
            max_length=MAX_DECKLIST_LENGTH,
            widget=forms.Textarea({"rows": rows, "spellcheck": "false", "autocorrect": "off"}),
            **options,
        )
        del self.widget.attrs["maxlength"]  # It would silently cut a pasted list short.

    def to_python(self, value: Any) -> str | None:
        return value.replace("\r\n", "\n") if value and value.strip() else None


class DeckForm(forms.Form):
    decklist = DecklistField(
        rows=12,
        label=_("Decklist or link"),
        help_text=_("The list itself is safer: what a link leads to can change or vanish."),
    )
    commander = forms.CharField(
        label=pgettext_lazy("card", "Commander"),
        help_text=_("Leave it blank if your list marks it. For two, put + between them."),
        required=False,
        max_length=length_of(Player, "commander"),
    )
    archetype = forms.CharField(
        label=_("Name of the deck, if you like"),
        help_text=_("What other players would call it."),
        required=False,
        max_length=length_of(Player, "archetype"),
    )


_KEPT_APART = {
    "first_round": _(
        "Separated by commas. Players who share a tag are kept apart in round 1 where possible, "
        "and never see it."
    ),
    "swiss": _(
        "Separated by commas. Players who share a tag are kept apart before any playoff where possible, "
        "and never see it."
    ),
    "never": _(
        "Tags have no effect until “Keep players who share a tag apart” is turned on in the settings."
    ),
}


class PlayerForm(ChangedFieldsMixin, forms.ModelForm[Player]):
    tags = forms.CharField(label=_("Keep-apart tags"), required=False)
    decklist = DecklistField(rows=3, label=_("Decklist"))

    class Meta:
        model = Player
        fields = [
            "name",
            "label",
            "awarded_byes",
            "pinned_table",
            "adjustment",
            "adjustment_reason",
            "tags",
            "commander",
            "archetype",
            "decklist",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["tags"] = ", ".join(self.instance.tags)
        self.fields["awarded_byes"].validators.append(MaxValueValidator(MAX_ROUNDS))
        self.fields["pinned_table"].validators.append(MaxValueValidator(MAX_TABLE_NUMBER))
        tournament = self.instance.tournament
        ask_for_details(self, tournament, self.instance)
        if not (self.instance.archetype or (asks_for_archetype(tournament) and not tournament.has_teams)):
            del self.fields["archetype"]
        if tournament.has_teams:
            self.fields.pop("commander", None)
            if self.instance.members.exists() and not self.instance.decklist:
                del self.fields["decklist"]  # Each member has their own.
        if not (tournament.has_decks or self.instance.decklist):
            del self.fields["decklist"]
        config = tournament.config
        self.fields["tags"].help_text = (
            _KEPT_APART[config.option("keep_apart")]
            if config.n_rounds
            else _("Tags have no effect in an event with no Swiss rounds.")
        )
        if not (takes_adjustments(config) or self.instance.adjustment):
            del self.fields["adjustment"], self.fields["adjustment_reason"]

    def clean_adjustment_reason(self) -> str:
        """Require a reason for an adjustment.

        The command cannot, since programs set adjustments without one.
        """
        reason: str = self.cleaned_data["adjustment_reason"]
        if "adjustment" in self.changed_data and self.cleaned_data.get("adjustment") and not reason:
            raise forms.ValidationError(_("Say why, since the standings show it."))
        return reason

    def clean_tags(self) -> list[str]:
        """Apply the command's rule here too, so that its refusal is shown by the field."""
        tags: list[str] = self.cleaned_data["tags"].split(",")
        try:
            validation.clean_tags(tags, self.instance.tags)
        except RuleError as error:
            raise forms.ValidationError(translated(error.message)) from error
        return tags


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(choices=Player.Status, coerce=Player.Status)
    reason = forms.CharField(label=_("Reason"), required=False, max_length=MAX_REASON_LENGTH)
    seen = forms.CharField(required=False)


class ReservationForm(forms.Form):
    kind = forms.TypedChoiceField(
        choices=Reservation.Kind, coerce=Reservation.Kind, required=False, empty_value=None
    )
    seen_round = forms.IntegerField(required=False)


class JoinForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_OWN_NAME_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "name", "autocapitalize": "words"}),
    )
    label = forms.CharField(
        label=_("Something to tell you apart"),
        help_text=_("An initial or a nickname. It is shown beside your name."),
        max_length=MAX_LABEL_LENGTH,
        required=False,
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=MAX_CODE_LENGTH,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
