"""The buttons that settle a full tie."""

from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.text import listed
from tournaments.rounds.forms import TieForm
from tournaments.standings.commands.ties import settle_tie
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


@action(Right.RUN)
def settle(visit: Visit) -> None:
    posted = visit.request.POST
    chosen = None if "lots" in posted else posted.getlist("chosen")
    through = settle_tie(visit.account, visit.tournament, chosen, **cleaned(TieForm(posted)))
    visit.say(_("The tie is settled in favour of: %(names)s.") % {"names": listed(through)})
