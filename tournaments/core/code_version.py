"""Names the code that stored standings, tables and dumps come from, so that an upgrade makes them stale.

It is a digest of the source, because a number would rely on someone raising it with every scoring fix.
"""

import hashlib
from pathlib import Path

_SOURCES = (
    "rulebook/**/*.py",
    "scoring/**/*.py",
    "tournaments/models/*.py",
    "tournaments/core/dumps.py",
    "tournaments/core/loading.py",
    "tournaments/metagame/queries/played.py",
    "tournaments/seasons/computing/*.py",
)


def digest_of_source(root: Path) -> str:
    paths = sorted(path for pattern in _SOURCES for path in root.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


CODE_VERSION = digest_of_source(Path(__file__).parents[2])
