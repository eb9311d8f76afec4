"""Tiny files as Golden, Cobra, NRTM and Aesop's Tables write them. Players are named by one letter."""

import json

from interchange import read_event
from scoring import compute_standings, flat_rows

PRIVATE_ID = "5ec2e700-1111-4222-8333-444455556666"


def read(document):
    return read_event(json.dumps(document).encode())


def by_name(event, key, as_of=None):
    return {row["name"]: row[key] for row in flat_rows(event, compute_standings(event, as_of))}


def names(event, uids):
    return "".join(event.players_by_uid[uid].name for uid in uids)


def golden(points, *rounds, **players):
    """`golden({"A": 6, "B": 0}, ["AB 6 0"], B={"dropped": True})`. A match with no scores is unscored."""

    def match(table, text):
        (first, second), *scores = text.split()
        one, two = map(int, scores or (0, 0))
        seats = {"player1": f"id-{first}", "player2": f"id-{second}"}
        return seats | {"table": table, "score1": one, "score2": two, "scored": bool(scores)}

    meta = {"name": "Spring", "host": "The Shop", "location": "Tartu", "rank": "store", "id": PRIVATE_ID}
    return {
        "meta": meta,
        "players": [
            {"name": name, "id": f"id-{name}", "points": total, "sos": 99, **players.get(name, {})}
            for name, total in points.items()
        ],
        "rounds": [{"matches": [match(*each) for each in enumerate(round_, 1)]} for round_ in rounds],
    }


def cobra_game(table, text):
    """ "AB 6 0", a bye "A- 6 0", unreported "AB", or in the cut "A>B", "A<B" or "A?B" with the Corp first."""
    if text[1] in "<>?":
        won = {">": (True, False), "<": (False, True), "?": (None, None)}[text[1]]
        corp = {"id": ord(text[0]), "role": "corp", "winner": won[0]}
        runner = {"id": ord(text[2]), "role": "runner", "winner": won[1]}
        return {"table": table, "player1": runner, "player2": corp, "eliminationGame": True}
    seated, *scores = text.split()
    first, second = (
        {"id": None if name == "-" else ord(name), "corpScore": 0, "runnerScore": 0, "combinedScore": score}
        for name, score in zip(seated, [int(score) for score in scores] or (None, None), strict=True)
    )
    return {"table": table, "player1": first, "player2": second, "eliminationGame": False}


def cobra(points, *rounds, **top):
    return {
        "name": "Spring",
        "date": "2026-04-01",
        "cutToTop": 0,
        "preliminaryRounds": len(rounds),
        "players": [
            {"id": ord(name), "name": name, "rank": rank, "matchPoints": total, "strengthOfSchedule": "9.9"}
            for rank, (name, total) in enumerate(points.items(), 1)
        ],
        "rounds": [[cobra_game(*each) for each in enumerate(round_, 1)] for round_ in rounds],
        **top,
    }
