from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from rulebook.messages import Message
from tournaments.models.person import Person
from tournaments.models.season import Season
from tournaments.models.store import Store


class StoreChange(models.Model):
    """One entry in a store's history.

    It holds no regular's name, so erasing one need not rewrite it: `%(person)s` and `%(other)s` in its
    message are filled in from the links.
    """

    store = models.ForeignKey(Store, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=300, blank=True)  # As text. Blank: Podium, or the person it names.
    message = models.JSONField()
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="changes")
    other = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="changes")

    def __str__(self) -> str:
        message = Message.from_json(self.message)
        people = {"person": str(self.person or "?"), "other": str(self.other or "?")}
        return Message(message.template, {**message.params, **people}).render(gettext)
