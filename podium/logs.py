"""What the logs hold, and their form: one JSON object a line, unless a person is watching."""

import json
import logging
import sys
from datetime import UTC, datetime

from django.http import HttpRequest

_FIELDS = ("method", "route", "status_code")


class HidePaths(logging.Filter):
    """Personal links carry a token in their path, so a request is logged by its route: `/p/<token>/`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            record.method = request.method
            record.route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            record.msg = "%s %s answered %s"
            record.args = tuple(getattr(record, name, None) for name in _FIELDS)
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            # By name, since libraries attach whole requests and tasks' arguments to a record.
            **{name: getattr(record, name) for name in _FIELDS if hasattr(record, name)},
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


def formatter() -> logging.Formatter:
    if sys.__stderr__ and sys.__stderr__.isatty():
        return logging.Formatter("%(asctime)s %(levelname)s %(name)s %(message)s")
    return JsonLines()
