from collections.abc import Mapping
from typing import IO, Any

from rest_framework import parsers

from interchange.document import parse


class JSONParser(parsers.JSONParser):
    """Parse a body with the limits of a file: its nesting, finite numbers, and text that can be stored."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return parse(stream.read()).value
