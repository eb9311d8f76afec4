"""Random events, played with random commands, repairs and undos."""

from hypothesis import strategies as st

from rulebook.messages import RuleError

picks = st.integers(0, 10_000)


def pick(items, number):
    items = list(items)
    if not items:
        raise RuleError("nothing_to_pick", "")
    return items[number % len(items)]
