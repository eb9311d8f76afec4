from django.urls import URLPattern, path

from tournaments.views.staff import repair

staff: list[URLPattern] = [
    path("repair/", repair.menu, name="repair"),
    path("repair/late/", repair.arrival, name="repair-arrival"),
    path("repair/undrop/", repair.arrival, {"dropped": True}, name="repair-undrop"),
    path("repair/no-show/", repair.no_show, name="repair-no-show"),
    path("repair/sit-out/", repair.sit_out, name="repair-sit-out"),
    path("repair/pair-again/", repair.pair_again, name="repair-pair-again"),
    path("repair/result/", repair.wrong_result, name="repair-result"),
    path("repair/result/<int:number>/<int:table_number>/", repair.correction, name="repair-correction"),
    path("repair/duplicates/", repair.duplicates, name="repair-duplicates"),
    path("repair/merge/", repair.merge, name="merge"),
    path("repair/apply/", repair.apply, name="apply-repair"),
    path("rounds/<int:number>/in-play/", repair.in_play, name="in-play"),
]
