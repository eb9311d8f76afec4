"""Writing a file so that nobody ever sees half of it."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file with `data`. If anything fails, it keeps what it held before."""
    target = Path(path)
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # A device or a pipe must be written to, never replaced.
        return
    target = Path(os.path.realpath(target))  # Through a link, not over it.
    temporary = target.with_name(f".podium-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
