"""Orders, results and refusals as a job stores them: a line of JSON and then a file, compressed together."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from django.http import FileResponse

from rulebook.messages import Message, RuleError
from tournaments.core.attachments import attachment
from tournaments.core.limits import InvalidValueError
from tournaments.jobs.kinds import Order
from tournaments.models import Job


def _pack(head: Any, file: bytes = b"") -> bytes:
    # A message's value may be any object that it prints.
    return zlib.compress(json.dumps(head, default=str).encode() + b"\n" + file, level=1)


def _unpack(packed: bytes) -> tuple[Any, bytes]:
    head, _, file = zlib.decompress(packed).partition(b"\n")
    return json.loads(head), file


def pack_order(order: Order) -> bytes:
    return _pack(dict(order.arguments), order.upload)


def unpack_order(job: Job, packed: bytes) -> Order:
    return Order(job.account, job.tournament, *_unpack(packed), job.store)


def pack_result(result: Any) -> bytes:
    if isinstance(result, FileResponse):
        return _pack({"filename": result.filename, "type": result["Content-Type"]}, result.getvalue())
    return _pack({"value": result})


def unpack_result(packed: bytes) -> Any:
    head, file = _unpack(packed)
    if "value" in head:
        return head["value"]
    return attachment(file, head["filename"], head["type"])


def pack_refusal(error: RuleError) -> bytes:
    head = {"class": type(error).__name__, "code": error.code, "message": error.message.to_json()}
    return _pack(head | {"field": getattr(error, "field", "")})


def unpack_refusal(packed: bytes) -> RuleError:
    """Return an error of the class that was raised, since the class decides the API's status."""
    head, _ = _unpack(packed)
    message = Message.from_json(head["message"])
    kind = next((each for each in _with_subclasses(RuleError) if each.__name__ == head["class"]), RuleError)
    error = kind(head["code"], message.template, **message.params)
    if isinstance(error, InvalidValueError):
        error.field = head["field"]
    return error


def _with_subclasses(kind: type[RuleError]) -> Iterator[type[RuleError]]:
    yield kind
    for subclass in kind.__subclasses__():
        yield from _with_subclasses(subclass)
