from django.urls import URLPattern, path

from tournaments.api import repair

of_event: list[URLPattern] = [
    path("repairs/", repair.Repairs.as_view(), name="repairs"),
    path("repairs/arrival/", repair.Arrival.as_view(), name="repair-arrival"),
    path("repairs/no-show/", repair.NoShow.as_view(), name="repair-no-show"),
    path("repairs/sit-out/", repair.SitOut.as_view(), name="repair-sit-out"),
    path("repairs/pair-again/", repair.PairAgain.as_view(), name="repair-pair-again"),
    path("repairs/result/<int:number>/<int:table>/", repair.Correction.as_view(), name="repair-correction"),
    path("players/<slug:uid>/merge/", repair.Merge.as_view(), name="merge"),
    path("rounds/<int:number>/in-play/", repair.InPlay.as_view(), name="in-play"),
]
