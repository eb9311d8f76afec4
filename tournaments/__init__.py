"""The Django application: the models, and a folder for each feature."""

import sys

from tournaments.released_paths import ReleasedPaths

sys.meta_path.append(ReleasedPaths())
