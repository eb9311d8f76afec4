"""Rounds, tables and results."""

from dataclasses import asdict
from typing import Any

from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.snapshot import Game
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.commands import clock, results, rounds, seating, taking_back
from tournaments.models import Mark, Round, Tournament
from tournaments.queries.clocks import read_clock
from tournaments.queries.drafts import review_draft
from tournaments.queries.lookups import find_round
from tournaments.queries.tables import Table, load_tables, pods_of
from tournaments.snapshots import MARK_LISTS
from tournaments.wording import translated


def _table(table: Table) -> dict[str, Any]:
    return {
        "table": table.pod.table,
        "players": list(table.players),
        "games": [{"winners": game.winners} for game in table.games],
        "result": table.result,
        "intentional": table.pod.intentional_draw,
        "disputed": table.pod.disputed,
        "version": table.pod.version,
    }


def _heading(round_: Round) -> dict[str, Any]:
    return {
        field: getattr(round_, field)
        for field in ("number", "uid", "stage", "draft", "logic", "seed", "rerolls", "edited")
    }


def _round(tournament: Tournament, round_: Round) -> dict[str, Any]:
    marks = list(round_.marks.filter(kind__in=Mark.PLACES).order_by("pk").values_list("kind", "player__uid"))
    shown = {
        **_heading(round_),
        "tables": list(map(_table, load_tables(tournament.config, pods_of(round_)))),
        **{MARK_LISTS[place]: [uid for kind, uid in marks if kind == place] for place in Mark.PLACES},
    }
    if round_.draft:
        shown["compromises"] = [
            {
                "kind": c.kind,
                "table": c.table,
                "players": c.players,
                "forced": c.forced,
                "detail": translated(c.message),
            }
            for c in review_draft(tournament, round_).compromises
        ]
    return shown


class RoundEndpoint(EventEndpoint):
    def show(self, number: int) -> Response:
        return Response(_round(self.tournament, find_round(self.tournament, number, drafts=True)))


class Rounds(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(self.tournament.rounds.order_by("number", "draft"), _heading)

    def post(self, request: Request, event_id: int) -> Response:
        draft, is_new = rounds.pair_round(self.account, self.tournament, **self.body(bodies.Pair))
        return Response(
            _round(self.tournament, draft), status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        )


class OneRound(RoundEndpoint):
    def get(self, request: Request, event_id: int, number: int) -> Response:
        return self.show(number)

    def delete(self, request: Request, event_id: int, number: int) -> Response:
        """Discards a draft only, so that a late retry cannot remove a round that is being played."""
        rounds.discard_draft(self.account, self.tournament, number)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Publish(RoundEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        rounds.publish_round(self.account, self.tournament, number, **self.body(bodies.Publish))
        return self.show(number)


class Unpublish(RoundEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        taking_back.unpublish_round(self.account, self.tournament, number, **self.body(bodies.Reasoned))
        self.tournament.refresh_from_db()
        return self.show(number)


class TakeBack(RoundEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        taking_back.take_back_round(self.account, self.tournament, number, **self.body(bodies.Reasoned))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Clock(RoundEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        clock.set_clock(self.account, self.tournament, number, **self.body(bodies.Clock))
        return Response(asdict(read_clock(self.tournament.config, find_round(self.tournament, number))))


class Moves(RoundEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        body = self.body(bodies.Move)
        seating.move_players(self.account, self.tournament, number, body["players"], body["to"])
        return self.show(number)


class GameLoss(RoundEndpoint):
    def put(self, request: Request, event_id: int, number: int, uid: str) -> Response:
        results.give_game_loss(self.account, self.tournament, number, uid, **self.body(bodies.Reasoned))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def delete(self, request: Request, event_id: int, number: int, uid: str) -> Response:
        results.lift_game_loss(self.account, self.tournament, number, uid, **self.body(bodies.Reasoned))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Result(EventEndpoint):
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        body = self.body(bodies.Result)
        games = [Game(tuple(game["winners"])) for game in body.pop("games")]
        return Response(
            _table(results.enter_result(self.account, self.tournament, number, table, games, **body))
        )

    def delete(self, request: Request, event_id: int, number: int, table: int) -> Response:
        results.clear_result(self.account, self.tournament, number, table, **self.body(bodies.Ruling))
        return Response(status=status.HTTP_204_NO_CONTENT)
