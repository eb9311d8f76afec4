"""Files written by other programs. They are read in place, since they belong to other people."""

from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"

needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is absent")
