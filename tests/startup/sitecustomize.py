"""Python imports this into each process that the tests start, since `conftest` puts it on PYTHONPATH.

Such a process mostly imports libraries and ends, and would search them for cycles throughout both.
"""

import atexit
import gc

gc.set_threshold(50_000, 10, 10)
atexit.register(gc.freeze)
