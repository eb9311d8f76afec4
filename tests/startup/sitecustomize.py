"""Python imports this into each process that the tests start, since `conftest` puts it on PYTHONPATH."""

import atexit
import gc
import os

# A worker gives way to its own server's pages. Here it would give way to every other test, and time out.
if "TESTS_WATCH_PRIORITY" not in os.environ:
    os.nice = lambda increment: 0

# Such a process mostly imports libraries and ends, and would search them for cycles throughout both.
gc.set_threshold(50_000, 10, 10)
atexit.register(gc.freeze)
