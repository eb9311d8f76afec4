"""The parts of `test_random_events.py`: the shapes of event, the moves, and what must always hold."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.invariants", f"{__name__}.playing")
