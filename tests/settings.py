"""The product's settings, with nothing shared between runs and tasks that run at once."""

import os
import tempfile
import uuid

_data = tempfile.TemporaryDirectory(prefix="podium-tests-")
for _name in [name for name in os.environ if name.startswith(("PODIUM_", "EXPORT_ONLINE_"))]:
    del os.environ[_name]
os.environ["PODIUM_DATA_DIR"] = _data.name
os.environ["PODIUM_SCRYFALL_URL"] = ""  # A test that downloads cards names its own mock.

from podium.settings import *  # noqa: E402, F403
from podium.settings import DATABASES, PODIUM_DATA_DIR  # noqa: E402

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if "sqlite" in _database["ENGINE"]:
    # A file, since threads cannot wait for each other's locks on a database in memory.
    _database["TEST"] = {"NAME": str(PODIUM_DATA_DIR / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    _database["OPTIONS"]["cached_statements"] = 2000  # Each savepoint has a new name, and evicts a query.
else:
    _database["TEST"] = {"NAME": f"podium_test_{uuid.uuid4().hex}"}

CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares every test client a scan of the static files.
