"""The fields for a result that has no button."""

import re

from django import template
from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rulebook.rulesets import ruleset_for
from tournaments.forms.params import ParamsForm
from tournaments.queries.tables import Table

register = template.Library()

_STAND_IN = re.compile(r"\[seat (\d+)\]")


@register.simple_tag
def other_result_fields(table: Table) -> SafeString:
    """Drawn once for all tables of a kind, with stand-ins for the names: it is a fifth of a phone's page."""
    stand_ins = {uid: f"[seat {place}]" for place, uid in enumerate(table.players)}
    params = ruleset_for(table.config).report_params(table.match, stand_ins)
    key = make_template_fragment_key("other-result", [get_language(), params])
    fields = cache.get_or_set(key, lambda: str(ParamsForm(params, {})), None)
    return SafeString(_STAND_IN.sub(lambda seat: escape(table.seats[int(seat[1])].player), str(fields)))
