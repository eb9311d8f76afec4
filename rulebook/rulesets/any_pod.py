"""Any game in pods. The event's settings name it, and say what a table reports."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.rulesets.commander import SEAT_WIN_RATES, TABLE_REPORT, Commander

ANY_TABLE_REPORT = replace(
    TABLE_REPORT,
    choices={
        **TABLE_REPORT.choices,
        "highest_score": gettext_noop("Everyone's score, and the highest wins"),
        "lowest_score": gettext_noop("Everyone's score, and the lowest wins"),
    },
)


class AnyPod(Commander):
    name = "AnyPodRuleset"
    known_as = Commander.name
    label = gettext_noop("Any game in pods")
    any_game = True
    has_commanders = False
    game_params = (SEAT_WIN_RATES, ANY_TABLE_REPORT)

    def outcome_chances(self, config: Config, seats: int) -> tuple[float, ...]:
        """A game that ends in scores is hardly ever drawn."""
        *wins, draw = super().outcome_chances(config, seats)
        tally = self.tally(config)
        if tally is None or tally.of_places:
            return (*wins, draw)
        return (*(win + draw / seats for win in wins), 0.0)
