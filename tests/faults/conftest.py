"""Both set-ups as real processes. A test has an event of its own, and whatever it broke is started again."""

from contextlib import ExitStack, closing

import pytest

from tests.faults.sites import Hosted, Laptop
from tests.servers import new_database


@pytest.fixture(scope="package")
def laptop_site(tmp_path_factory):
    with closing(Laptop(tmp_path_factory.mktemp("laptop"))) as site:
        yield site


@pytest.fixture(scope="package")
def hosted_site(tmp_path_factory, own_postgresql, own_redis):
    with ExitStack() as cleanup:
        database_url = cleanup.enter_context(new_database(own_postgresql.url, migrated=True))
        site = Hosted(tmp_path_factory.mktemp("hosted"), own_postgresql, database_url, own_redis)
        yield cleanup.enter_context(closing(site))


@pytest.fixture
def laptop(laptop_site):
    laptop_site.mend()
    return laptop_site


@pytest.fixture
def hosted(hosted_site):
    hosted_site.mend()
    yield hosted_site
    # Other tests share these two.
    hosted_site.postgresql.start()
    hosted_site.redis.start()


@pytest.fixture(params=["laptop", "hosted"])
def site(request):
    return request.getfixturevalue(request.param)
