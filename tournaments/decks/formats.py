"""An event's choice of a deck format."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.deck_formats import DECK_FORMATS, UNCHECKED, DeckFormat, formats_for, usual_format
from rulebook.messages import Message, gettext_noop
from rulebook.options import DECK_FORMAT
from rulebook.params import Param

_ANY_CONSTRUCTED = "constructed"


def deck_format_param(config: Config) -> Param | None:
    """Return the setting with the formats of the event's game, or None if there is nothing to choose."""
    chosen, usual = config.option(DECK_FORMAT.name), usual_format(config)
    names = [each.name for each in formats_for(config)]
    if chosen in DECK_FORMATS and chosen not in names:  # The event has been given another game's name since.
        names.append(chosen)
    if not names:
        return None
    template = gettext_noop("As usual (%(choice)s)")
    default = Message(usual.label if usual else gettext_noop("Not checked"))
    choices = {name: DECK_FORMAT.choices[name] for name in (*names, UNCHECKED)}
    return replace(DECK_FORMAT, choices={"": Message(template, {"choice": default}), **choices})


def formats_to_offer(config: Config) -> tuple[DeckFormat, ...]:
    """Return the formats that a new event is asked about: none if its settings already say which it has."""
    usual, formats = usual_format(config), formats_for(config)
    is_open = usual is not None and usual.name == _ANY_CONSTRUCTED and not config.option(DECK_FORMAT.name)
    return tuple(each for each in formats if each != usual) if is_open else ()
