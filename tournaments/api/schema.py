"""How the OpenAPI file describes an endpoint. A method's docstring is its summary and description."""

from functools import cache
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import get_doc
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import Direction, OpenApiParameter, OpenApiResponse
from rest_framework import serializers

from tournaments.api.base import PAGE_SIZE
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer

DOWNLOAD = {(200, "*/*"): OpenApiResponse(OpenApiTypes.BINARY, "The file, as an attachment.")}
DONE = {204: None}


class ErrorAnswer(Answer):
    code = serializers.CharField(help_text="For programs. It does not change with the language.")
    detail = serializers.CharField(help_text="For people: what happened, and the way out.")
    fields = serializers.DictField(  # type: ignore[assignment]
        required=False, help_text="With the code `invalid`, what is wrong with each field."
    )


class PageAnswer(Answer):
    count = serializers.IntegerField(help_text="On all pages together.")
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)


@cache
def paged(shape: type[serializers.Serializer[Any]]) -> type[PageAnswer]:
    return type(f"{_plain_name(shape)}Page", (PageAnswer,), {"results": shape(many=True)})


def _plain_name(shape: type) -> str:
    return shape.__name__.removesuffix("Answer").removesuffix("Body")


_REFUSAL = OpenApiResponse(
    ErrorAnswer,
    "400 for bad input, 401 for a missing or revoked credential, 403 for a missing right, 404 for what does "
    "not exist or is another organizer's, 409 where the event's state forbids the call, 429 for too many.",
)
_ERRORS = {
    "4XX": _REFUSAL,
    "503": OpenApiResponse(ErrorAnswer, "The database is down or full. Try again after `Retry-After`."),
}
_PAGING = [
    OpenApiParameter("page", {"type": "integer", "minimum": 1}),
    OpenApiParameter("page_size", {"type": "integer", "minimum": 1, "maximum": PAGE_SIZE}),
]
# A call's heading is the name of its module, or of its feature if that has one `api.py`. These differ.
_HEADINGS = {
    "door": "playing",
    "me": "playing",
    "judging": "floor",
    "privacy": "erasing",
    "past_events": "seasons",
}
_CONDITION = OpenApiParameter("If-None-Match", str, "header", description="The `ETag` of an earlier answer.")


class AutoSchema(openapi.AutoSchema):
    def get_summary(self) -> str:
        return self._docstring[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return self._docstring[2]

    @property
    def _docstring(self) -> tuple[str, str, str]:
        text: str = get_doc(getattr(self.view, self.method.lower()))
        return text.partition("\n\n")

    def get_tags(self) -> list[str]:
        if self.path.startswith(f"{self.path_prefix}/public/") and isinstance(self.view, Reading):
            return ["public"]
        name = type(self.view).__module__.removesuffix(".api").rpartition(".")[2]
        return [_HEADINGS.get(name, name.replace("_", " "))]

    def get_operation_id(self) -> str:
        *steps, last = self.path.removeprefix(self.path_prefix).strip("/").split("/")
        words = [step for step in steps if "{" not in step] + [last.replace("{", "by_").rstrip("}")]
        return "_".join([self.method.lower(), *words]).replace("-", "_")

    def get_serializer_name(self, serializer: serializers.Serializer[Any], direction: Direction) -> str:
        return _plain_name(type(serializer))

    def get_request_serializer(self) -> Any:
        return None

    def map_parsers(self) -> list[str]:
        fields = getattr(self.get_request_serializer(), "_declared_fields", {})
        files = [
            each
            for each in fields.values()
            if isinstance(getattr(each, "child", each), serializers.FileField)
        ]
        needs_file = any(file.required for file in files)
        return ["multipart/form-data"] * bool(files) + ["application/json"] * (not needs_file)

    def get_override_parameters(self) -> list[Any]:
        shape = self.get_response_serializers()
        is_paged = isinstance(shape, type) and issubclass(shape, PageAnswer)
        return (_PAGING if is_paged else []) + ([_CONDITION] if isinstance(self.view, Reading) else [])

    def _is_list_view(self, serializer: Any = None) -> bool:
        """Treat only a list serializer as a list. The library also guesses from the URL."""
        return isinstance(serializer, serializers.ListSerializer)

    def _get_request_body(self, direction: str = "request") -> Any:
        """Describe the body as a POST's.

        The library gives a DELETE no body, and a PATCH no required field.
        """
        method = self.method
        if method != "GET":
            self.method = "POST"
        try:
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        finally:
            self.method = method

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        bodies = dict(super()._get_response_bodies(direction))
        for content in bodies.get("200", {}).get("content", {}).values():
            if content["schema"].get("format") == "binary":
                del content["schema"]  # In OpenAPI 3.1 it would say that a JSON download is one string.
        if isinstance(self.view, Reading):
            bodies["304"] = {"description": "Nothing has changed since the answer with that `ETag`."}
        for code, error in _ERRORS.items():
            bodies[code] = self._get_response_for_code(error, code)  # type: ignore[no-untyped-call]
        return bodies


class _HeaderScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "tournaments.api.authentication.TokenAuthentication"
    name = "Token"

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, Any]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": self.target.__doc__}


class _PlayerScheme(_HeaderScheme):  # type: ignore[no-untyped-call]
    target_class = "tournaments.api.authentication.PlayerAuthentication"
    name = "Player"


class _RegularScheme(_HeaderScheme):  # type: ignore[no-untyped-call]
    target_class = "tournaments.api.authentication.RegularAuthentication"
    name = "Regular"
