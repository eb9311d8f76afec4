"""What both readers say when a file's order is not the one that its results give."""

from collections.abc import Sequence

from rulebook.messages import Message, gettext_noop

THE_FILE = Message(gettext_noop("The file"))


def explained(differences: Sequence[Message]) -> tuple[Message, ...]:
    reason = gettext_noop(
        "Podium works out the standings from the results, with Cobra's formula for SoS. "
        "Golden and Aesop's Tables count a bye in other ways, and a file's own figures may be out of date."
    )
    return (*differences, Message(reason)) if differences else ()
