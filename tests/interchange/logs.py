"""Logs as another program writes them, and a schema check."""

import json

from jsonschema import Draft202012Validator

from interchange import read_log, write_log
from tests.cases import CASES
from tests.events import uid, uids

EVENT = "eeeeeeee-0000-4000-8000-000000000000"
ROUND = "bbbbbbbb-0000-4000-8000-000000000001"


def pod(table, names, winners):
    return {
        "uid": f"cccccccc-0000-4000-8000-{table:012}",
        "tour_round": ROUND,
        "table": table,
        "cap": len(names),
        "players": list(uids(names)),
        "result": list(uids(winners)),
        "games": [{"winners": list(uids(winners))}] if winners else [],
    }


def foreign_log(**config):
    """One round of Commander: A wins ABCD, E and F draw EFG, H has a bye."""
    return {
        "format_version": "1.2",
        "generator": {"name": "Elsewhere"},
        "uid": EVENT,
        "config": {
            "pod_sizes": [4, 3],
            "allow_bye": True,
            "n_rounds": 3,
            "max_byes": 2,
            "auto_export": False,
            "standings_export": {"fields": [0, 2, 4], "format": 0, "dir": "standings.txt"},
            "top_cut": 4,
            **config,
        },
        "players": [{"uid": uid(name), "name": name, "decklist": None} for name in "ABCDEFGH"],
        "rounds": [
            {
                "uid": ROUND,
                "tour": EVENT,
                "seq": 0,
                "stage": 0,
                "logic": "PairingRandom",
                "dropped": [],
                "disabled": [],
                "byes": [uid("H")],
                "game_loss": [],
                "pods": [pod(1, "ABCD", "A"), pod(2, "EFG", "EF")],
            }
        ],
    }


def read(document):
    return read_log(json.dumps(document).encode())


def written(tournament, **options):
    return json.loads(write_log(tournament, **options))


def places(value, path=()):
    """Every value in a document, with the keys and indexes that lead to it."""
    yield path, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(child, (*path, key))


def at(document, path):
    for key in path:
        document = document[key]
    return document


def changed(document, path, value):
    at(document, path[:-1])[path[-1]] = value
    return document


def check_schema(document):
    schema = json.loads((CASES / "log" / "tournament-log.schema.json").read_bytes())
    Draft202012Validator(schema).validate(document)
