"""Every Celery task. Each lives with its feature, and is named `tournaments.tasks.NAME`."""

from tournaments.cards.tasks import purge_old_catalogs
from tournaments.core.prebuilt_dumps import prepare_dump, queue_dump
from tournaments.events.tasks import archive_idle_events, purge_deleted_events
from tournaments.jobs.tasks import resume_jobs, run_jobs
from tournaments.open_play.tasks import end_holds
from tournaments.push.tasks import resume_push, send_push
from tournaments.seasons.tasks import recount, recount_stale_stores
from tournaments.standings.tasks import (
    CLAIM_LIFETIME,
    compute,
    is_on_its_way,
    queue,
    queue_standings,
    refresh_stale_standings,
)
from tournaments.stores.tasks import continue_series
from tournaments.web.tasks import purge_sent_forms
from tournaments.webhooks.outbox import wake_webhook
from tournaments.webhooks.tasks import WEBHOOK_LOOKAHEAD, resume_webhooks, send_webhook

__all__ = [
    "CLAIM_LIFETIME",
    "WEBHOOK_LOOKAHEAD",
    "archive_idle_events",
    "compute",
    "continue_series",
    "end_holds",
    "is_on_its_way",
    "prepare_dump",
    "purge_deleted_events",
    "purge_old_catalogs",
    "purge_sent_forms",
    "queue",
    "queue_dump",
    "queue_standings",
    "recount",
    "recount_stale_stores",
    "refresh_stale_standings",
    "resume_jobs",
    "resume_push",
    "resume_webhooks",
    "run_jobs",
    "send_push",
    "send_webhook",
    "wake_webhook",
]
