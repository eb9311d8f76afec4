"""The routes of player lists, within an event, by audience."""

from django.urls import URLPattern, path

from tournaments.api import player_lists as endpoints
from tournaments.views import player_lists

staff: list[URLPattern] = [
    path("player-list/", player_lists.preview_page, name="player-list"),
    path("files/pairings/", player_lists.pairings_csv, name="pairings-csv"),
]
api: list[URLPattern] = [
    path("player-list/", endpoints.AddList.as_view(), name="player-list"),
    path("player-list/preview/", endpoints.ListPreview.as_view(), name="player-list-preview"),
    path("export/pairings/<int:number>/csv/", endpoints.PairingsCsv.as_view(), name="pairings-csv"),
]
