"""An event that has one of everything a route can name, and a way to call routes without changing it."""

import socket
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.utils.http import urlsafe_base64_encode

from tests.events import event
from tests.interchange.game_records import match
from tests.tournaments import store_routes
from tests.tournaments.room import Room
from tournaments.accounts.commands import accounts, staffing
from tournaments.core.credentials import reentry_code
from tournaments.events.commands import deleting, events
from tournaments.files.jobs import WHOLE_EVENT
from tournaments.history.commands import snapshots
from tournaments.jobs import waiting
from tournaments.jobs.kinds import Order
from tournaments.judging.commands import calls, penalties, tables
from tournaments.models import Delivery, JudgeCall, Report
from tournaments.registration.commands import joining
from tournaments.results.forms.game_records import sealed
from tournaments.results.queries.stray_reports import sighting_of
from tournaments.standings.queries import computed


def routes(patterns=None, namespace="", parameters=()):
    """Every route by its full name: the view, and the names of its parameters."""
    found = {}
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            found |= routes(
                entry.url_patterns, namespace + f"{entry.namespace}:" * bool(entry.namespace), names
            )
        else:
            assert entry.name, entry
            assert namespace + entry.name not in found, entry
            found[namespace + entry.name] = (entry.callback, names)
    return found


ROUTES = routes()
NOWHERE = "https://receiver.invalid/"


@contextmanager
def undone():
    """Nothing in it is committed, so no task that waits for a commit runs, and no webhook is sent."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def forbid_connections(monkeypatch):
    def refuse(*args, **kwargs):
        pytest.fail("A request tried to reach the network.")

    monkeypatch.setattr(settings, "CELERY_BROKER_URL", "")  # Or /healthz would ask the broker.
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def finished_download(room):
    return waiting.start(
        WHOLE_EVENT, Order(room.owner, room.tournament, {"format_name": "log"}), back_url="/"
    )


class Scene:
    """Round 1 of two is being played. `player` has called a judge to table 1. `rival` sits at table 2."""

    def __init__(self, owner, preset="mtg"):
        self.room = room = Room.of(owner, event(preset, "ABCDEFGH", n_rounds=2, top_cut=4))
        room.set({"options.cut_odds": "everyone", "options.decklists_shown_to": "opponents"})
        room.start_round()
        table = room.table(1)
        self.player, self.opponent, *_ = table.players.values()
        self.rival = next(iter(room.table(2).players.values()))
        self.player_key = room.do(joining.issue_link, self.player.uid)
        self.rival_key = room.do(joining.issue_link, self.rival.uid)
        self.owner_key = accounts.create_api_token(owner)
        calls.call_judge(self.player, room.tournament)
        member, link = room.do(staffing.invite, name="Jo", role="judge")
        deleted = events.create_event(owner, "Old", room.tournament.config)
        deleting.delete_event(owner, deleted)
        stray = {"state": "stray", "cause": "table_changed", "round_number": 1, "table": 1}
        penalty = room.do(penalties.give_penalty, self.opponent.uid, "warning", "Slow play")
        self.record = match(self.player.name, self.opponent.name, "121")
        seated = {player.name: player.uid for player in table.players.values()}
        webhook = room.tournament.webhooks.create(url=NOWHERE)
        self.arguments = {
            "record_id": table.pod.records.create(text=self.record, players=seated).pk,
            "webhook_id": webhook.pk,
            "delivery_id": webhook.deliveries.create(
                topic="test", payload={}, state=Delivery.State.FAILED
            ).pk,
            "uidb64": urlsafe_base64_encode(str(owner.pk).encode()),
            **dict.fromkeys(("event_id", "erased_id"), room.pk),
            **dict.fromkeys(("number", "table", "table_number"), 1),
            "store_id": room.tournament.store_id,
            "store_slug": room.tournament.store.slug,
            "slug": room.tournament.slug,
            "code": room.tournament.join_code,
            "uid": self.opponent.uid,
            "deleted_id": deleted.pk,
            "token_id": owner.api_tokens.last().pk,
            "member_id": member.pk,
            "announcement_id": room.tournament.announcements.create(text="Lunch is at one.").pk,
            "call_id": JudgeCall.objects.get(caller=self.player).pk,
            "report_id": Report.objects.create(author=self.opponent, key="late", **stray).pk,
            "extension_id": room.do(tables.add_time, 1, 1, 5).pk,
            "change_id": room.tournament.changes.last().pk,
            "snapshot_id": room.do(snapshots.take_snapshot_now).pk,
            "job_id": finished_download(room).pk,
            "address": "tournament/",
            "pod_uid": table.pod.uid,
            "offer": "short_pod",
            "ending": "csv",
            "layout": "slips",
            "format_name": "log",
        }
        self.values = {
            "$player": self.player.uid,
            "$opponent": self.opponent.uid,
            "$rival": self.rival.uid,
            "$penalty": penalty.pk,
            "$games": [
                {"winners": list(game.winners), "first_side": game.first_side, "timed": game.timed}
                for game in table.parse(table.choices[0].shorthand)
            ],
            "$record": sealed(self.record),
            "$pod": table.pod.uid,
            "$seating": table.seating,
            "$seen": sighting_of(table),
            "$join_code": room.tournament.join_code,
            "$reentry_code": reentry_code(self.player_key),
            "$player_key": self.player_key,
            "$staff_link": link.split("/")[-2],
            "$invitation": accounts.first_organizer_path().split("/")[-2],
        }
        for part in store_routes.PARTS:
            part.add_to(self)
        computed.standings(room.tournament)
        computed.odds(room.tournament)

    def filled(self, value):
        """With this event's own values in place of those that begin with "$"."""
        if isinstance(value, dict):
            return {name: self.filled(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(self.filled, value))
        if callable(value):
            return value(self)
        return self.values[value] if isinstance(value, str) and value.startswith("$") else value

    def address(self, name, **own):
        arguments = self.arguments | self.filled(own)
        return reverse(name, kwargs={parameter: arguments[parameter] for parameter in ROUTES[name][1]})
