"""A phase's groups, such as a draft's pods, and its timers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PHASES
from rulebook.messages import gettext_noop
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.public_base import Reading
from tournaments.api.responses import Answer, Beside, Text, uids
from tournaments.api.schema import DONE
from tournaments.core.errors import MissingError
from tournaments.groups.commands import seating, timers
from tournaments.groups.queries.charts import Chart, chart_ahead, chart_of
from tournaments.groups.queries.timers import current_timer, timers_of
from tournaments.models import Player, Tournament
from tournaments.rounds.api.rounds import ClockAnswer
from tournaments.rounds.commands.seating import MAX_DESTINATION_LENGTH


class ChartQuery(bodies.Body):
    phase = serializers.IntegerField(
        default=None, min_value=1, max_value=MAX_PHASES, help_text="Otherwise the latest that has groups."
    )


class SeenBody(bodies.Body):
    seen = serializers.CharField(
        default=None,
        max_length=64,
        help_text="The `fingerprint` that you saw. 409 if seats have changed since.",
    )


class DrawBody(SeenBody):
    again = serializers.BooleanField(default=False, help_text="Replace the groups that are drawn already.")


class GroupMoveBody(SeenBody):
    players = bodies.uids()
    to = serializers.CharField(
        max_length=MAX_DESTINATION_LENGTH, help_text="A group's number, new_group or swap."
    )


class TimerBody(bodies.Clock):
    name = serializers.CharField(default=None, max_length=20, help_text="Otherwise the current timer.")


class SitterAnswer(Answer):
    seat = serializers.IntegerField(help_text="From 1, clockwise.")
    uid = serializers.CharField()
    name = serializers.CharField()
    active = serializers.BooleanField(source="is_active", help_text="False for someone who has left.")


class GroupAnswer(Answer):
    number = serializers.IntegerField()
    title = Text()
    seats = SitterAnswer(many=True, source="sitters")


class GroupTimerAnswer(Answer):
    name = serializers.CharField()
    title = Text()
    minutes = serializers.IntegerField()
    clock_ends_at = serializers.DateTimeField(allow_null=True, help_text="While it runs.")
    clock_left = serializers.IntegerField(allow_null=True, help_text="In seconds, while it is paused.")


class ChartAnswer(Answer):
    phase = serializers.IntegerField()
    format = serializers.CharField()
    first_round = serializers.IntegerField()
    last_round = serializers.IntegerField()
    may_change = serializers.BooleanField(help_text="True until the phase's first round is published.")
    fingerprint = serializers.CharField()
    groups = GroupAnswer(many=True)
    unseated = uids(help_text="Latecomers. Pairing seats them, if staff have not.")
    passes = serializers.ListField(child=serializers.CharField(), help_text="For each pack: left or right.")
    timers = GroupTimerAnswer(many=True, help_text="Until the phase's first round is published.")


class TimerAnswer(ClockAnswer):
    name = serializers.CharField()


class OwnSeatAnswer(Answer):
    phase = serializers.IntegerField()
    group = serializers.IntegerField()
    seat = serializers.IntegerField()


def own_seat(tournament: Tournament, player: Player) -> object | None:
    """Return the player's seat in the latest groups, for `OwnSeatAnswer`."""
    chart = chart_of(tournament)
    sitter = chart.sitters.get(player.uid) if chart else None
    return Beside(sitter, phase=chart.phase.number) if chart and sitter else None


def _timers(chart: Chart) -> list[dict[str, Any]]:
    listed = []
    for timer in timers_of(chart):
        clock = chart.clock if chart.clock and chart.clock.timer == timer.name else None
        listed.append(
            {
                "name": timer.name,
                "title": timer.label,
                "minutes": chart.phase.params[timer.minutes.name],
                "clock_ends_at": clock and clock.clock_ends_at,
                "clock_left": clock and clock.clock_left,
            }
        )
    return listed


def _show(tournament: Tournament, phase: int | None = None) -> Response:
    if (chart := chart_of(tournament, phase)) is None:
        raise MissingError("no_groups", gettext_noop("No pods or groups have been drawn."))
    return ChartAnswer.of(
        chart,
        phase=chart.phase.number,
        format=chart.phase.format.name,
        first_round=chart.phase.first_round,
        last_round=chart.phase.last_round,
        may_change=chart.is_ahead,
        unseated=[sitter.uid for sitter in chart.unseated],
        passes=["left" if left else "right" for left in chart.passes_left],
        timers=_timers(chart),
    )


class Groups(Reading):
    @extend_schema(parameters=[ChartQuery], responses=ChartAnswer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Show who is in which pod or group, and in which seat

        404 until they are drawn.
        """
        return _show(self.tournament, self.query(ChartQuery)["phase"])


class Draw(EventEndpoint):
    @extend_schema(request=DrawBody, responses=ChartAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Draw the pods or groups of the phase that is about to begin

        Once they are drawn, it only seats latecomers, unless `again` is set. Before round 1 the first draw
        closes joining. Pairing draws them too, if nobody has.
        """
        body = self.body(DrawBody)
        if body["again"]:
            seating.draw_again(self.account, self.tournament, seen=body["seen"])
        else:
            seating.seat_groups(self.account, self.tournament)
        self.tournament.refresh_from_db()
        return _show(self.tournament)

    @extend_schema(parameters=[SeenBody], responses=DONE)
    def delete(self, request: Request, event_id: int) -> Response:
        """Clear the pods or groups, with any unpublished pairings"""
        seating.clear_groups(self.account, self.tournament, **self.query(SeenBody))
        return done()


class GroupMoves(EventEndpoint):
    @extend_schema(request=GroupMoveBody, responses=ChartAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Move players to the last seats of a pod or group, or swap two"""
        body = self.body(GroupMoveBody)
        seating.move_in_groups(self.account, self.tournament, body["players"], body["to"], seen=body["seen"])
        self.tournament.refresh_from_db()
        return _show(self.tournament)


class Timer(EventEndpoint):
    @extend_schema(responses=TimerAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Read the current timer, such as that for drafting or deck building"""
        chart = chart_ahead(self.tournament)
        if chart is None or (current := current_timer(chart)) is None:
            raise MissingError("no_timer", gettext_noop("No timer is on the clock now."))
        return TimerAnswer.of(current.reading, name=current.timer.name)

    @extend_schema(request=TimerBody, responses=TimerAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Start, pause or adjust a timer

        Starting one ends the one before.
        """
        timers.set_timer(self.account, self.tournament, **self.body(TimerBody))
        self.tournament.refresh_from_db()
        return self.get(request, event_id)
