"""Requests that no client should send: from Schemathesis, and good ones with one value spoiled.

For a long run, set FUZZ_EXAMPLES=50, and vary FUZZ_SEED and FUZZ_PRESET.
"""

import json
import os
from collections import Counter
from random import Random
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.test import Client
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.tournaments.access_table import API
from tests.tournaments.scene import ROUTES, Scene, forbid_connections, undone

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "2"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
PRESET = os.environ.get("FUZZ_PRESET", "mtg")
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]

# What a database, an encoder or a conversion may choke on.
HUGE = 10**30
TEXTS = ["a\0b", "\ud800", str(HUGE), "²", "nan", "1e999", "0001-01-01T00:00+23:00", "x" * 500, "\u200b"]
VALUES = [*TEXTS, HUGE, -HUGE, 2**63 - 1, 10**400, 1e308, 0, None, True, "", [], [[]], {}]


@pytest.fixture
def scene(owner, monkeypatch):
    forbid_connections(monkeypatch)
    return Scene(owner, PRESET)


@pytest.fixture
def schema(scene):
    """Served by the real WSGI application, which must leave the test's connection open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application(), config=config)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def authorization(scene, as_player):
    key = f"Player {scene.player_key}" if as_player else f"Token {scene.owner_key}"
    return {"Authorization": key, "Accept-Encoding": "identity"}


def operations(schema):
    return [result.ok() for result in schema.get_all_operations()]


def try_generated(scene, operation, mode, statuses):
    ids = {parameter.name: scene.arguments[parameter.name] for parameter in operation.path_parameters}
    headers = authorization(scene, "/public/" in operation.path)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(mode, path_parameters=ids))
    def attempt(case):
        with undone():
            answer = case.call(headers=headers)
        statuses[answer.status_code] += 1
        case.validate_response(answer, checks=CHECKS)

    attempt()


def test_schemathesis_finds_no_server_error_and_no_answer_that_the_schema_lacks(scene, schema, subtests):
    statuses = Counter()
    for operation in operations(schema):
        has_input = len(operation.body) or len(operation.query)
        for mode in GenerationMode if has_input else [GenerationMode.POSITIVE]:
            with subtests.test(f"{operation.label}, {mode.value}"):
                try_generated(scene, operation, mode, statuses)
    assert statuses[200] > statuses[404], statuses  # It got past the doors.


def spoiled(data, names):
    """For each place in the data, and each field that it leaves out, a function that puts a value there."""
    for name in dict.fromkeys([*data, *names]):
        yield lambda value, name=name: data | {name: value}
        inner = data.get(name)
        if not inner or isinstance(inner, list):
            yield lambda value, name=name: data | {name: [value]}
        if inner and isinstance(inner, list) and isinstance(inner[0], dict):
            for put in spoiled(inner[0], ()):
                yield lambda value, name=name, put=put: data | {name: [put(value)]}
        if isinstance(inner, dict):
            yield lambda value, name=name: data | {name: {str(value): value}}


class Sender:
    def __init__(self, scene):
        self.scene, self.client = scene, Client(raise_request_exception=False)
        self.document = self.client.get("/api/v1/openapi.json").json()

    def send(self, row, data, **arguments):
        address = self.scene.address(row.route, **arguments)
        headers = authorization(self.scene, "/public/" in address)
        if row.method == "get":
            address, data = f"{address}?{urlencode(data, True, errors='surrogatepass')}", None
        with undone():
            return self.client.generic(
                row.method, address, json.dumps(data), "application/json", headers=headers
            )

    def field_names(self, row):
        if row.route == "api:settings":
            return list(self.send(row._replace(method="get"), {}).json())
        if row.route == "api:preview-tiebreakers":
            shown = self.send(row._replace(method="get", route="api:tiebreakers"), {}).json()
            return list(shown.get("settings", ()))
        address, arguments = self.scene.address(row.route), self.scene.arguments
        (call,) = (
            calls[row.method]
            for path, calls in self.document["paths"].items()
            if path.format(**arguments) == address
        )
        names = [parameter["name"] for parameter in call.get("parameters", ()) if parameter["in"] == "query"]
        if body := call.get("requestBody", {}).get("content", {}).get("application/json"):
            names += self.document["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]][
                "properties"
            ]
        return names


def test_no_odd_value_in_a_good_request_is_a_server_error(scene):
    sender, random, faults = Sender(scene), Random(SEED), []
    for row in API:
        if "file" in row.data or row.route in ("api:openapi", "api:viewer", "api:nowhere"):
            continue
        data = scene.filled(row.data)
        numbers = [name for name in ROUTES[row.route][1] if isinstance(scene.arguments[name], int)]
        attempts = [(data, {name: number}) for name in numbers for number in (0, 2**63 - 1, HUGE)]
        attempts += [(put(value), {}) for put in spoiled(data, sender.field_names(row)) for value in VALUES]
        for body, arguments in random.sample(attempts, min(len(attempts), EXAMPLES * 3)):
            answer = sender.send(row, body, **arguments)
            if answer.status_code >= 500:
                faults.append(f"{row} {arguments or body!a:.200}: {answer.exc_info[1]!a:.200}")
    assert not faults, "\n".join(faults)
