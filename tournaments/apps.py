from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        import_module("tournaments.tasks")  # Registers the tasks, and the receivers of `change_recorded`.
        import_module("tournaments.regulars.commands.entries")  # Which has one more receiver.
