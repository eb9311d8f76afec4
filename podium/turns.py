"""Fair queueing on the event loop, where waiting holds no thread."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager

Limit = tuple[Hashable, int]  # A key, and how many may hold it at once.


class Turns:
    """A first-come, first-served semaphore for each key, which exists only while it is in use."""

    def __init__(self) -> None:
        self._semaphores: dict[Hashable, asyncio.Semaphore] = {}
        self._users: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def take(self, *limits: Limit) -> AsyncIterator[None]:
        """Wait for a place under each (key, limit) in order, and hold them all.

        Give the narrowest key first. A group then has no more than its limit in the next queue,
        however many it has waiting, so groups take turns there.
        """
        async with AsyncExitStack() as held:
            for key, limit in limits:
                await held.enter_async_context(self._place(key, limit))
            yield

    @asynccontextmanager
    async def _place(self, key: Hashable, limit: int) -> AsyncIterator[None]:
        if key not in self._semaphores:
            self._semaphores[key] = asyncio.Semaphore(limit)
        self._users[key] += 1
        try:
            async with self._semaphores[key]:
                yield
        finally:
            self._users[key] -= 1
            if not self._users[key]:
                del self._users[key], self._semaphores[key]
