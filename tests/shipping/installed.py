"""Installs Podium as its users do, and runs a whole event from an empty folder: `make ship`.

It downloads the libraries, so it is no part of `make test`.
"""

import subprocess
import sys
import tempfile
import venv
from contextlib import closing
from pathlib import Path

from tests.clients import assert_resets_a_password, in_new_terminal, reset_command
from tests.servers import ROOT, Server, laptop_environment
from tests.shipping.whole_event import run_whole_event


def install_wheel(pip, folder):
    """With the locked libraries, as in the image."""
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    pip("install", "--constraint", ROOT / "requirements.txt", *folder.glob("podium-*.whl"))


def install_from_git(pip, folder):
    """The latest commit, with the newest libraries that it allows."""
    pip("install", f"git+{ROOT.as_uri()}")


WAYS = {"wheel": install_wheel, "git": install_from_git}


def check(install, folder):
    environment = laptop_environment(folder)
    environment.pop("PYTHONPATH", None)
    empty, programs = folder / "empty", folder / "venv" / "bin"
    empty.mkdir()
    venv.create(programs.parent, with_pip=True)

    def pip(*arguments):
        command = [programs / "pip", "--quiet", "--disable-pip-version-check", *arguments]
        subprocess.run(command, env=environment, cwd=empty, check=True)

    install(pip, folder)
    where = {"python": programs / "python", "cwd": empty}
    with closing(Server(folder, environment, program=[programs / "podium"], **where)) as server:
        server.start()
        run_whole_event(server, folder)
        assert_resets_a_password(server, in_new_terminal(reset_command(server, "organizer"), empty))
        in_spanish = server.request("GET", "/sign-in/", headers={"Accept-Language": "es"})
        assert "Iniciar sesión" in in_spanish.body.decode(), "The translations were not compiled."
    assert not list(empty.iterdir()), "Podium wrote to the folder that it was started in."


if __name__ == "__main__":
    for way in sys.argv[1:] or WAYS:
        with tempfile.TemporaryDirectory(prefix="podium-installed-") as temporary:
            check(WAYS[way], Path(temporary))
        print(f"Installed from {way}, Podium ran a whole event.")
