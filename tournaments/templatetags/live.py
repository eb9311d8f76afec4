from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.credentials import digest
from tournaments.live.places import Place
from tournaments.live.readers import STREAM_PATH, Position, Ticket
from tournaments.queries.strays import stray_reports
from tournaments.views.phones import token_from
from tournaments.views.visits import Visit

register = template.Library()
register.simple_tag(stray_reports)


@register.simple_tag(takes_context=True)
def following(context: template.Context, place: Place | None = None) -> SafeString:
    """The attributes by which a page follows its event. With a `place`, only what concerns its player."""
    visit: Visit = context["visit"]
    attributes = {
        "data-stream": STREAM_PATH,
        "data-ticket": _ticket(visit, personal=place is not None).signed(),
        "data-position": str(Position.of(visit.tournament)),
    }
    if place:
        attributes |= {"data-place": place.key, "data-when-ended": f"{visit.url('me')}?ended"}
    return flatatt(attributes)


def _ticket(visit: Visit, *, personal: bool) -> Ticket:
    slug = visit.tournament.slug
    if visit.is_staff:
        return Ticket(slug, account=visit.account.pk)
    if visit.player is None:
        return Ticket(slug)
    held = visit.player.credentials.filter(digest=digest(token_from(visit.request, visit.tournament) or ""))
    return Ticket(
        slug, None, held.values_list("pk", flat=True).first(), visit.player.pk, personal, get_language()
    )
