"""One shape for every error: {"code", "detail"}, and "fields" where a body was malformed."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rulebook.messages import RuleError
from tournaments.errors import ConflictError, ForbiddenError, MissingError
from tournaments.wording import translated

_STATUSES = {
    ForbiddenError: status.HTTP_403_FORBIDDEN,
    MissingError: status.HTTP_404_NOT_FOUND,
    ConflictError: status.HTTP_409_CONFLICT,
    RuleError: status.HTTP_400_BAD_REQUEST,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RuleError):
        code = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        return Response({"code": error.code, "detail": translated(error.message)}, code)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        response.data = {"code": "invalid", "detail": _("The request is malformed."), "fields": error.detail}
    elif response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.get_codes(), "detail": error.detail}
    return response
