"""A season's rules in words."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulebook.params import Values
from scoring.seasons import season_rules
from scoring.seasons.points import as_decimal, in_full
from tournaments.models import Season

_MOST_BANDS = 64


def rules_in_words(season: Season) -> list[str]:
    """Return a sentence for each rule that applies, in the active language."""
    rules = season_rules(season.rules)
    return [*_for_places(rules), *_for_play(rules), *_for_the_total(rules)]


def _number(value: Any) -> str:
    return in_full(as_decimal(value))


def _for_places(rules: Values) -> Iterator[str]:
    if not any(rules["place_points"]):
        return
    bands = list(islice(_bands(rules), _MOST_BANDS + 1))
    listed = "; ".join(bands[:_MOST_BANDS]) + "; …" * (len(bands) > _MOST_BANDS)
    yield _("Points by place in an event: %(list)s.") % {"list": listed}
    if rules["share_level_places"]:
        yield _("Players whom no tiebreaker separates share the points of their places.")


def _bands(rules: Values) -> Iterator[str]:
    """Yield the points for each run of places that are worth the same and need the same attendance."""
    needed = dict(enumerate(rules["place_attendance"], 1))
    places = enumerate(rules["place_points"], 1)
    for (points, players), run in groupby(places, lambda each: (each[1], needed.get(each[0], 0))):
        numbers = [place for place, __ in run]
        values = {"first": numbers[0], "last": numbers[-1], "points": _number(points)}
        band = (
            _("%(points)s for places %(first)s to %(last)s")
            if numbers[1:]
            else _("%(points)s for place %(first)s")
        ) % values
        if points and players > 1:
            yield _("%(band)s, with %(players)s players or more") % {"band": band, "players": players}
        elif points:
            yield band


def _for_play(rules: Values) -> Iterator[str]:
    if (factor := rules["match_points_factor"]) == 1:
        yield _("The points in an event's own standings count as they are.")
    elif factor:
        yield _("The points in an event's own standings count, times %(factor)s.") % {
            "factor": _number(factor)
        }
    for name, sentence in (
        ("attendance_points", _("Playing at least one round of an event is worth %(points)s.")),
        ("match_played_points", _("Each match played is worth %(points)s.")),
        ("match_won_points", _("Each match won is worth %(points)s. A bye counts as a win.")),
        ("match_drawn_points", _("Each match drawn is worth %(points)s.")),
    ):
        if rules[name]:
            yield sentence % {"points": _number(rules[name])}
    scores_matches = any(rules[f"match_{how}_points"] for how in ("played", "won", "drawn"))
    if scores_matches and rules["matches_counted"] == 1:
        yield _("Only a person's first match in an event scores.")
    elif scores_matches and (count := rules["matches_counted"]):
        yield _("Only a person's first %(count)s matches in an event score.") % {"count": count}


def _for_the_total(rules: Values) -> Iterator[str]:
    yield _(
        "An event counts once it is finished. Its points are multiplied by its weight, which is usually 1."
    )
    if rules["best"] == 1:
        yield _("Only a person's best event adds to their total.")
    elif count := rules["best"]:
        yield _("Only a person's best %(count)s events add to their total.") % {"count": count}
    if points := rules["perfect_attendance_points"]:
        yield _("Playing in every event so far adds %(points)s.") % {"points": _number(points)}
    if count := rules["minimum_events"]:
        yield ngettext(
            "It takes %(count)s event to qualify.", "It takes %(count)s events to qualify.", count
        ) % {"count": count}
    yield _("Ties go to the most events won, then to the best scores in order. After that, people are level.")
