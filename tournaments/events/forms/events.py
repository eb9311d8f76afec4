from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.options import DECK_FORMAT
from tournaments.core.access import owned_by, store_for_new_event
from tournaments.core.text import translated
from tournaments.core.time_zones import zone_choices, zone_names
from tournaments.decks.formats import formats_to_offer
from tournaments.models import Account, Store, Tournament
from tournaments.models.tournament import MAX_FEE
from tournaments.presets.forms import StartForm
from tournaments.presets.queries import Start, preset_groups, summary_of, with_deck_format
from tournaments.web.forms.amounts import AmountField
from tournaments.web.forms.changed_fields import ChangedFieldsMixin
from tournaments.web.forms.params import visible_when

_COPIES_OFFERED = 6


def posted_zone(data: Any) -> str:
    """Return the time zone that a form names, or else the active one."""
    name: str = data.get("time_zone", "")
    return name if name in zone_names() else timezone.get_current_timezone_name()


class _EventForm(forms.ModelForm[Tournament]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices, required=False)

    class Meta:
        model = Tournament
        fields = ["name", "date", "time_zone"]
        widgets = {
            "date": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            "start_time": forms.TimeInput({"type": "time"}, format="%H:%M"),
            "decklist_deadline": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            "announcement": forms.Textarea({"rows": 3}),
        }

    def clean_time_zone(self) -> str:
        return posted_zone(self.data)


class DetailsForm(ChangedFieldsMixin, _EventForm):
    fee = AmountField(label=_("Entry fee"), required=False, min_value=0, max_value=MAX_FEE, decimal_places=2)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("The server's")), *settings.LANGUAGES],
        required=False,
        help_text=_("For what webhooks post. Everyone reads the pages in their own."),
    )

    class Meta(_EventForm.Meta):
        fields = [
            "name",
            "date",
            "start_time",
            "fee",
            "prizes",
            "host",
            "location",
            "level",
            "language",
            "time_zone",
            "decklist_deadline",
            "announcement",
            "listed",
            "public_joining",
        ]
        help_texts = {"public_joining": _("While joining is open. Otherwise they need the join code.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if currency := self.instance.store.currency:
            self.fields["fee"].label = f"{self.fields['fee'].label} ({currency})"
        self.fields["prizes"].help_text = format_html(
            '<a href="{}">{}</a>', reverse("staff:prizes", args=[self.instance.pk]), _("Prize table")
        )
        if not self.instance.store.public:
            self.fields["listed"].help_text = _("That page is off until an owner turns it on under “Store”.")
        if not (self.instance.has_decks or self.instance.decklist_deadline):
            del self.fields["decklist_deadline"]
        if deadline := self.instance.decklist_deadline:  # Its field shows no seconds.
            self.initial["decklist_deadline"] = deadline.astimezone(self.instance.zone).replace(
                second=0, microsecond=0
            )

    def full_clean(self) -> None:
        """Read the deadline in the time zone that is chosen beside it."""
        with timezone.override(posted_zone(self.data)):
            super().full_clean()

    def clean_language(self) -> str:
        language: str = self.cleaned_data["language"] if "language" in self.data else self.initial["language"]
        return language

    @property
    def changed_values(self) -> dict[str, Any]:
        """The changed values. In a new time zone, a deadline that was left alone keeps its time of day."""
        values = super().changed_values
        if "time_zone" in values and (deadline := self.initial["decklist_deadline"]):
            return {"decklist_deadline": deadline.replace(tzinfo=ZoneInfo(values["time_zone"])), **values}
        return values


def _earlier_start(event: Tournament) -> Start:
    day = date_format(event.date or timezone.localdate(event.created_at, event.zone))
    return Start(str(event.pk), event.name, summary_of(event.config), event.config, note=day)


class NewEventForm(StartForm, _EventForm):
    """Starts an event. `start_from` is a preset's key, or the id of one of the organizer's events."""

    start_field = "start_from"

    def __init__(
        self, owner: Account, *args: Any, copy_of: str = "", store: Store | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = True
        own = owned_by(owner).filter(deleted_at=None).order_by("-created_at")
        asked_for = own.filter(pk=copy_of) if copy_of.isdecimal() and len(copy_of) < 20 else own.none()
        earlier = [*asked_for, *own.filter(simulated=False)[:_COPIES_OFFERED]]
        self.earlier = {str(event.pk): event for event in earlier}
        copied = self.earlier.get(copy_of)
        self.store = store_for_new_event(owner, store or (copied.store if copied else None))
        groups = preset_groups(self.store)
        if earlier:
            copies = list(map(_earlier_start, self.earlier.values()))
            groups.insert(0 if copied else len(groups), (gettext("Copy an earlier event"), copies))
            # Without JavaScript to ask the browser, the zone of the organizer's last event is the best guess.
            self.initial["time_zone"] = earlier[0].time_zone
        self.offer(groups)
        self._offer_deck_formats()
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-browser-zone"] = True
        if copied:
            self.initial["name"] = copied.name

    def _offer_deck_formats(self) -> None:
        """Add the field for the starts that leave the format open, which Commander or a draft does not."""
        self._open_formats = {
            key: formats for key, start in self.starts.items() if (formats := formats_to_offer(start.config))
        }
        labels = {each.name: each.label for formats in self._open_formats.values() for each in formats}
        self.fields["deck_format"] = forms.ChoiceField(
            label=translated(DECK_FORMAT.label),
            choices=[("", _("Choose later")), *((name, translated(label)) for name, label in labels.items())],
            required=False,
        )
        visible_when(self.fields["deck_format"], {self.start_field: list(self._open_formats)})

    def clean(self) -> dict[str, Any] | None:
        """A format that was chosen before another game was is hidden by then, and is left out."""
        super().clean()
        chosen, offered = (
            self.cleaned_data.get("deck_format"),
            self._open_formats.get(self["start_from"].value(), ()),
        )
        if chosen and any(each.name == chosen for each in offered):
            self.cleaned_data["config"] = with_deck_format(self.cleaned_data["config"], chosen)
        return self.cleaned_data
