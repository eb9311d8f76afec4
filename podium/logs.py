import logging

from django.http import HttpRequest


class HidePaths(logging.Filter):
    """Personal links carry a token in their path, so a request is logged by its route: `/p/<token>/`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            record.msg = "%s %s answered %s"
            record.args = (request.method, route, getattr(record, "status_code", None))
        return True
