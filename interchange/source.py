"""A file whose format is not known yet."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from interchange.document import Node, check_size, parse

# `[` alone is not enough: game records start with one, and so may a name in a list of players.
_JSON_START = re.compile(r"\s*(\{|\[\s*([\[\]{\"\d]|$)|$)")
# A file that has lost its beginning is still no list of players, whose preview would show all that is in it.
_JSON_KEY = re.compile(r'"\w+": ?["\[{]')
_START_BYTES = 1024


class Source:
    """Every format may look at it, and its JSON is parsed only once."""

    def __init__(self, data: bytes) -> None:
        check_size(data)
        self.data = data

    @cached_property
    def is_json(self) -> bool:
        """Whether it is meant to be JSON, valid or not."""
        start = self.data[:_START_BYTES].decode(json.detect_encoding(self.data), "ignore")
        return bool(_JSON_START.match(start) or _JSON_KEY.search(start))

    @cached_property
    def root(self) -> Node:
        return parse(self.data)

    @property
    def keys(self) -> Mapping[str, Any]:
        """The object at the top level; empty for any other kind of file."""
        return self.root.value if self.is_json and isinstance(self.root.value, dict) else {}
