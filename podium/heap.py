"""Keeps a web process from growing round by round, as each of its threads takes a turn at heavy work."""

import ctypes
import platform
import time
from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

HEAVY_SECONDS = 0.2  # Of the processor, for one request.
_M_ARENA_MAX = -8  # From malloc.h.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None

View = Callable[[HttpRequest], HttpResponseBase]


def share_between_threads() -> None:
    """glibc would give each thread a heap of its own, in which no other can use what it has freed."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back_after_heavy_work(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.thread_time()
        response = get_response(request)
        if time.thread_time() - began > HEAVY_SECONDS and not connection.in_atomic_block:
            connection.close()  # It holds its latest statements, and the values that were bound to them.
            if _glibc:
                _glibc.malloc_trim(0)
        return response

    return middleware
