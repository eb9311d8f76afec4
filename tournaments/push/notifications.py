"""What a phone has not been told yet, worded from the event as it stands.

No message is stored, so none can be sent once it has stopped being true.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.credentials import digest
from tournaments.core.text import listed, translated
from tournaments.groups.queries.charts import Chart, chart_ahead
from tournaments.models import Announcement, Credential, Mark, Player, TeamMember, Tournament
from tournaments.playing.room import Room, room_of
from tournaments.results.queries.careers import Appearance
from tournaments.results.queries.tables import Table
from tournaments.teams.queries.lineups import seat_name

Memory = Mapping[str, Any]

_ROUND, _OPEN_PLAY, _DRAFT = "round", "open_play", "draft"  # The kinds of place.


class Subject(StrEnum):
    """What a notification is about. It replaces an earlier one on the same subject."""

    PLACE = "place"
    REPORT = "report"
    ANNOUNCEMENT = "announcement"


@dataclass(frozen=True)
class Notification:
    subject: Subject
    title: str
    body: str
    memory: Memory  # For the subscription to keep. Its "key" differs whenever the news does.
    lifetime: timedelta = timedelta(minutes=15)  # How long a push service holds it for a phone that is off.


def _is_news(notification: Notification, told: Memory) -> bool:
    return bool(told.get("unsure")) or told.get("key") != notification.memory["key"]


def _key(*facts: object) -> str:
    return digest(repr(facts))[:16]


def _line(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _member_at(table: Table, player: Player, member_uid: str) -> TeamMember | None:
    return next((member for member in table.members.get(player.uid, ()) if member.uid == member_uid), None)


class Bulletin:
    """One event at one moment, read once for any number of its phones."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def news_for(self, credential: Credential, told: Mapping[str, Memory]) -> list[Notification]:
        """Return what this phone should be sent, most urgent first, in the active language."""
        player, event = credential.player, self.tournament
        if player is None or event.frozen or event.archived or event.deleted_at:
            return []
        news = []
        if not event.finished:
            now = self._room.appearance_of(player)
            news.append(self._place_news(player, credential.member_uid, now, told.get(Subject.PLACE, {})))
            report = now and now.table and self._report(now.table, player, credential.member_uid)
            if report and _is_news(report, told.get(Subject.REPORT, {})):
                news.append(report)
        news.append(self._announcement_news(told.get(Subject.ANNOUNCEMENT, {})))
        return [each for each in news if each]

    @cached_property
    def _room(self) -> Room:
        return room_of(self.tournament)

    @cached_property
    def _chart(self) -> Chart | None:
        return chart_ahead(self.tournament)

    @cached_property
    def _round_is_over(self) -> bool:
        tables = (situation.table for situation in self._room.situations.values())
        return all(table.is_over for table in tables if table)

    @cached_property
    def _announcements(self) -> list[Announcement]:
        return list(self.tournament.announcements.order_by("sent_at", "pk"))

    def _place_news(
        self, player: Player, member_uid: str, now: Appearance | None, told: Memory
    ) -> Notification | None:
        place = (now and self._place_in_round(now, member_uid)) or self._draft_seat(player)
        if "round" in told and (loss := self._lost_place(now, told, place)):
            # What it falls back to, such as the draft seat before a withdrawn round 1, is no news.
            return Notification(Subject.PLACE, *loss, {"key": place.memory["key"] if place else ""})
        if place is None or not _is_news(place, told):
            return None
        is_same_round = all(told.get(name) == place.memory[name] for name in ("round", "kind"))
        if is_same_round and told["key"] != place.memory["key"]:
            return replace(place, title=_("Changed: %(place)s") % {"place": place.title})
        return place

    def _place_in_round(self, now: Appearance, member_uid: str) -> Notification | None:
        table, player = now.table, now.player
        memory = {"round": now.round.number, "kind": _ROUND if now.round.format.has_rounds else _OPEN_PLAY}
        if table is None:
            if not (now.mark and now.mark.kind == Mark.Kind.BYE) or self._round_is_over:
                return None
            return Notification(
                Subject.PLACE, _("You have a bye"), str(now.round), memory | {"key": _key(memory)}
            )
        if table.is_over or player.uid in table.penalized:
            return None
        member = _member_at(table, player, member_uid)
        match = table.seen_by(member)
        opponents = listed([match.name_of(uid) for uid in match.players if uid != player.uid])
        return Notification(
            Subject.PLACE,
            _line(table.pod, self._seat_at(table, player, member)),
            _line(now.round, _("Against %(names)s") % {"names": opponents}),
            memory | {"key": _key(memory, table.pod.table, table.seating, member and member.seat)},
        )

    def _seat_at(self, table: Table, player: Player, member: TeamMember | None) -> str:
        if self.tournament.has_teams:
            return translated(seat_name(self.tournament, member.seat)) if member else ""
        if table.chooser:
            return ""
        number = next(seat.number for seat in table.seats if seat.player_id == player.pk)
        return table.sides.get(player.uid) or _("Seat %(number)s") % {"number": number}

    def _draft_seat(self, player: Player) -> Notification | None:
        chart = self._chart
        sitter = chart.sitters.get(player.uid) if chart and chart.passes_left else None
        if not (chart and sitter and sitter.is_active):
            return None
        memory = {"round": chart.phase.first_round, "kind": _DRAFT}
        return Notification(
            Subject.PLACE,
            _line(chart.groups[sitter.group - 1], _("Seat %(number)s") % {"number": sitter.seat}),
            translated(chart.phase.format.label),
            memory | {"key": _key(memory, sitter.group, sitter.seat)},
        )

    def _lost_place(
        self, now: Appearance | None, told: Memory, place: Notification | None
    ) -> tuple[str, str] | None:
        """Return a title and a body, if the place that the phone was told of has been taken away."""
        number, latest = told["round"], now.round.number if now else 0
        if told["kind"] == _DRAFT:
            if place or latest >= number or self._chart:
                return None
            return _("Your seat was withdrawn"), _("Wait for the new seating.")
        if place and place.memory["kind"] != _DRAFT:
            return None
        if told["kind"] == _OPEN_PLAY:
            if now and (now.table or now.round.format.has_rounds) and latest >= number:
                return None
            return _("No table just now"), _("The pod that you were called to has changed or been dissolved.")
        if latest < number:
            return _("Round %(number)s was withdrawn") % {"number": number}, _("Wait for the new pairings.")
        if now and latest == number and not now.table and not (now.mark and now.mark.kind == Mark.Kind.BYE):
            return _("No table this round"), _("Tell staff if you expected one.")
        return None

    def _report(self, table: Table, player: Player, member_uid: str) -> Notification | None:
        match = table.seen_by(_member_at(table, player, member_uid))
        has_answered = any(report.author_id == player.pk for report in match.reports)
        if match.is_over or match.disputed or has_answered or player.uid not in match.playing:
            return None
        may_report = match.team_seat or not match.seats_have_begun
        if match.draw_is_offered:
            title, body = _("A draw is offered"), _("Tap to answer.")
        elif match.agreed and may_report and self.tournament.config.option("reporting") == "two":
            title, body = _("A result to confirm"), _("Tap to check it.")
        else:
            return None
        key = _key(match.pod.uid, match.agreed or min(report.pk for report in match.reports))
        return Notification(
            Subject.REPORT, title, _line(match.pod, body), {"key": key}, timedelta(minutes=10)
        )

    def _announcement_news(self, told: Memory) -> Notification | None:
        now, latest = timezone.now(), self._announcements[-1] if self._announcements else None
        keys = [each.sent_at.timestamp() for each in self._announcements]  # Ids do not outlast a restore.
        if latest and not latest.taken_down and latest.ends_at > now:
            memory = {"key": keys[-1], "until": latest.ends_at.isoformat()}
            if keys[-1] > told.get("key", 0) or (keys[-1] == told["key"] and told.get("unsure")):
                return Notification(
                    Subject.ANNOUNCEMENT, _("Announcement"), latest.text, memory, latest.ends_at - now
                )
        if "until" in told and told["key"] not in keys and datetime.fromisoformat(told["until"]) > now:
            title, body = _("Announcement withdrawn"), _("Staff took back their last announcement.")
            return Notification(Subject.ANNOUNCEMENT, title, body, {"key": keys[-1] if keys else 0})
        return None
