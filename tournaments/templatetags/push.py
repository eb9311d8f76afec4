from django import template
from django.conf import settings
from django.http import HttpRequest

register = template.Library()


@register.filter
def is_secure_context(request: HttpRequest | str) -> bool:
    """Return whether a browser allows push and installing here. An error page has no request."""
    host = request.META.get("HTTP_HOST", "") if isinstance(request, HttpRequest) else ""
    return bool(settings.PODIUM_HTTPS) or host.partition(":")[0] in ("localhost", "127.0.0.1")
