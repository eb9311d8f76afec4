"""What a request gets while the database is down or its disk is full."""

from http import HTTPStatus

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import gettext as _

RETRY_SECONDS = 5
# PostgreSQL calls it an internal error when a limit other than the disk's size stops a table from growing.
OUTAGES = (OperationalError, InterfaceError, InternalError)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable(request, error) if isinstance(error, OUTAGES) else None


def unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    # "May": a connection can break after the commit and before its answer.
    detail = _(
        "The database is not answering, or its disk is full, so this step may not have been saved. "
        "Everything before it is safe. Try again in a moment; the server's log has the cause."
    )
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"code": "unavailable", "detail": detail})
    else:
        # Without the request, whose user would have to come from the database.
        response = HttpResponse(render_to_string("503.html", {"detail": detail}))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_SECONDS
    log_response("%s", response.reason_phrase, response=response, request=request, exception=error)
    return response
