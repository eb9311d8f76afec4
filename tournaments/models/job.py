from datetime import timedelta
from typing import ClassVar

from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from tournaments.models.account import Account
from tournaments.models.store import Store
from tournaments.models.tournament import Tournament

RESULT_LIFETIME = timedelta(minutes=15)
ROW_LIFETIME = timedelta(days=1)  # So that an old tab can still say how its job ended.
ERASING_A_PERSON = "erase_person"  # This kind holds no name, and must not restart itself at each event.
DOWNLOADING_CARDS, UPLOADING_CARDS = LOADING_CARDS = ("download_cards", "upload_cards")
CARDS_LINE = 0  # No account has this id.


class JobQuerySet(models.QuerySet["Job"]):
    def open(self) -> "JobQuerySet":
        return self.filter(ended_at=None)

    def end(self, state: "Job.State") -> None:
        """End these jobs with no result, and delete what they were given."""
        if not self.open().exists():  # Looking first spares SQLite's write lock.
            return
        with transaction.atomic():
            ids = list(self.open().select_for_update(of=["self"]).values_list("pk", flat=True))
            Job.objects.filter(pk__in=ids).update(state=state, key=None, ended_at=timezone.now())
            JobData.objects.filter(job__in=ids).delete()

    def purge(self) -> None:
        """Delete old results and rows. One from the future, which a clock set back leaves, counts as old."""
        now = timezone.now()
        ended = self.exclude(ended_at=None)
        stale = ended.exclude(ended_at__range=(now - RESULT_LIFETIME, now + RESULT_LIFETIME))
        for rows in (JobData.objects.filter(job__in=stale), ended.filter(ended_at__lt=now - ROW_LIFETIME)):
            if rows.exists():
                rows.delete()

    def forget(self, event_id: int, owner_id: int) -> None:
        """Leave nothing in any job that names a player of this event. For anonymising and erasing."""
        of_event = self.filter(tournament=event_id)
        of_event.filter(state=Job.State.WAITING, has_upload=True).end(Job.State.WITHDRAWN)
        of_event._forget_results()
        self.forget_in_store(owner_id)

    def forget_in_store(self, founder_id: int) -> None:
        """Do the same for the jobs of a store that belong to none of its events."""
        self.filter(store__founder=founder_id).exclude(kind=ERASING_A_PERSON)._forget_results()
        # A refused import belongs to no event, and its refusal can quote the file.
        uploaders = Q(account=founder_id) | Q(account__memberships__store__founder=founder_id)
        imports = self.filter(uploaders, tournament=None).exclude(kind=ERASING_A_PERSON)
        JobData.objects.filter(job__in=imports.exclude(ended_at=None)).delete()

    def _forget_results(self) -> None:
        # It may have read the name already, so its result is refused and it runs again.
        self.filter(state=Job.State.RUNNING, writes=False).update(state=Job.State.WAITING, attempts=0)
        JobData.objects.filter(job__in=self.exclude(ended_at=None)).delete()


class Job(models.Model):
    """Heavy work that one account asked for, done outside the web process. See `tournaments.jobs`."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        SAVED = "saved"  # Committed, while what follows a commit still runs.
        DONE = "done"
        # After each of these, nothing has changed, unless the job's kind works in steps.
        REFUSED = "refused"
        FAILED = "failed"
        UNAVAILABLE = "unavailable"  # The database was down, locked or full.
        EXPIRED = "expired"
        CANCELLED = "cancelled"
        WITHDRAWN = "withdrawn"  # Its upload might name a player who has been anonymised since.

    account = models.ForeignKey(Account, models.CASCADE, related_name="jobs")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="jobs")
    store = models.ForeignKey(Store, models.CASCADE, null=True, related_name="jobs")  # For no single event.
    kind = models.CharField(max_length=40)
    # A digest of the order while a page's job is open, so that a second tap joins that job.
    key = models.CharField(max_length=64, null=True, blank=True, unique=True)
    writes = models.BooleanField(default=False)
    has_upload = models.BooleanField(default=False)
    language = models.CharField(max_length=15)
    time_zone = models.CharField(max_length=64)
    back_url = models.TextField(blank=True)  # The page where it was asked for.
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    file_id = models.UUIDField(null=True)  # Of its `JobFilePart` rows.
    progress = models.JSONField(null=True)  # The latest `Progress`, if its kind reports any.
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)  # When the workers were last told.
    ended_at = models.DateTimeField(null=True, db_index=True)

    objects: ClassVar[JobQuerySet] = JobQuerySet.as_manager()  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"Job {self.pk} ({self.kind})"

    @property
    def line(self) -> int:
        """The line that it waits in: its account's, or the card catalog's, since a download can be slow."""
        return CARDS_LINE if self.kind in LOADING_CARDS else self.account_id


class JobData(models.Model):
    """What a job was given, until its result takes that place. Either can hold personal data.

    Apart from its job, because SQLite writes a whole row again to change one column.
    """

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="data")
    packed = models.BinaryField()  # See `tournaments.jobs.packing`.

    def __str__(self) -> str:
        return str(self.job)


class JobFilePart(models.Model):
    """A piece of an upload that is too big for memory. See `tournaments.jobs.big_files`."""

    file_id = models.UUIDField(db_index=True)  # No link to the job, which is made once every part is stored.
    created_at = models.DateTimeField(default=timezone.now)
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Part {self.pk} of {self.file_id}"
