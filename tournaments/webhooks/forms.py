from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Webhook
from tournaments.web.forms.changed_fields import ChangedFieldsMixin

_TOPICS = ("pairings", "results", "standings")


class WebhookForm(ChangedFieldsMixin, forms.ModelForm[Webhook]):
    """Only the fields that the format has a use for. The command does the saving."""

    class Meta:
        model = Webhook
        fields = ["url", "api_key", *_TOPICS, "sends_hidden"]
        widgets = {
            "url": forms.URLInput({"autocomplete": "off", "placeholder": "https://"}),
            "api_key": forms.TextInput({"autocomplete": "off"}),
        }

    def __init__(self, webhook: Webhook, data: Any = None) -> None:
        super().__init__(data, initial=forms.model_to_dict(webhook, self.Meta.fields))
        self.fields["url"].help_text = _ADDRESS_HELP[Webhook.Format(webhook.format)]
        self.fields["api_key"].required = True
        unused = [*_TOPICS] if webhook.format == Webhook.Format.EDH_MATCHMAKER else ["api_key"]
        if webhook.from_environment:
            unused += ["url", "api_key"]
        for name in unused:
            del self.fields[name]


_ADDRESS_HELP = {
    Webhook.Format.DISCORD: _("In the Discord channel's settings: Integrations, Webhooks, Copy Webhook URL."),
    Webhook.Format.JSON: _("Podium will POST signed JSON to it."),
    Webhook.Format.EDH_MATCHMAKER: _("With the event's id at the receiver: https://…?tournamentId=123"),
}
