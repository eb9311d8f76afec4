"""The buttons and fields for a table's result.

They are much of a phone's page, so each is rendered once for each kind of table, with stand-in names.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rulebook.tallies import Tally
from tournaments.results.forms.numbers import seat_fields
from tournaments.results.queries.table_numbers import ordinal, score_or_place
from tournaments.results.queries.tables import Choice, Table
from tournaments.web.forms.params import ParamsForm

register = template.Library()
register.filter(score_or_place)

_STAND_IN = re.compile(r"\[seat (\d+)\]")
_Buttons = tuple[tuple[str, str, str], ...]


def _stand_ins(table: Table) -> dict[str, str]:
    return {uid: f"[seat {place}]" for place, uid in enumerate(table.players)}


def _named(rendered: str, table: Table) -> SafeString:
    names = [escape(table.name_of(uid)) for uid in table.players]
    return SafeString(_STAND_IN.sub(lambda seat: names[int(seat[1])], rendered))


def _buttons(choices: Iterable[Choice]) -> _Buttons:
    return tuple((choice.shorthand, choice.score, choice.note) for choice in choices)


@lru_cache(maxsize=256)
def _rendered_buttons(
    language: str,
    wins: tuple[tuple[str, bool, _Buttons], ...],
    draws: _Buttons,
    double_loss: str,
    as_team: bool,
) -> str:
    context = {"wins": wins, "draws": draws, "double_loss": double_loss, "as_team": as_team}
    return render_to_string("results/usual_results.html", context)


@register.simple_tag(takes_context=True)
def usual_results(context: template.Context, table: Table) -> SafeString:
    stand_ins, reader, is_staff = _stand_ins(table), context.get("player"), context["visit"].is_staff
    wins = tuple(
        (stand_ins[line.player.uid], line.player == reader, _buttons(line.choices))
        for line in table.lines
        if line.choices
    )
    draws = _buttons(choice for choice in table.draws if is_staff or not choice.intentional)
    double_loss = choice.shorthand if (choice := table.double_loss_choice) else ""
    as_team = bool(wins) and table.ruleset.team_size > 1
    return _named(_rendered_buttons(get_language(), wins, draws, double_loss, as_team), table)


@register.simple_tag
def other_result_fields(table: Table) -> SafeString:
    params = table.ruleset.report_params(table.match, _stand_ins(table))
    key = make_template_fragment_key("other-result", [get_language(), params])
    return _named(str(cache.get_or_set(key, lambda: str(ParamsForm(params, {})), None)), table)


@register.inclusion_tag("results/number_fields.html", takes_context=True)
def number_fields(
    context: template.Context, table: Table, tally: Tally, is_preview: bool = False
) -> dict[str, object]:
    """Render a score or place field for each seat. Only staff see those of players with a match loss."""
    visit = context["visit"]
    fields = [
        each for each in seat_fields(table, tally, visit.request.GET) if visit.is_staff or not each.optional
    ]
    return {
        "table": table,
        "tally": tally,
        "fields": fields,
        "places": [(str(place), ordinal(place)) for place in range(1, len(fields) + 1)],
        "tie_is_broken": any(each.won_tie for each in fields),
        "is_staff": visit.is_staff,
        "is_preview": is_preview,
    }


@register.filter
def described(table: Table, choice: Choice) -> str:
    return table.describe(table.parse(choice.shorthand))
