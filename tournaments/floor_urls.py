from django.urls import URLPattern, path

from tournaments.views import calling
from tournaments.views.staff import desk, team

_TABLE = "rounds/<int:number>/tables/<int:table_number>"

site: list[URLPattern] = [path("staff/<slug:token>/", team.join, name="join-staff")]
public: list[URLPattern] = [path("me/judge/", calling.call_judge, name="call-judge")]
staff: list[URLPattern] = [
    path("desk/", desk.desk, name="desk"),
    path("calls/<int:call_id>/take/", desk.take_call, name="take-call"),
    path("calls/<int:call_id>/release/", desk.release_call, name="release-call"),
    path("calls/<int:call_id>/close/", desk.close_call, name="close-call"),
    path(f"{_TABLE}/time/", desk.add_time, name="add-time"),
    path(f"{_TABLE}/time/<int:extension_id>/take-back/", desk.take_back_time, name="take-back-time"),
    path(f"{_TABLE}/judge/", desk.assign_judge, name="assign-judge"),
    path(f"{_TABLE}/sighting/", desk.note_sighting, name="sighting"),
    path("rounds/<int:number>/no-show/", desk.no_show, name="no-show"),
    path("players/<slug:uid>/penalty/", desk.give_penalty, name="penalty"),
    path("penalties/take-back/", desk.take_back_penalties, name="take-back-penalties"),
    path("staff/", team.team, name="team"),
    path("staff/<int:member_id>/link/", team.renew_link, name="renew-staff-link"),
    path("staff/<int:member_id>/role/", team.change_role, name="change-role"),
    path("staff/<int:member_id>/remove/", team.remove_member, name="remove-member"),
]
