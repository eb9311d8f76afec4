from celery import shared_task

from tournaments.events.commands import archiving, deleting


@shared_task(name="tournaments.tasks.archive_idle_events")
def archive_idle_events() -> None:
    archiving.archive_idle_events()


@shared_task(name="tournaments.tasks.purge_deleted_events")
def purge_deleted_events() -> None:
    deleting.purge_deleted_events()
