from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_EMAIL_LENGTH, MAX_NAME_LENGTH, MAX_PHONE_LENGTH, MAX_PUBLISHER_ID_LENGTH
from tournaments.core.credentials import new_uid
from tournaments.models.store import Store

MAIN_ID = Coalesce("merged_into", "pk")  # The id of `Person.main`, in a query.


class Person(models.Model):
    """Someone across a store's events. Each entry names one by `Player.person_uid`.

    A merge only points one person at another and moves no entry, so a split restores both.
    """

    store = models.ForeignKey(Store, models.CASCADE, related_name="people")
    uid = models.CharField(max_length=36, default=new_uid)
    name = models.CharField(_("Name"), max_length=MAX_NAME_LENGTH)
    search_name = models.TextField()
    private = models.BooleanField(_("Private page"), default=False)
    erased = models.BooleanField(default=False)  # Their results stand, under an alias.
    added_by_staff = models.BooleanField(default=False)  # Otherwise they go with the last of their events.
    told_apart = models.BooleanField(default=False)  # Staff said that this is no other such namesake.
    created_at = models.DateTimeField(default=timezone.now)

    # For the store's staff only.
    email = models.CharField(_("E-mail"), max_length=MAX_EMAIL_LENGTH, blank=True)
    phone = models.CharField(_("Phone"), max_length=MAX_PHONE_LENGTH, blank=True)
    publisher_id = models.CharField(_("Publisher ID"), max_length=MAX_PUBLISHER_ID_LENGTH, blank=True)

    # Who they count as now, which is never someone who is merged too.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    # Who that was at the merge, so that a split takes with it those who were merged into it before.
    merged_through = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["store", "uid"], name="one_person_per_uid")]
        indexes = [models.Index(fields=["store", "search_name"], name="namesakes")]

    def __str__(self) -> str:
        return self.name

    @property
    def main(self) -> "Person":
        """The person that this one counts as."""
        return self.merged_into or self
