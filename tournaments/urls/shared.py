"""Pages that staff and the public both reach, each under their own address and layout."""

from django.urls import path

from tournaments.views import explanations, fairness, live, odds, pairings, standings

urlpatterns = [
    path("pulse/", live.pulse, name="pulse"),
    path("standings/", standings.standings, name="standings"),
    path("standings/odds/", odds.cut_odds, name="odds"),
    path("standings/<slug:uid>/", explanations.why, name="why"),
    path("playoff/", pairings.playoff, name="playoff"),
    path("fairness/", fairness.fairness, name="fairness"),
    path("rounds/<int:number>/verify/", pairings.verify, name="verify"),
]
