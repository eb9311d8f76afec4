"""The Celery application: `celery --app podium.celery worker`."""

import os
from typing import Any

from celery import Celery, Task

from podium.workers import DEFAULT_QUEUE, Job, local_workers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "podium.settings")


def runs_locally() -> bool:
    return not (app.conf.broker_url or app.conf.task_always_eager)


class BrokerOptionalTask(Task):  # type: ignore[type-arg]  # Generic only in the stubs.
    """Goes to the broker if there is one, and otherwise to this process's own workers."""

    def apply_async(self, args: Any = None, kwargs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        if not runs_locally():
            return super().apply_async(args, kwargs, **options)
        queue, eta = options.pop("queue", DEFAULT_QUEUE), options.pop("eta", None)
        if options:
            raise TypeError(f"Without a broker, a task cannot be given {', '.join(options)}.")
        return local_workers.submit(Job(self.name, tuple(args or ()), kwargs or {}, queue, eta))


app = Celery("podium", task_cls=BrokerOptionalTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Otherwise only the importing thread would see this application.
