"""The log's vocabulary: versions, stages, UIDs and times."""

import re
from datetime import UTC, datetime

from interchange.document import Node
from rulebook.limits import MAX_LABEL_LENGTH, MAX_NAME_LENGTH
from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Ruleset

GENERATOR = "Podium"
WRITTEN_VERSION = "1.2"
SCORES_VERSION = "1.3"  # The first with `games[].scores`, and written only where that is needed.
KNOWN_VERSIONS = ("1.0", "1.1", "1.2", "1.3", "1.4")
STAGES = (0, 2, 4, 7, 8, 10, 13, 16, 40)

MAX_NAME = MAX_NAME_LENGTH
MAX_LABEL = MAX_LABEL_LENGTH
MAX_SEATS = 100  # Opponents grow with the square of a pod's size.

_UID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")


def stages_of(ruleset: Ruleset | None) -> tuple[int, ...]:
    return tuple(sorted({*STAGES, *ruleset.stage_sizes})) if ruleset and ruleset.stage_sizes else STAGES


def read_uid(node: Node) -> str:
    if type(node.value) is not str or not _UID.fullmatch(node.value):
        raise node.unexpected(gettext_noop("a UID such as 123e4567-e89b-42d3-a456-426614174000"))
    return node.value


def read_new_uid(node: Node, used: set[str]) -> str:
    uid = read_uid(node)
    if uid.lower() in used:
        raise node.refusal(gettext_noop("the UID %(uid)s is used twice. Each needs its own."), uid=uid)
    used.add(uid.lower())
    return uid


def read_name(node: Node) -> str:
    return node.text(MAX_NAME)


def read_timestamp(node: Node) -> str:
    try:
        return in_utc(node.text())
    except (ValueError, OverflowError):
        raise node.unexpected(gettext_noop("a time such as 2026-08-21T10:00:00+00:00")) from None


def in_utc(timestamp: str) -> str:
    """The same moment, ending in `+00:00`. A time with no zone is taken as UTC."""
    moment = datetime.fromisoformat(timestamp)
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
