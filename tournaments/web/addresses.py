from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    """Return the absolute URL as another device reaches it, which is not `localhost`."""
    return f"{settings.PODIUM_URL}{path}" if settings.PODIUM_URL else request.build_absolute_uri(path)
