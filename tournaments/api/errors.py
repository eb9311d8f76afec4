"""One shape for every error: {"code", "detail"}, and "fields" where a body was malformed."""

from typing import Any

from django.core.exceptions import PermissionDenied, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rulebook.messages import RuleError
from tournaments.accounts.security.throttling import ThrottledError
from tournaments.core.errors import ConflictError, ForbiddenError, MissingError
from tournaments.core.limits import InvalidValueError, too_many_files
from tournaments.core.text import translated

_ROOT = "/api/"
_STATUSES = {
    ForbiddenError: status.HTTP_403_FORBIDDEN,
    MissingError: status.HTTP_404_NOT_FOUND,
    ConflictError: status.HTTP_409_CONFLICT,
    ThrottledError: status.HTTP_429_TOO_MANY_REQUESTS,
    RuleError: status.HTTP_400_BAD_REQUEST,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InvalidValueError):
        # The same response as when a serializer finds the fault.
        problems = [translated(error.message)]
        error = exceptions.ValidationError({error.field: problems} if error.field else problems)
    if isinstance(error, RuleError):
        code = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        return Response({"code": error.code, "detail": translated(error.message)}, code)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        fields = error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}
        response.data = {"code": "invalid", "detail": _("The request is malformed."), "fields": fields}
    elif response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.get_codes(), "detail": error.detail}
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Respond in JSON to an API request that Django itself refuses, such as one with too many fields."""
    detail = _("The request is too large, or cannot be read.")
    if isinstance(exception, TooManyFilesSent):
        detail = translated(too_many_files().message)
        if not request.path.startswith(_ROOT):
            return render(request, "web/too_many_files.html", {"detail": detail}, status=400)
    if not request.path.startswith(_ROOT):
        return defaults.bad_request(request, exception)
    return JsonResponse({"code": "bad_request", "detail": detail}, status=status.HTTP_400_BAD_REQUEST)


def server_error(request: HttpRequest) -> HttpResponse:
    if not request.path.startswith(_ROOT):
        return defaults.server_error(request)
    detail = _("The server failed. Check whether the change was made, then try again.")
    return JsonResponse(
        {"code": "server_error", "detail": detail}, status=status.HTTP_500_INTERNAL_SERVER_ERROR
    )
