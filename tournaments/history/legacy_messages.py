"""Wording that only the history entries of earlier versions hold. Marking it here keeps it translated."""

from rulebook.messages import gettext_noop

IN_STORED_HISTORY = (
    gettext_noop("Gave %(name)s a game loss."),
    gettext_noop("Gave %(name)s a loss: %(infraction)s."),
    gettext_noop("Gave %(names)s a game loss and no seat."),
    gettext_noop("Gave %(names)s a game loss in the next round."),
    gettext_noop("Lifted the game loss of %(name)s."),
    gettext_noop("Paired a draft of round %(number)s."),
    gettext_noop("Discarded the draft of round %(number)s."),
    gettext_noop("%(change)s The draft no longer fitted, and was discarded."),
)
