"""The columns and formats of a standings export, by the numbers that the log gives them."""

from collections.abc import Mapping

from rulebook.messages import gettext_noop

STANDINGS_FORMATS: Mapping[int, str] = {0: "plain", 2: "csv", 3: "json"}
STANDINGS_FIELDS: Mapping[int, str] = dict(
    enumerate(
        [
            gettext_noop("Rank"),
            gettext_noop("UID"),
            gettext_noop("Name"),
            gettext_noop("Record"),
            gettext_noop("Points"),
            gettext_noop("Wins"),
            gettext_noop("Opponents beaten"),
            gettext_noop("Opponents' point rate"),
            gettext_noop("Distinct opponents"),
            gettext_noop("Point rate"),
            gettext_noop("Matches played"),
            gettext_noop("Seat in each round"),
            gettext_noop("Average seat"),
        ]
    )
)
