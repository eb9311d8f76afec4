from django.urls import URLPattern, path

from tournaments.api import floor, staff

_TABLE = "rounds/<int:number>/tables/<int:table>"

of_event: list[URLPattern] = [
    path("staff/", staff.Members.as_view(), name="staff"),
    path("staff/<int:member_id>/", staff.Member.as_view(), name="member"),
    path("staff/<int:member_id>/link/", staff.MemberLink.as_view(), name="member-link"),
    path("calls/<int:call_id>/", floor.Call.as_view(), name="call"),
    path("calls/<int:call_id>/judge/", floor.CallJudge.as_view(), name="call-judge"),
    path("players/<slug:uid>/penalties/", floor.Penalties.as_view(), name="penalties"),
    path("penalties/take-back/", floor.TakeBackPenalties.as_view(), name="take-back-penalties"),
    path("rounds/<int:number>/desk/", floor.Desk.as_view(), name="desk"),
    path("rounds/<int:number>/no-shows/", floor.NoShows.as_view(), name="no-shows"),
    path(f"{_TABLE}/extensions/", floor.Extensions.as_view(), name="extensions"),
    path(f"{_TABLE}/extensions/<int:extension_id>/", floor.OneExtension.as_view(), name="extension"),
    path(f"{_TABLE}/judge/", floor.TableJudge.as_view(), name="table-judge"),
    path(f"{_TABLE}/sighting/", floor.Sighting.as_view(), name="sighting"),
]
