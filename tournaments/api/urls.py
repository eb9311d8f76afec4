from django.urls import include, path

from tournaments.api import (
    base,
    events,
    floor_urls,
    history,
    players,
    registration_urls,
    repair_urls,
    reports,
    rounds,
    safekeeping,
    standings,
)

app_name = "api"

of_event = [
    *floor_urls.of_event,
    *registration_urls.of_event,
    *repair_urls.of_event,
    path("", events.Event.as_view(), name="event"),
    path("settings/", events.Settings.as_view(), name="settings"),
    path("finished/", events.Finished.as_view(), name="finished"),
    path("players/", players.Players.as_view(), name="players"),
    path("players/<slug:uid>/", players.OnePlayer.as_view(), name="player"),
    path("players/<slug:uid>/status/", players.PlayerStatus.as_view(), name="player-status"),
    path("players/<slug:uid>/link/", players.PersonalLink.as_view(), name="personal-link"),
    path("reservations/", players.Reservations.as_view(), name="reservations"),
    path("rounds/", rounds.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", rounds.OneRound.as_view(), name="round"),
    path("rounds/<int:number>/publish/", rounds.Publish.as_view(), name="publish"),
    path("rounds/<int:number>/unpublish/", rounds.Unpublish.as_view(), name="unpublish"),
    path("rounds/<int:number>/take-back/", rounds.TakeBack.as_view(), name="take-back"),
    path("rounds/<int:number>/clock/", rounds.Clock.as_view(), name="clock"),
    path("rounds/<int:number>/moves/", rounds.Moves.as_view(), name="moves"),
    path("rounds/<int:number>/game-losses/<slug:uid>/", rounds.GameLoss.as_view(), name="game-loss"),
    path("rounds/<int:number>/tables/<int:table>/result/", rounds.Result.as_view(), name="result"),
    path("stray-reports/", reports.StrayReports.as_view(), name="stray-reports"),
    path("stray-reports/<int:report_id>/", reports.StrayReport.as_view(), name="stray-report"),
    path("history/", history.History.as_view(), name="history"),
    path("history/<int:change_id>/undo/", history.Undo.as_view(), name="undo"),
    path("standings/", standings.Standings.as_view(), name="standings"),
    path("snapshots/", safekeeping.Snapshots.as_view(), name="snapshots"),
    path("snapshots/<int:snapshot_id>/restore/", safekeeping.Restore.as_view(), name="restore-snapshot"),
    path("frozen/", safekeeping.Frozen.as_view(), name="frozen"),
    path("export/hand-over/", safekeeping.HandOver.as_view(), name="hand-over"),
    path("export/snapshots/<int:snapshot_id>/", safekeeping.HandOver.as_view(), name="snapshot-file"),
    path("export/log/", events.Log.as_view(), name="log"),
    path("export/standings/<slug:ending>/", events.StandingsFile.as_view(), name="standings-file"),
    path("export/pairings/<int:number>/", events.PairingsFile.as_view(), name="pairings-file"),
]

urlpatterns = [
    path("catalog/", events.Catalog.as_view(), name="catalog"),
    path("imports/", events.Imports.as_view(), name="imports"),
    path("tournaments/", events.Events.as_view(), name="events"),
    path("deleted/<int:deleted_id>/bring-back/", safekeeping.BringBack.as_view(), name="bring-back"),
    path("tournaments/<int:event_id>/", include(of_event)),
    path("<path:address>/", base.Nowhere.as_view()),
]
