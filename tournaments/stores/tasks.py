from celery import shared_task

from tournaments.stores.commands import repeating


@shared_task(name="tournaments.tasks.continue_series")
def continue_series() -> None:
    repeating.continue_series()
