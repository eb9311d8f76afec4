"""A season's list of achievements. Claiming one is a change to an event."""

from decimal import Decimal

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity
from scoring.seasons import shown
from tournaments.achievements.commands.recording import record_changed_list
from tournaments.core.limits import check_fields, hundredths
from tournaments.models import Account, Achievement, Season
from tournaments.models.season import MAX_SEASON_POINTS
from tournaments.seasons.commands.seasons import editing_season
from tournaments.seasons.queries.lookups import find_achievement

MAX_ACHIEVEMENTS = 200  # Retired ones included, since their claims still count.


def add_achievement(actor: Account, season: Season, name: str, points: Decimal | int) -> Achievement:
    name, points = _checked_name(name), _checked_points(points)
    with editing_season(actor, season) as (edit, season):
        if season.achievements.count() >= MAX_ACHIEVEMENTS:
            raise RuleError(
                "too_many_achievements",
                gettext_noop("A season can have %(limit)s achievements at most, with the retired ones."),
                limit=MAX_ACHIEVEMENTS,
            )
        _refuse_if_taken(Achievement(season=season, name=name))
        achievement = season.achievements.create(name=name, points=points)
        template = gettext_noop("Added the achievement “%(achievement)s” to “%(season)s”, worth %(points)s.")
        edit.record(_message(template, achievement), season=season)
        record_changed_list(actor, season)
    return achievement


def change_achievement(
    actor: Account,
    season: Season,
    uid: str,
    *,
    name: str | None = None,
    points: Decimal | int | None = None,
    retired: bool | None = None,
) -> Achievement:
    """Change what is given. New points apply to earlier claims too; retiring only stops new claims."""
    with editing_season(actor, season) as (edit, season):
        achievement = find_achievement(season, uid)
        listed_as = (achievement.name, achievement.points, achievement.retired)
        if name is not None and (name := _checked_name(name)) != achievement.name:
            before, achievement.name = achievement.name, name
            _refuse_if_taken(achievement)
            template = gettext_noop(
                "Renamed the achievement “%(before)s” in “%(season)s” to “%(achievement)s”."
            )
            edit.record(_message(template, achievement, before), season=season, affects_results=True)
        if points is not None and (points := _checked_points(points)) != achievement.points:
            before, achievement.points = shown(achievement.points), points
            template = gettext_noop(
                "Changed “%(achievement)s” in “%(season)s” from %(before)s to %(points)s."
            )
            edit.record(_message(template, achievement, before), season=season, affects_results=True)
        if retired is not None and retired != achievement.retired:
            achievement.retired = retired
            template = (
                gettext_noop("Retired the achievement “%(achievement)s” in “%(season)s”.")
                if retired
                else gettext_noop("Brought back the achievement “%(achievement)s” in “%(season)s”.")
            )
            edit.record(_message(template, achievement), season=season)
        if listed_as != (achievement.name, achievement.points, achievement.retired):
            achievement.save()
            record_changed_list(actor, season)
    return achievement


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    check_fields(Achievement, name=name)
    return name


def _checked_points(points: Decimal | int) -> Decimal:
    return hundredths("points", points, -MAX_SEASON_POINTS, MAX_SEASON_POINTS)


def _refuse_if_taken(achievement: Achievement) -> None:
    others = achievement.season.achievements.exclude(uid=achievement.uid).values_list("name", flat=True)
    if identity(achievement.name) in map(identity, others):
        raise RuleError(
            "name_taken",
            gettext_noop("The list already has “%(name)s”. Change that one, or choose another name."),
            name=achievement.name,
        )


def _message(template: str, achievement: Achievement, before: str = "") -> Message:
    names = {"achievement": achievement.name, "season": achievement.season.name}
    return Message(template, {**names, "points": shown(achievement.points), "before": before})
