from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.servers import Server, laptop_environment, new_database


@pytest.fixture
def new_server(request, tmp_path):
    """Makes servers that have not started, each with an empty data folder and database."""
    numbers = count()
    with ExitStack() as cleanup:

        def make(database="sqlite", **variables):
            folder = tmp_path / f"server-{next(numbers)}"
            (folder / "data").mkdir(parents=True)
            if database == "postgresql":
                url = request.getfixturevalue("own_postgresql").url
                variables["DATABASE_URL"] = cleanup.enter_context(new_database(url))
            return cleanup.enter_context(closing(Server(folder, laptop_environment(folder, **variables))))

        yield make
