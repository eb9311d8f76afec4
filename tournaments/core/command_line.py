"""How the operator runs `podium` on this installation. `make run` puts nothing on the PATH."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path


def command(*arguments: str) -> str:
    """Return a shell line that runs `podium` with this data folder, from any folder of a new terminal."""
    script = shutil.which("podium", path=sysconfig.get_path("scripts"))
    words = [*([script] if script else [sys.executable, "-m", "podium"]), *arguments]
    if os.name == "nt":
        return subprocess.list2cmdline(words)
    if folder := os.environ.get("PODIUM_DATA_DIR"):
        return f"PODIUM_DATA_DIR={shlex.quote(str(Path(folder).expanduser().resolve()))} {shlex.join(words)}"
    return shlex.join(words)


def stated_command() -> str:
    """Return PODIUM_COMMAND, which a container sets since Podium cannot tell how to get into it."""
    return os.environ.get("PODIUM_COMMAND", "")


def reset_command() -> str:
    arguments = ("reset-password", "USERNAME")
    return " ".join([stated_command(), *arguments]) if stated_command() else command(*arguments)


def variables_to_repeat() -> list[str]:
    """Return the environment variables that `reset_command` needs and does not show, such as secrets."""
    needed = ["DATABASE_URL", "PGPASSWORD", "PODIUM_SECRET_KEY"]
    if os.name == "nt":
        needed.append("PODIUM_DATA_DIR")
    return [] if stated_command() else [name for name in needed if os.environ.get(name)]
