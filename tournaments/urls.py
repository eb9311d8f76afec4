from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments import floor_urls, live_urls, registration_urls
from tournaments.views import (
    accounts,
    events,
    explanations,
    fairness,
    joining,
    odds,
    pairings,
    playing,
    standings,
)
from tournaments.views.staff import console, files, history, players, rounds, seating, settings, tables

# Reached by staff and by the public, each under their own address and layout.
shared = [
    path("standings/", standings.standings, name="standings"),
    path("standings/odds/", odds.cut_odds, name="odds"),
    path("standings/<slug:uid>/", explanations.why, name="why"),
    path("playoff/", pairings.playoff, name="playoff"),
    path("fairness/", fairness.fairness, name="fairness"),
    path("rounds/<int:number>/verify/", pairings.verify, name="verify"),
]

public = [
    *shared,
    *live_urls.public,
    *floor_urls.public,
    *registration_urls.public,
    path("", pairings.pairings, name="pairings"),
    path("players/<slug:uid>/", standings.record, name="player"),
    path("me/", playing.me, name="me"),
    path("me/report/", playing.report, name="report"),
    path("me/drop/", playing.drop, name="drop"),
    path("me/leave/", joining.leave_phone, name="leave-phone"),
    path("link/<slug:token>/", joining.personal_link, name="personal-link"),
]

staff = [
    *shared,
    *live_urls.staff,
    *floor_urls.staff,
    *registration_urls.staff,
    path("", console.console, name="console"),
    path("pair/", rounds.pair, name="pair"),
    path("length/", rounds.set_length, name="set-length"),
    path("finish/", rounds.finish, name="finish"),
    path("reopen/", rounds.reopen, name="reopen"),
    path("rounds/<int:number>/publish/", rounds.publish, name="publish"),
    path("rounds/<int:number>/discard/", rounds.discard, name="discard"),
    path("rounds/<int:number>/take-back/", rounds.take_back, name="take-back"),
    path("rounds/<int:number>/simulate/", rounds.simulate, name="simulate"),
    path("rounds/<int:number>/clock/", rounds.set_clock, name="clock"),
    path("rounds/<int:number>/seating/", seating.seating_page, name="seating"),
    path("rounds/<int:number>/move/", seating.move, name="move"),
    path("rounds/<int:number>/slip/", tables.enter_slip, name="slip"),
    path("rounds/<int:number>/game-loss/<slug:uid>/", tables.game_loss, name="game-loss"),
    path("rounds/<int:number>/tables/<int:table_number>/", tables.table_page, name="table"),
    path("rounds/<int:number>/tables/<int:table_number>/result/", tables.enter_result, name="result"),
    path("rounds/<int:number>/tables/<int:table_number>/clear/", tables.clear_result, name="clear-result"),
    path("players/", players.roster, name="players"),
    path("players/<slug:uid>/", players.player_page, name="player"),
    path("players/<slug:uid>/status/", players.set_status, name="set-status"),
    path("players/<slug:uid>/remove/", players.remove, name="remove-player"),
    path("players/<slug:uid>/link/", players.issue_link, name="issue-link"),
    path("reserve/", players.reserve, name="reserve"),
    path("joining/", players.join_code, name="join-code"),
    path("joining/set/", players.set_joining, name="set-joining"),
    path("joining/new-code/", players.change_join_code, name="change-join-code"),
    path("history/", history.history, name="history"),
    path("files/", files.files, name="files"),
    path("files/log/", files.log, name="log"),
    path("files/table/", files.table, name="download-table"),
    path("files/replace/", files.replace, name="replace"),
    path("settings/", settings.event_settings, name="settings"),
    path("settings/rounds/", settings.round_settings, name="round-settings"),
]

urlpatterns = [
    *floor_urls.site,
    path("", events.home, name="home"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("invitation/<slug:token>/", accounts.sign_up, name="accept-invitation"),
    path("account/", accounts.account, name="account"),
    path("account/invite/", accounts.invite_organizer, name="invite-organizer"),
    path("account/tokens/", accounts.create_token, name="create-token"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("code/", joining.by_typed_code, name="code"),
    path("j/<slug:code>/", joining.join, name="join"),
    path("events/new/", events.new_event, name="new-event"),
    path("events/import/", events.import_event, name="import-event"),
    path("events/demo/", events.demo_event, name="demo-event"),
    path("events/<int:event_id>/", include((staff, "staff"))),
    path("t/<slug:slug>/", include((public, "public"))),
]
