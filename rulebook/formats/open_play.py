"""Open play: pods start as players come free, and nobody waits for a round."""

from rulebook.config import Config
from rulebook.formats.base import Format
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param, Values

ANY_BRACKET = 0  # For a player who has a deck for whichever pod needs them.
MAX_BRACKETS = 10


class OpenPlay(Format):
    name = "open-play"
    label = gettext_noop("Open play")
    summary = gettext_noop("Pods start as players come free, and nobody waits for a round.")
    has_rounds = False
    params = (
        Param(
            "hold_minutes",
            Kind.INTEGER,
            10,
            gettext_noop("Minutes to wait for new opponents"),
            gettext_noop("Then a pod starts with repeats, or a short pod or another bracket is offered."),
            minimum=0,
            maximum=60,
        ),
        Param(
            "brackets",
            Kind.INTEGER,
            5,
            gettext_noop("Power brackets"),
            gettext_noop("Players choose one as they queue. 0 for none."),
            minimum=0,
            maximum=MAX_BRACKETS,
            choices={0: gettext_noop("None")},
        ),
        Param(
            "counted_games",
            Kind.INTEGER,
            0,
            gettext_noop("Games that count"),
            gettext_noop("Each player's first so many score, and they can play on. 0 for all of them."),
            minimum=0,
            maximum=MAX_ROUNDS,
            choices={0: gettext_noop("All")},
        ),
    )
    changeable_params = frozenset(param.name for param in params)

    def counted_games(self, params: Values) -> int:
        return int(params["counted_games"])

    def fixtures_label(self, played: int) -> str:
        return self.label

    def suits(self, config: Config) -> bool:
        return min(config.pod_sizes) > 2
