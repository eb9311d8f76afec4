"""An event as players and spectators reach it, by its slug."""

from django.urls import path

from tournaments.achievements.views import phones as claims
from tournaments.divisions import views as divisions
from tournaments.events.views import about
from tournaments.judging.views import calls
from tournaments.open_play.views import phones as queue
from tournaments.playing import views as playing
from tournaments.push import views as push
from tournaments.registration.views import joining, own_entry
from tournaments.regulars.views import person, phones
from tournaments.rounds.views import pairings
from tournaments.standings.views import standings
from tournaments.teams.views import phones as teams
from tournaments.urls import shared

app_name = "public"

urlpatterns = [
    *shared.urlpatterns,
    path("", pairings.pairings, name="pairings"),
    path("players/<slug:uid>/", standings.record, name="player"),
    path("link/<slug:token>/", joining.personal_link, name="personal-link"),
    path("about/", about.about, name="about"),
    path("join/", about.join, name="join"),
    path("log/", about.log, name="log"),
    path("me/", playing.me, name="me"),
    path("me/standing/", playing.my_standing, name="my-standing"),
    path("me/history/", person.own_page, name="own-page"),
    path("me/report/", playing.report, name="report"),
    path("me/queue/", queue.join_queue, name="join-queue"),
    path("me/queue/leave/", queue.leave_queue, name="leave-queue"),
    path("me/queue/offer/", queue.answer_offer, name="answer-offer"),
    path("me/queue/friends/", queue.friends, name="friends"),
    path("me/pods/<slug:pod_uid>/decline/", queue.decline_pod, name="decline-pod"),
    path("me/drop/", playing.drop, name="drop"),
    path("me/leave/", joining.leave_phone, name="leave-phone"),
    path("me/push/", push.switch, name="push"),
    path("me/push/state/", push.state, name="push-state"),
    path("me/regular/", phones.own_code_in_event, name="own-code"),
    path("me/regular/ask/", phones.ask_to_be_remembered, name="ask-to-be-remembered"),
    path("me/regular/connect/", phones.connect, name="connect-regular"),
    path("me/judge/", calls.call_judge, name="call-judge"),
    path("me/claims/", claims.claim, name="claim"),
    path("me/claims/<int:claim_id>/answer/", claims.answer, name="answer-claim"),
    path("me/claims/<int:claim_id>/withdraw/", claims.withdraw, name="withdraw-claim"),
    path("me/check-in/", own_entry.check_in, name="check-in"),
    path("me/withdraw/", own_entry.withdraw, name="withdraw"),
    path("me/division/", divisions.choose_own, name="own-division"),
    path("me/deck/", own_entry.deck, name="deck"),
    path("me/team/", teams.my_team, name="my-team"),
    path("me/team/seat/", teams.take_seat, name="take-seat"),
    path("me/team/leave/", teams.leave_team, name="leave-team"),
]
