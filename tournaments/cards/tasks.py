from celery import shared_task

from tournaments.cards import jobs, storing  # noqa: F401 - so a worker needs no memory for the views.


@shared_task(name="tournaments.tasks.purge_old_catalogs")
def purge_old_catalogs() -> None:
    storing.purge()
