"""The OpenAPI file, and the page that shows it."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import conditional_page, require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer


@cache
def _document() -> bytes:
    """Build the OpenAPI file. It is cached, since that takes a second and anyone may ask."""
    with translation.override(None):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    document: bytes = OpenApiJsonRenderer().render(schema)
    return document


@require_safe
@conditional_page
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), content_type="application/json")


@require_safe
def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "api/viewer.html")
