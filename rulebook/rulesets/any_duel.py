"""Any game for two. The event's settings name it, and say how it is played and ranked."""

from rulebook.messages import gettext_noop
from rulebook.rulesets.base import lengths
from rulebook.rulesets.mtg import Mtg1v1


class AnyDuel(Mtg1v1):
    name = "AnyDuelRuleset"
    known_as = Mtg1v1.name
    label = gettext_noop("Any game for two")
    # Enough rounds to leave one player unbeaten.
    lengths = lengths((0, 1, 0), (3, 3, 0), *((2**rounds // 2 + 1, rounds, 0) for rounds in range(4, 13)))
    takes_records = False
