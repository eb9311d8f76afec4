from django.urls import path

from tournaments.metagame.api import metagame
from tournaments.seasons.api import playoff, season_points, season_tables, seasons

_SEASON = "stores/<int:store_id>/seasons/<int:season_id>"
_PUBLIC = "public/seasons/<slug:season_slug>"

urlpatterns = [
    path("stores/<int:store_id>/seasons/", seasons.Seasons.as_view(), name="seasons"),
    path(f"{_SEASON}/", seasons.OneSeason.as_view(), name="season"),
    path(f"{_SEASON}/bring-back/", seasons.BringBackSeason.as_view(), name="bring-back-season"),
    path(f"{_SEASON}/events/", seasons.SeasonEvents.as_view(), name="season-events"),
    path(f"{_SEASON}/events/<int:season_event_id>/", seasons.OneSeasonEvent.as_view(), name="season-event"),
    path("tournaments/<int:event_id>/season/", seasons.SeasonOfEvent.as_view(), name="event-season"),
    path(f"{_SEASON}/achievements/", season_points.SeasonAchievements.as_view(), name="season-achievements"),
    path(
        f"{_SEASON}/achievements/<slug:achievement_uid>/",
        season_points.OneSeasonAchievement.as_view(),
        name="season-achievement",
    ),
    path(f"{_SEASON}/adjustments/", season_points.SeasonAdjustments.as_view(), name="season-adjustments"),
    path(
        f"{_SEASON}/adjustments/<int:adjustment_id>/",
        season_points.OneSeasonAdjustment.as_view(),
        name="season-adjustment",
    ),
    path(f"{_SEASON}/playoff/", playoff.SeasonPlayoff.as_view(), name="season-playoff"),
    path(f"{_SEASON}/table/", season_tables.SeasonTable.as_view(), name="season-table"),
    path(f"{_SEASON}/table/<slug:person_uid>/", season_tables.SeasonTableRow.as_view(), name="season-row"),
    path(f"{_SEASON}/export/<slug:ending>/", season_tables.SeasonExport.as_view(), name="season-export"),
    path(f"{_SEASON}/metagame/", metagame.SeasonMetagame.as_view(), name="season-metagame"),
    path(f"{_SEASON}/metagame/rename/", metagame.RenameSeasonDecks.as_view(), name="rename-season-decks"),
    path(f"{_PUBLIC}/metagame/", metagame.PublicSeasonMetagame.as_view(), name="public-season-metagame"),
    path(f"{_PUBLIC}/", season_tables.PublicSeason.as_view(), name="public-season"),
    path(f"{_PUBLIC}/events/", season_tables.PublicSeasonEvents.as_view(), name="public-season-events"),
    path(f"{_PUBLIC}/table/", season_tables.PublicSeasonTable.as_view(), name="public-season-table"),
    path(
        f"{_PUBLIC}/table/<slug:person_uid>/",
        season_tables.PublicSeasonTableRow.as_view(),
        name="public-season-row",
    ),
]
