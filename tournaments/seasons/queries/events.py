"""A season's events, and what the public may know of them."""

from django.db.models import DateField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Cast, Coalesce

from rulebook.messages import gettext_noop
from tournaments.core.errors import ForbiddenError
from tournaments.core.visibility import standings_shown
from tournaments.models import FinalResults, Season, Tournament


def counted_events(season: Season) -> QuerySet[FinalResults]:
    """Return the results that the table rests on, the latest first."""
    results = FinalResults.objects.filter(
        tournament__season=season, tournament__deleted_at=None, player_count__gt=0
    )
    of_event = (f"tournament__{name}" for name in ("name", "slug", "listed", "weight"))
    return (
        results.select_related("tournament")
        .only("date", "player_count", "division_sizes", *of_event)
        .order_by("-date", F("tournament__start_time").desc(nulls_last=True), "-pk")
    )


def unscored_events(season: Season) -> QuerySet[Tournament]:
    """Return the finished events in which nobody has a place: they cannot be scored, or nobody played."""
    return season.tournaments.filter(final_results__player_count=0).order_by("pk")


def events_of(season: Season) -> QuerySet[Tournament]:
    """Return all the season's events, finished or not, the latest first."""
    return season.tournaments.order_by(Coalesce("date", Cast("created_at", DateField())).desc(), "-pk")


def events_to_add(season: Season, search: str = "") -> QuerySet[Tournament]:
    """Return the store's other events, without demos, the newest first."""
    others = season.store.tournaments.filter(simulated=False, name__icontains=search).exclude(season=season)
    return others.select_related("season").order_by("-pk")  # By date, it would sort them all.


def hiding_standings(season: Season) -> QuerySet[Tournament]:
    """Return the events in the table whose standings only staff may see. A reopened one lingers a moment."""
    counted = Q(finished=True) | Exists(FinalResults.objects.filter(tournament=OuterRef("pk")))
    return season.tournaments.filter(counted, ~standings_shown()).order_by("pk")


def require_public_table(season: Season) -> None:
    """Refuse while an event's standings are hidden. Leaving its column out is no use: the totals tell."""
    if hiding_standings(season).exists():
        raise ForbiddenError(
            "standings_hidden",
            gettext_noop(
                "Staff have hidden the standings of one of its events, so the table is hidden for now."
            ),
        )


def public_url_of(season: Season, tournament: Tournament) -> str:
    """Return the event's link if the store has published it, and otherwise nothing, since it is a secret."""
    return tournament.get_absolute_url() if tournament.listed and season.store.public else ""
