import os
from pathlib import Path


def stolen_seconds() -> float:
    """Linux only. How long each core of a virtual machine has waited for its host, on average."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)
