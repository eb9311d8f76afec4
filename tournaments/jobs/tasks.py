"""The tasks that run jobs. The database says which jobs wait, so a lost message loses none."""

from celery import shared_task

from tournaments.jobs import big_files, running
from tournaments.models import Job


@shared_task(name="tournaments.tasks.run_jobs")
def run_jobs(account_id: int) -> None:
    """Run the account's waiting jobs, or those of any other `Job.line`. It goes to the `jobs` queue."""
    running.run_waiting(account_id)


@shared_task(name="tournaments.tasks.resume_jobs")
def resume_jobs() -> None:
    """Delete old results, and queue the jobs that a restart or the broker lost."""
    running.expire()
    Job.objects.purge()
    for line in {job.line for job in Job.objects.open()}:
        run_jobs.delay(line)
    big_files.purge()
