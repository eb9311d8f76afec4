"""Pages that staff and the public both reach, each under their own address and layout."""

from django.urls import path

from tournaments.announcements import views as announcements
from tournaments.groups import views as groups
from tournaments.live import views as live
from tournaments.metagame.views import events as metagame
from tournaments.results.views import game_records
from tournaments.rounds.views import fairness, pairings
from tournaments.schedules import views as schedules
from tournaments.standings.views import explanations, odds, standings

TABLE = "rounds/<int:number>/tables/<int:table_number>"

urlpatterns = [
    path("pulse/", live.pulse, name="pulse"),
    path("announcements/", announcements.announcements, name="announcements"),
    path("standings/", standings.standings, name="standings"),
    path("standings/odds/", odds.cut_odds, name="odds"),
    path("standings/metagame/", metagame.metagame, name="metagame"),
    path("standings/metagame/top-finishers/", metagame.top_finishers, name="top-finishers"),
    path("standings/<slug:uid>/", explanations.why, name="why"),
    path("groups/", groups.groups, name="groups"),
    path("schedule/", schedules.schedule, name="schedule"),
    path("playoff/", pairings.playoff, name="playoff"),
    path("fairness/", fairness.fairness, name="fairness"),
    path("rounds/<int:number>/verify/", pairings.verify, name="verify"),
    path(f"{TABLE}/records/", game_records.upload, name="records"),
    path(f"{TABLE}/records/report/", game_records.confirm, name="report-record"),
    path(f"{TABLE}/records/<int:record_id>/", game_records.download, name="download-record"),
]
