"""The tasks that run jobs. The database says which jobs wait, so a lost message loses none."""

from celery import shared_task

from tournaments.jobs import big_files, running
from tournaments.models import Job


@shared_task(name="tournaments.tasks.run_jobs")
def run_jobs(account_id: int) -> None:
    """Run the account's waiting jobs. It goes to the `jobs` queue."""
    running.run_waiting(account_id)


@shared_task(name="tournaments.tasks.resume_jobs")
def resume_jobs() -> None:
    """Delete old results, and queue the jobs that a restart or the broker lost."""
    running.expire()
    Job.objects.purge()
    for account_id in set(Job.objects.open().values_list("account", flat=True)):
        run_jobs.delay(account_id)
    big_files.purge()
