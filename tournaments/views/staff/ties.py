"""The buttons that settle a full tie."""

from django.utils.translation import gettext as _

from tournaments.access import Right
from tournaments.commands.ties import settle_tie
from tournaments.forms.checking import cleaned
from tournaments.forms.rounds import TieForm
from tournaments.views.visits import Visit, action
from tournaments.wording import listed


@action(Right.RUN)
def settle(visit: Visit) -> None:
    posted = visit.request.POST
    chosen = None if "lots" in posted else posted.getlist("chosen")
    through = settle_tie(visit.account, visit.tournament, chosen, **cleaned(TieForm(posted)))
    visit.say(_("The tie is settled in favour of: %(names)s.") % {"names": listed(through)})
