"""A table, its result, and the reports that came too late to count."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.responses import StrayAnswer, TableAnswer
from tournaments.api.schema import DONE, paged
from tournaments.results.commands import results
from tournaments.results.commands.reports import dismiss_report
from tournaments.results.queries.games import games_from_json
from tournaments.results.queries.stray_reports import stray_reports
from tournaments.results.queries.tables import table_at


class OneTable(EventEndpoint):
    @extend_schema(responses=TableAnswer)
    def get(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Show a table, with its players' reports"""
        return TableAnswer.of(table_at(self.tournament, number, table))


class Result(EventEndpoint):
    @extend_schema(request=bodies.Result, responses=TableAnswer)
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Enter or correct a result"""
        body = self.body(bodies.Result)
        games = games_from_json(body.pop("games"))
        return TableAnswer.of(
            results.enter_result(self.account, self.tournament, number, table, games, **body)
        )

    @extend_schema(request=bodies.Clearing, responses=DONE)
    def delete(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Clear a result"""
        results.clear_result(self.account, self.tournament, number, table, **self.body(bodies.Clearing))
        return done()


class GameLoss(EventEndpoint):
    @extend_schema(request=bodies.Ruling, responses=DONE)
    def put(self, request: Request, event_id: int, number: int, uid: str) -> Response:
        """Give a match loss

        It forfeits the whole round, as the log's `game_loss` does. For one game, give a penalty.
        """
        results.give_game_loss(self.account, self.tournament, number, uid, **self.body(bodies.Ruling))
        return done()

    @extend_schema(request=bodies.Reasoned, responses=DONE)
    def delete(self, request: Request, event_id: int, number: int, uid: str) -> Response:
        """Lift a match loss"""
        results.lift_game_loss(self.account, self.tournament, number, uid, **self.body(bodies.Reasoned))
        return done()


class StrayReports(EventEndpoint):
    @extend_schema(responses=paged(StrayAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the reports that came too late to count"""
        return self.paged(stray_reports(self.tournament), StrayAnswer())


class StrayReport(EventEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, report_id: int) -> Response:
        """Dismiss a report that came too late"""
        dismiss_report(self.account, self.tournament, report_id)
        return done()
