"""Running the web server. Django must be set up before this is imported."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.db import connection
from django.urls import get_resolver

from podium.asgi import application
from podium.celery import runs_locally
from podium.network import allow_many_connections
from podium.workers import local_workers
from tournaments.models import Computation

SHUTDOWN_SECONDS = 5
IDLE_SECONDS = 5
# Longer than Caddy keeps an idle connection. If we closed first, a form sent at that moment would get 502.
IDLE_SECONDS_BEHIND_PROXY = 130
# A full garbage collection stops every thread, for 0.2 s with 2,000 streams open, so it has to be rare.
# With these, a request's objects are freed before they reach the oldest generation.
COLLECTION_THRESHOLDS = (20_000, 1, 1)
# After each query a thread waits this long for a busy one's GIL, perhaps while it holds the event's lock.
SWITCH_SECONDS = 0.0005


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        application.close()
        await super().shutdown(sockets)


def run(listener: socket.socket) -> None:
    """Serve until Ctrl+C or SIGTERM."""
    connection.ensure_connection()  # Left open, so that a restore on PostgreSQL sees even an idle server.
    allow_many_connections()
    get_resolver().check()  # Imports the views, so that no visitor waits for that.
    gc.freeze()  # Modules are never freed, and would be half of every full collection.
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    sys.setswitchinterval(SWITCH_SECONDS)
    if runs_locally():
        # The queue was in memory, so nothing that an earlier run claimed is on its way.
        Computation.objects.exclude(claimed_at=None).update(claimed_at=None)
        local_workers.start_beat(settings.CELERY_BEAT_SCHEDULE)
    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="off",
        ws="none",
        access_log=False,  # Paths hold tokens.
        log_config=None,
        server_header=False,
        # With no proxy in front, these headers would let a phone choose its own address.
        proxy_headers=settings.PODIUM_HTTPS,
        forwarded_allow_ips=settings.PODIUM_PROXIES,
        timeout_keep_alive=IDLE_SECONDS_BEHIND_PROXY if settings.PODIUM_HTTPS else IDLE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
