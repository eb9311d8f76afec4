"""Setting and deleting a cookie that holds one of a phone's tokens."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse


def set_token(response: HttpResponse, name: str, token: str, lifetime: timedelta) -> HttpResponse:
    response.set_cookie(
        name, token, max_age=lifetime, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )
    return response


def delete_token(response: HttpResponse, name: str) -> HttpResponse:
    response.delete_cookie(name, samesite="Lax")
    return response
