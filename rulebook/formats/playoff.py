"""The playoff: those who made the cut play until one is left."""

from rulebook.formats.base import Format
from rulebook.messages import gettext_noop


class Playoff(Format):
    name = "playoff"
    label = gettext_noop("Playoff")
    summary = gettext_noop("Those who made the cut play until one is left.")
    knocks_out = True
