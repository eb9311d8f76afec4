from celery import shared_task

from tournaments.push import sending
from tournaments.push.changes import SEND_TASK, wake_sender


@shared_task(name=SEND_TASK)
def send_push() -> None:
    # A change whose task came just before the lease was given up has been left to this one.
    while sending.due().exists() and sending.send_due():
        pass


@shared_task(name="tournaments.tasks.resume_push")
def resume_push() -> None:
    """Queue the retries that are due, and what a restart or the broker lost."""
    if sending.due().exists():
        wake_sender()
