"""Podium with the programs around it. Each test starts its own, whatever the environment names."""

from contextlib import ExitStack, closing

import pytest

from tests.integration.programs import remove_faketimes_files
from tests.servers import Server, migrated_environment


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_server(tmp_path, cleanup, request):
    """Not yet started, with a data folder and a database of its own."""

    class TidyServer(Server):
        def start(self, *options):
            super().start(*options)
            if "FAKETIME" in self.environment:
                cleanup.callback(remove_faketimes_files, self.process.popen.pid)

    def new(name, database="sqlite", **variables):
        folder = tmp_path / name
        folder.mkdir()
        # Asked for here, so that a test of SQLite alone does not need it.
        url = request.getfixturevalue("own_postgresql").url if database == "postgresql" else None
        environment = migrated_environment(folder, cleanup, url, **variables)
        return cleanup.enter_context(closing(TidyServer(folder, environment)))

    return new
