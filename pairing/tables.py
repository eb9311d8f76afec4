"""Table numbers. They are handed out last, so a pin never changes who meets whom."""

from collections.abc import Sequence
from itertools import count
from random import Random

from rulebook.limits import MAX_TABLE_NUMBER
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Values


def usable_tables(options: Values) -> range:
    return range(options["first_table"], (options["last_table"] or MAX_TABLE_NUMBER) + 1)


def number_tables(
    pins: Sequence[Sequence[int]], options: Values, random: Random, runs: Sequence[int] = ()
) -> list[int]:
    """A number for each pod, given the numbers that each would like, its first choice first.

    Pods that have the same entry in `runs` get neighbouring numbers, even when those are shuffled.
    """
    usable = usable_tables(options)
    if len(pins) > len(usable):
        raise RuleError(
            "too_few_tables",
            gettext_noop(
                "This round needs %(needed)s tables, and the range %(first)s to %(last)s has %(usable)s. "
                "Change the first or the last table in the settings."
            ),
            needed=len(pins),
            first=usable.start,
            last=usable.stop - 1,
            usable=len(usable),
        )
    pinned: dict[int, int] = {}
    taken = set()
    # A pod with one pin has no second choice, so it chooses before a pod with several.
    for pod in sorted((pod for pod, wishes in enumerate(pins) if wishes), key=lambda pod: len(pins[pod])):
        wish = next((wish for wish in pins[pod] if wish in usable and wish not in taken), None)
        if wish is not None:
            pinned[pod] = wish
            taken.add(wish)
    others = [pod for pod in range(len(pins)) if pod not in pinned]
    if options["shuffle_tables"]:
        random.shuffle(others)
    if runs:
        others.sort(key=runs.__getitem__)
    numbers = pinned | dict(zip(others, (n for n in count(usable.start) if n not in taken), strict=False))
    return [numbers[pod] for pod in range(len(pins))]
