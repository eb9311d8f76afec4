import re
from pathlib import Path


def resident_megabytes(process: int | str, *, peak: bool = False) -> float:
    """Linux only. Not `getrusage`, whose peak starts at that of the parent process."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[0]) * 1024 / 1e6
