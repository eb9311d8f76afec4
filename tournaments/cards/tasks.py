from celery import shared_task

from tournaments.cards import storing


@shared_task(name="tournaments.tasks.purge_old_catalogs")
def purge_old_catalogs() -> None:
    storing.purge()
