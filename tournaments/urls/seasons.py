"""A store's seasons."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.metagame.views import seasons as metagame
from tournaments.seasons.views import achievement_list, adjustments, events, playoff, seasons, table

_for_anyone = [
    path("", table.table, name="season"),
    path("rows/<slug:person_uid>/", table.row, name="season-row"),
    path("metagame/", metagame.metagame, name="season-metagame"),
]
_for_members = [
    *_for_anyone,
    path("export/<slug:ending>/", table.download, name="season-export"),
    path("metagame/rename/", metagame.rename, name="rename-season-decks"),
    path("settings/", seasons.season_settings, name="season-settings"),
    path("playoff/", playoff.start, name="start-playoff"),
    path("delete/", seasons.delete_season, name="delete-season"),
    path("bring-back/", seasons.bring_back_season, name="bring-back-season"),
    path("events/", events.event_list, name="season-events"),
    path("events/choose/", events.choose_events, name="choose-season-events"),
    path("events/add/", events.add_events, name="add-season-events"),
    path("events/show-standings/", events.show_standings, name="show-season-standings"),
    path("events/<int:season_event_id>/weight/", events.weigh_event, name="weigh-season-event"),
    path("events/<int:season_event_id>/remove/", events.remove_event, name="remove-season-event"),
    path("achievements/", achievement_list.achievement_list, name="season-achievements"),
    path(
        "achievements/<slug:achievement_uid>/", achievement_list.change_achievement, name="change-achievement"
    ),
    path("adjustments/", adjustments.adjustment_list, name="season-adjustments"),
    path(
        "adjustments/<int:adjustment_id>/take-back/",
        adjustments.take_back_adjustment,
        name="take-back-adjustment",
    ),
]
_by_slug = [
    *_for_anyone,
    path("projector/", table.projector, name="season-projector"),
    path("pulse/", table.pulse, name="season-pulse"),
]

# Under a store's id.
staff: list[URLPattern | URLResolver] = [
    path("seasons/", seasons.season_list, name="seasons"),
    path("seasons/new/", seasons.new_season, name="new-season"),
    path("seasons/<int:season_id>/", include(_for_members)),
]
outside: list[URLPattern | URLResolver] = [path("seasons/<slug:season_slug>/", include(_by_slug))]
