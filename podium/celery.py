"""The Celery application: `celery --app podium.celery worker`."""

import os
from typing import Any

from celery import Celery, Task
from celery.signals import celeryd_after_setup, celeryd_init

from podium.workers import DEFAULT_QUEUE, PUSH_QUEUE, STANDINGS_QUEUE, WEBHOOKS_QUEUE, Job, local_workers
from tournaments.core.priority import lower_priority

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "podium.settings")


def runs_locally() -> bool:
    return not (app.conf.broker_url or app.conf.task_always_eager)


class BrokerOptionalTask(Task):  # type: ignore[type-arg]  # Generic only in the stubs.
    """Goes to the broker if there is one, and otherwise to this process's own workers."""

    def apply_async(self, args: Any = None, kwargs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        if not runs_locally():
            return super().apply_async(args, kwargs, **options)
        options = app.conf.task_routes.get(self.name, {}) | options
        queue, eta = options.pop("queue", DEFAULT_QUEUE), options.pop("eta", None)
        if options:
            raise TypeError(f"Without a broker, a task cannot be given {', '.join(options)}.")
        return local_workers.submit(Job(self.name, tuple(args or ()), kwargs or {}, queue, eta))


def take_standings_too(instance: Any, **signal: Any) -> None:
    """A worker on the default queue also computes live standings, so a server needs no worker for them."""
    queues = instance.app.amqp.queues
    if DEFAULT_QUEUE in queues.consume_from:
        queues.select_add(STANDINGS_QUEUE)


def take_push_too(instance: Any, **signal: Any) -> None:
    """A worker of webhooks also sends push notifications, which hold one of its processes at most."""
    queues = instance.app.amqp.queues
    if WEBHOOKS_QUEUE in queues.consume_from:
        queues.select_add(PUSH_QUEUE)


@celeryd_init.connect
def _choose_queues(options: dict[str, Any], **signal: Any) -> None:
    """Respect `--exclude-queues`. A task with an ETA stays with its worker, however busy."""
    if STANDINGS_QUEUE not in (options.get("exclude_queues") or ()):
        celeryd_after_setup.connect(take_standings_too)
    if PUSH_QUEUE not in (options.get("exclude_queues") or ()):
        celeryd_after_setup.connect(take_push_too)
    celeryd_after_setup.connect(_yield_unless_live)


def _yield_unless_live(instance: Any, **signal: Any) -> None:
    """Lower the priority of a worker that computes no live standings. Its processes inherit that."""
    if STANDINGS_QUEUE not in instance.app.amqp.queues.consume_from:
        lower_priority()


app = Celery("podium", task_cls=BrokerOptionalTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Otherwise only the importing thread would see this application.
