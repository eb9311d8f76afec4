from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from tournaments.models import Delivery, Webhook
from tournaments.webhooks import sending
from tournaments.webhooks.outbox import SEND_TASK, wake_webhook

WEBHOOK_LOOKAHEAD = timedelta(seconds=30)  # Until `resume_webhooks` next runs.


@shared_task(name=SEND_TASK)
def send_webhook(webhook_id: int) -> None:
    if sending.take_turn(webhook_id):
        wake_webhook(webhook_id, again=True)


@shared_task(name="tournaments.tasks.resume_webhooks")
def resume_webhooks() -> None:
    """Queue the jobs that a restart or the broker lost, or that a clock set back has put off."""
    now, in_line = timezone.now(), Delivery.objects.filter(state__in=Delivery.OPEN)
    if (from_the_future := in_line.filter(created_at__gt=now + WEBHOOK_LOOKAHEAD)).exists():
        from_the_future.update(created_at=now, due_at=now)
    due = in_line.filter(due_at__lte=now + WEBHOOK_LOOKAHEAD)
    for webhook_id in (
        Webhook.objects.sending().filter(pk__in=due.values("webhook")).values_list("pk", flat=True)
    ):
        wake_webhook(webhook_id, again=True)
