from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.live.places import Place
from tournaments.live.readers import STREAM_PATH, Ticket, season_slug
from tournaments.models import Season
from tournaments.results.queries.stray_reports import stray_reports
from tournaments.web.visits import Visit

register = template.Library()
register.simple_tag(stray_reports)


@register.simple_tag(takes_context=True)
def following(context: template.Context, place: Place | None = None) -> SafeString:
    """Render the attributes by which a page follows its event, or with `place` only its own player."""
    visit: Visit = context["visit"]
    attributes = _attributes(_ticket(visit, personal=place is not None), visit.tournament.revision)
    if place:
        attributes |= {"data-place": place.key, "data-when-ended": f"{visit.url('me')}?ended"}
    return flatatt(attributes)


@register.simple_tag
def following_season(season: Season) -> SafeString:
    """Render the attributes by which a page follows a season."""
    return flatatt(_attributes(Ticket(season_slug(season.slug)), season.revision))


def _attributes(ticket: Ticket, revision: int) -> dict[str, str]:
    return {"data-stream": STREAM_PATH, "data-ticket": ticket.signed(), "data-position": str(revision)}


def _ticket(visit: Visit, *, personal: bool) -> Ticket:
    tournament, slug = visit.tournament, visit.tournament.slug
    if visit.is_staff:
        return Ticket(
            slug, account=visit.account.pk, language=get_language(), read_only=tournament.is_read_only
        )
    if held := visit.credential:
        return Ticket(slug, None, held.pk, held.player_id, personal, get_language())
    return Ticket(slug, language=get_language())
