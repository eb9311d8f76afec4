"""Background processes give way to pages when the cores are all busy."""

import os

NICENESS = 10


def lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
