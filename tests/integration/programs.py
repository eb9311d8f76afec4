"""The system's programs that these tests put around Podium."""

import shutil
import socket
import ssl
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from tests.servers import Process, laptop_environment, wait_until


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def clock_off_by(**offset):
    """Variables that give a server the wrong time. Under libfaketime 0.9.10, it cannot call `time.sleep`."""
    # Not by `faketime COMMAND`, which keeps signals from the server and fails on a killed one's leftovers.
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    if library is None:
        pytest.skip("faketime is not installed")
    return {
        "LD_PRELOAD": str(library),
        "FAKETIME": f"{timedelta(**offset).total_seconds():+.0f}",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "NO_FAKE_STAT": "1",
    }


def remove_faketimes_files(pid):
    """Which libfaketime leaves behind when a signal ends its process."""
    for name in (f"faketime_shm_{pid}", f"sem.faketime_sem_{pid}"):
        Path("/dev/shm", name).unlink(missing_ok=True)


def at_home_in(folder):
    """An environment in which a program keeps its files in that folder, and knows of no proxy."""
    inherited = laptop_environment(folder).items()
    kept = {k: v for k, v in inherited if not k.startswith("XDG_") and not k.lower().endswith("_proxy")}
    return kept | {"HOME": str(folder)}


# The site is that of docs/hosting.md. The rest keeps Caddy on loopback, with a certificate of its own.
CADDYFILE = """
{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
{hostname}:{port} {{
    bind 127.0.0.1
    reverse_proxy 127.0.0.1:{upstream}
}}
"""


@contextmanager
def caddy(folder, hostname, port, upstream):
    """HTTPS on `port`, in front of the port `upstream`."""
    (folder / "Caddyfile").write_text(CADDYFILE.format(hostname=hostname, port=port, upstream=upstream))
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE

    def has_certificate():
        assert process.popen.poll() is None, process.output
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=10) as plain:
                trusting.wrap_socket(plain, server_hostname=hostname).close()
        except OSError:
            return False
        return True

    process = Process(at_home_in(folder), folder / "caddy.log", "run", python=program("caddy"), cwd=folder)
    with closing(process):
        wait_until(has_certificate, "Caddy's certificate")
        yield process
