"""Swiss: everyone plays every round, paired by the standings."""

from rulebook.config import SWISS_FORMAT
from rulebook.formats.base import Format
from rulebook.messages import gettext_noop


class Swiss(Format):
    name = SWISS_FORMAT
    label = gettext_noop("Swiss")
    summary = gettext_noop("Everyone plays every round, against those with a similar score.")
    may_be_split = True
