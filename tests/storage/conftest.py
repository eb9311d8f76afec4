from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.servers import Server, laptop_environment, migrated_environment, new_database


@pytest.fixture
def new_server(request, tmp_path):
    """Makes servers that have not started, with an empty data folder and database unless `migrated`."""
    numbers = count()
    with ExitStack() as cleanup:

        def make(database="sqlite", *, migrated=False, **variables):
            folder = tmp_path / f"server-{next(numbers)}"
            (folder / "data").mkdir(parents=True)
            url = request.getfixturevalue("own_postgresql").url if database == "postgresql" else None
            if migrated:
                environment = migrated_environment(folder, cleanup, url, **variables)
            else:
                if url:
                    variables["DATABASE_URL"] = cleanup.enter_context(new_database(url))
                environment = laptop_environment(folder, **variables)
            return cleanup.enter_context(closing(Server(folder, environment)))

        yield make
