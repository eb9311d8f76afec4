"""Points that staff add to a person's season total, or take from it."""

from decimal import Decimal

from rulebook.messages import Message, RuleError, gettext_noop
from scoring.seasons import shown
from tournaments.core.limits import check_fields, hundredths, invalid
from tournaments.core.store_editing import StoreEdit
from tournaments.models import Account, Season, SeasonAdjustment
from tournaments.models.season import MAX_SEASON_POINTS
from tournaments.regulars.queries.lookups import find_person
from tournaments.seasons.commands.seasons import editing_season
from tournaments.seasons.queries.lookups import find_adjustment

MAX_ADJUSTMENTS = 5000


def adjust(
    actor: Account, season: Season, person_uid: str, points: Decimal | int, reason: str
) -> SeasonAdjustment:
    """Add points to a regular's total, or with negative ones take some. The reason is public."""
    reason = " ".join(reason.split())
    check_fields(SeasonAdjustment, reason=reason)
    if not (points := hundredths("points", points, -MAX_SEASON_POINTS, MAX_SEASON_POINTS)):
        raise invalid("points", gettext_noop("An adjustment of 0 points would change nothing."))
    with editing_season(actor, season) as (edit, season):
        person = find_person(edit.store, person_uid).main
        if person.erased:
            raise RuleError("erased", gettext_noop("That person has been erased, so nothing can be added."))
        if season.adjustments.count() >= MAX_ADJUSTMENTS:
            raise RuleError(
                "too_many_adjustments",
                gettext_noop("A season can have %(limit)s adjustments at most. Take some back first."),
                limit=MAX_ADJUSTMENTS,
            )
        adjustment = season.adjustments.create(person=person, points=points, reason=reason)
        _record(
            edit, adjustment, gettext_noop("Adjusted the total of %(person)s in “%(season)s” by %(points)s.")
        )
    return adjustment


def take_back_adjustment(actor: Account, season: Season, adjustment_id: int) -> None:
    with editing_season(actor, season) as (edit, season):
        adjustment = find_adjustment(season, adjustment_id)
        adjustment.delete()
        template = gettext_noop("Took back the adjustment of %(points)s for %(person)s in “%(season)s”.")
        _record(edit, adjustment, template)


def _record(edit: StoreEdit, adjustment: SeasonAdjustment, template: str) -> None:
    """Enter it in the history without its reason, which may name someone who is later erased."""
    message = Message(template, {"season": adjustment.season.name, "points": shown(adjustment.points)})
    edit.record(message, person=adjustment.person, season=adjustment.season, affects_results=True)
