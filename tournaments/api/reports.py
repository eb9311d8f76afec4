"""Reports that came too late to count."""

from typing import Any

from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import EventEndpoint
from tournaments.commands.reports import dismiss_report
from tournaments.models import Report
from tournaments.queries.strays import stray_reports


def _stray(report: Report) -> dict[str, Any]:
    fields = ("id", "round_number", "table", "cause", "saw", "said")
    return {field: getattr(report, field) for field in fields} | {"author": report.author.uid}


class StrayReports(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(stray_reports(self.tournament), _stray)


class StrayReport(EventEndpoint):
    def delete(self, request: Request, event_id: int, report_id: int) -> Response:
        dismiss_report(self.account, self.tournament, report_id)
        return Response(status=status.HTTP_204_NO_CONTENT)
