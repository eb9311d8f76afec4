from celery import shared_task

from tournaments.open_play.commands import matchmaking


@shared_task(name="tournaments.tasks.end_holds")
def end_holds() -> None:
    matchmaking.end_holds()
