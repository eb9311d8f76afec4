from dataclasses import replace

from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.messages import RuleError
from scoring import flat_rows
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.queries import computed
from tournaments.queries.lookups import find_round
from tournaments.snapshots import load_roster


class Standings(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        """Never waits: while `stale` is true the rows are the last computed, and none at first."""
        number = self.query(bodies.AsOf)["round"]
        stored = computed.standings(self.tournament, number and find_round(self.tournament, number).number)
        if stored.refusal and not stored.stale:
            raise RuleError("no_standings", stored.refusal.template, **stored.refusal.params)
        if stored.value is None:
            return Response({"stale": True, "estimate": False, "rows": []})
        roster = load_roster(self.tournament)
        present = tuple(row for row in stored.value.rows if row.uid in roster.players_by_uid)
        rows = flat_rows(roster, replace(stored.value, rows=present))
        return Response({"stale": stored.stale, "estimate": stored.value.estimate, "rows": rows})
