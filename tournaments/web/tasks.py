from celery import shared_task

from tournaments.models import SentForm


@shared_task(name="tournaments.tasks.purge_sent_forms")
def purge_sent_forms() -> None:
    SentForm.objects.purge()
