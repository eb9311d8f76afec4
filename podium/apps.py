from importlib import import_module

from django.apps import AppConfig


class PodiumConfig(AppConfig):
    name = "podium"

    def ready(self) -> None:
        # Not in `podium/__init__.py`, where Celery's guide puts it: file commands must start without it.
        import_module("podium.celery")
