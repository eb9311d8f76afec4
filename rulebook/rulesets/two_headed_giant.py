"""Two-Headed Giant: teams of two share one game of Magic."""

from dataclasses import replace

from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Length
from rulebook.rulesets.mtg import Mtg1v1


class TwoHeadedGiant(Mtg1v1):
    """A match goes on until a team has won a game, so a drawn game decides nothing."""

    name = "TwoHeadedGiantRuleset"
    known_as = Mtg1v1.name
    label = gettext_noop("Two-Headed Giant")
    team_size = 2
    member_seats = (gettext_noop("Primary player"), gettext_noop("Secondary player"))
    # Teams play at least two rounds, where a few players alone go straight to a cut.
    lengths = tuple(
        (fewest, Length(3, 0) if not length.rounds else length) for fewest, length in Mtg1v1.lengths
    )
    match_params = tuple(
        replace(param, default=1, help=gettext_noop("1 is a single game. Drawn games do not count."))
        for param in Mtg1v1.match_params
    )
    takes_records = False
    shorthand_help = gettext_noop(
        "Type games won by the first team, by the second, then drawn: 10, 0-0-1, or id for 0-0-3."
    )
