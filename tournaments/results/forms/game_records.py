from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from tournaments.core.limits import length_of
from tournaments.models import Player, Report
from tournaments.results.queries.game_records import MAX_RECORD_BYTES, record_text
from tournaments.results.queries.table_state import SEATING_LENGTH

_SALT = "game-record"


def sealed(text: str) -> str:
    """Sign the record for the preview's form to carry, so that nothing is stored before it is confirmed."""
    return signing.dumps(text, salt=_SALT, compress=True)


class UploadForm(forms.Form):
    # No `accept`: phones grey out every file when they do not know the ending.
    file = forms.FileField(label=_("Game record (.mtgr)"))

    def text(self) -> str:
        return record_text(self.cleaned_data["file"].read(MAX_RECORD_BYTES + 1))


class ConfirmationForm(forms.Form):
    text = forms.CharField(label=_("Game record"))
    player1 = forms.CharField(label=_("Who is who"), max_length=length_of(Player, "uid"))
    seating = forms.CharField(max_length=SEATING_LENGTH)

    def clean_text(self) -> str:
        try:
            return str(signing.loads(self.cleaned_data["text"], salt=_SALT))
        except signing.BadSignature:
            raise forms.ValidationError(_("It did not arrive whole. Upload the file again.")) from None


class PlayerConfirmationForm(ConfirmationForm):
    key = forms.CharField(max_length=length_of(Report, "key"))
