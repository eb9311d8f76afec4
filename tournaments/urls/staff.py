"""An event as its staff reach it, by its id."""

from django.urls import path

from tournaments.accounts.views import team
from tournaments.achievements.views import staff as achievements
from tournaments.announcements import views as announcements
from tournaments.decks import views as decks
from tournaments.display.views import printing, projector
from tournaments.divisions import views as divisions
from tournaments.events.views import console, events, settings
from tournaments.files import views as files
from tournaments.groups import views as groups
from tournaments.history.views import history, safekeeping
from tournaments.judging.views import deck_check, desk
from tournaments.live import views as live
from tournaments.metagame.views import events as metagame
from tournaments.open_play.views import staff as open_play
from tournaments.phases import views as phases
from tournaments.presets import views as presets
from tournaments.privacy import views as erasing
from tournaments.prizes.views import fees, prizes
from tournaments.registration.views import check_in, day_two, player_lists, players
from tournaments.regulars.views import desk as regulars
from tournaments.regulars.views import matches
from tournaments.repair.views import repair
from tournaments.results.views import tables
from tournaments.rounds.views import rounds, seating, seeds
from tournaments.seasons.views import events as season_events
from tournaments.standings.views import ties
from tournaments.teams.views import staff as teams
from tournaments.tiebreakers import views as tiebreakers
from tournaments.urls import shared
from tournaments.urls.shared import TABLE
from tournaments.webhooks import views as webhooks

app_name = "staff"

_WEBHOOK = "settings/webhooks/<int:webhook_id>"

urlpatterns = [
    *shared.urlpatterns,
    # Rounds and results
    path("", console.console, name="console"),
    path("pair/", rounds.pair, name="pair"),
    path("begin/", phases.begin, name="begin-phase"),
    path("settings/structure/", phases.structure, name="structure"),
    path("settings/divisions/", divisions.divisions, name="divisions"),
    path("settings/divisions/suggested/", divisions.use_suggested, name="suggested-lengths"),
    path("divisions/players/", divisions.set_division, name="set-division"),
    path("settings/tiebreakers/", tiebreakers.tiebreakers, name="tiebreakers"),
    path("length/", rounds.set_length, name="set-length"),
    path("allow-byes/", rounds.allow_byes, name="allow-byes"),
    path("standings/metagame/names/", metagame.deck_names, name="deck-names"),
    path("standings/metagame/rename/", metagame.rename, name="rename-decks"),
    path("seeds/", seeds.seeds_page, name="seeds"),
    path("seeds/season/", seeds.from_season, name="seed-from-season"),
    path("seeds/ratings/", seeds.from_ratings, name="seed-from-ratings"),
    path("seeds/clear/", seeds.clear, name="clear-seeds"),
    path("seeds/pattern/", seeds.choose_pattern, name="seed-pattern"),
    path("tie/", ties.settle, name="settle-tie"),
    path("finish/", rounds.finish, name="finish"),
    path("reopen/", rounds.reopen, name="reopen"),
    path("rounds/<int:number>/publish/", rounds.publish, name="publish"),
    path("rounds/<int:number>/discard/", rounds.discard, name="discard"),
    path("rounds/<int:number>/unpublish/", rounds.unpublish, name="unpublish"),
    path("rounds/<int:number>/take-back/", rounds.take_back, name="take-back"),
    path("rounds/<int:number>/simulate/", rounds.simulate, name="simulate"),
    path("rounds/<int:number>/clock/", rounds.set_clock, name="clock"),
    path("rounds/<int:number>/seating/", seating.seating_page, name="seating"),
    path("rounds/<int:number>/move/", seating.move, name="move"),
    path("rounds/<int:number>/slip/", tables.enter_slip, name="slip"),
    path("rounds/<int:number>/game-loss/<slug:uid>/", tables.game_loss, name="game-loss"),
    path(f"{TABLE}/", tables.table_page, name="table"),
    path(f"{TABLE}/result/", tables.enter_result, name="result"),
    path(f"{TABLE}/clear/", tables.clear_result, name="clear-result"),
    path("reports/<int:report_id>/dismiss/", live.dismiss_report, name="dismiss-report"),
    # Groups
    path("groups/draw/", groups.seat, name="seat-groups"),
    path("groups/draw-again/", groups.draw_again, name="draw-groups-again"),
    path("groups/clear/", groups.clear, name="clear-groups"),
    path("groups/move/", groups.move, name="move-in-groups"),
    path("groups/timer/", groups.set_timer, name="timer"),
    # Open play
    path("queue/open/", open_play.open_queue, name="open-queue"),
    path("queue/close/", open_play.close_queue, name="close-queue"),
    path("queue/add/", open_play.queue_players, name="queue-players"),
    path("queue/remove/", open_play.unqueue_players, name="unqueue-players"),
    path("pods/", open_play.start_pod, name="start-pod"),
    path("pods/<slug:pod_uid>/", open_play.change_pod, name="change-pod"),
    path("pods/<slug:pod_uid>/dissolve/", open_play.dissolve_pod, name="dissolve-pod"),
    # Fees and prizes. These too come before "players/<uid>/".
    path("players/fees/", fees.fees_page, name="fees"),
    path("players/prizes/", prizes.prizes, name="prizes"),
    path("players/prizes/table/", prizes.prize_table, name="prize-table"),
    path("players/prizes/table/start/", prizes.use_starter, name="start-prize-table"),
    path("players/prizes/table/remove/", prizes.remove_table, name="remove-prize-table"),
    path("players/prizes/sheet/", prizes.sheet, name="prize-sheet"),
    path("players/prizes/csv/", prizes.download, name="prizes-csv"),
    path("players/<slug:uid>/paid/", fees.mark_paid, name="mark-paid"),
    path("players/<slug:uid>/unpaid/", fees.mark_unpaid, name="mark-unpaid"),
    path("players/<slug:uid>/prize/", prizes.hand_out, name="hand-out"),
    path("players/<slug:uid>/prize/untick/", prizes.take_back, name="take-back-prize"),
    # Registration. It comes before "players/<uid>/", which would match some of these.
    path("players/check-in/", check_in.desk, name="check-in"),
    path("players/check-in/mark/", check_in.check_in_players, name="check-in-players"),
    path("players/check-in/stage/", check_in.set_check_in, name="set-check-in"),
    path("players/regulars/", regulars.tick, name="tick-regulars"),
    path("phones/<int:phone_id>/confirm/", regulars.confirm_phone, name="confirm-phone"),
    path("phones/<int:phone_id>/dismiss/", regulars.dismiss_phone, name="dismiss-phone"),
    path("players/decklists/", check_in.decklists, name="decklists"),
    path("players/<slug:uid>/accept-list/", decks.accept_list, name="accept-list"),
    path("players/<slug:uid>/flag-list/", decks.flag_list_again, name="flag-list"),
    path("players/day-two/", day_two.preview, name="day-two"),
    path("players/day-two/cut/", day_two.make_cut, name="make-cut"),
    path("players/day-two/undo/", day_two.undo_cut, name="undo-cut"),
    path("players/<slug:uid>/same-person/", matches.confirm_entry, name="confirm-entry"),
    path("players/<slug:uid>/someone-else/", matches.someone_else, name="someone-else"),
    path("players/<slug:uid>/anonymise/", erasing.anonymise, name="anonymise"),
    path("players/<slug:uid>/members/", teams.add_member, name="add-member"),
    path("members/move/", teams.move_member, name="move-member"),
    path("members/<slug:uid>/replace/", teams.replace_member, name="replace-member"),
    path("members/<slug:uid>/remove/", teams.remove_member, name="remove-from-team"),
    path("teams/form/", teams.form_teams, name="form-teams"),
    path("former-players/", erasing.former_players, name="former-players"),
    path("players/<slug:uid>/undo-check-in/", check_in.undo_check_in, name="undo-check-in"),
    path("players/<slug:uid>/let-in/", check_in.let_in, name="let-in"),
    path("restore/", events.restore, name="restore"),
    # Players
    path("players/", players.roster, name="players"),
    path("players/<slug:uid>/", players.player_page, name="player"),
    path("players/<slug:uid>/status/", players.set_status, name="set-status"),
    path("players/<slug:uid>/remove/", players.remove, name="remove-player"),
    path("players/<slug:uid>/link/", players.issue_link, name="issue-link"),
    path("player-list/", player_lists.preview_page, name="player-list"),
    path("reserve/", players.reserve, name="reserve"),
    path("joining/", players.join_code, name="join-code"),
    path("joining/set/", players.set_joining, name="set-joining"),
    path("joining/new-code/", players.change_join_code, name="change-join-code"),
    # Judges and other staff
    path(
        "announcements/<int:announcement_id>/take-down/",
        announcements.take_down,
        name="take-down-announcement",
    ),
    path("desk/", desk.desk, name="desk"),
    path("calls/<int:call_id>/take/", desk.take_call, name="take-call"),
    path("calls/<int:call_id>/release/", desk.release_call, name="release-call"),
    path("calls/<int:call_id>/close/", desk.close_call, name="close-call"),
    path(f"{TABLE}/time/", desk.add_time, name="add-time"),
    path(f"{TABLE}/deck-check/", deck_check.deck_check, name="deck-check"),
    path(f"{TABLE}/time/<int:extension_id>/take-back/", desk.take_back_time, name="take-back-time"),
    path(f"{TABLE}/judge/", desk.assign_judge, name="assign-judge"),
    path(f"{TABLE}/sighting/", desk.note_sighting, name="sighting"),
    path("rounds/<int:number>/no-show/", desk.no_show, name="no-show"),
    path("players/<slug:uid>/penalty/", desk.give_penalty, name="penalty"),
    path("penalties/take-back/", desk.take_back_penalties, name="take-back-penalties"),
    path("staff/", team.team, name="team"),
    path("staff/<int:member_id>/link/", team.renew_link, name="renew-staff-link"),
    path("staff/<int:member_id>/role/", team.change_role, name="change-role"),
    path("staff/<int:member_id>/remove/", team.remove_member, name="remove-member"),
    # Achievements
    path("achievements/", achievements.achievements, name="achievements"),
    path("achievements/give/", achievements.give, name="give-achievement"),
    path("achievements/confirm/", achievements.confirm, name="confirm-claims"),
    path("achievements/reject/", achievements.reject, name="reject-claims"),
    # Putting things right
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
    path("history/", history.history, name="history"),
    path("history/<int:change_id>/", history.confirm_undo, name="confirm-undo"),
    path("history/<int:change_id>/undo/", history.undo_change, name="undo"),
    # Screen, paper and files
    path("projector/", projector.projector, name="projector"),
    path("paper/", printing.menu, name="paper"),
    path("paper/cards/", printing.cards, name="cards"),
    path("paper/<slug:layout>/", printing.sheet, name="sheet"),
    path("files/", files.files, name="files"),
    path("files/log/", files.log, name="log"),
    path("files/table/", files.table, name="download-table"),
    path("files/pairings/", files.pairings_csv, name="pairings-csv"),
    path("files/export/<slug:format_name>/", files.export, name="export"),
    path("files/replace/", files.replace, name="replace"),
    path("files/snapshots/", safekeeping.safekeeping, name="safekeeping"),
    path("files/snapshots/take/", safekeeping.take_snapshot, name="take-snapshot"),
    path("files/snapshots/<int:snapshot_id>/", safekeeping.hand_over_file, name="snapshot-file"),
    path("files/snapshots/<int:snapshot_id>/restore/", safekeeping.restore_snapshot, name="restore-snapshot"),
    path("files/hand-over/", safekeeping.hand_over_file, name="hand-over"),
    path("freeze/", safekeeping.set_frozen, name="set-frozen"),
    path("delete/", safekeeping.delete, name="delete"),
    # Settings
    path("settings/", settings.event_settings, name="settings"),
    path("settings/rounds/", settings.round_settings, name="round-settings"),
    path("settings/season/", season_events.event_season, name="event-season"),
    path("settings/preset/", presets.save_as_preset, name="save-preset"),
    path("settings/webhooks/", webhooks.webhooks, name="webhooks"),
    path(f"{_WEBHOOK}/", webhooks.webhook, name="webhook"),
    path(f"{_WEBHOOK}/pause/", webhooks.pause, name="pause-webhook"),
    path(f"{_WEBHOOK}/secret/", webhooks.renew_secret, name="renew-webhook-secret"),
    path(f"{_WEBHOOK}/remove/", webhooks.remove, name="remove-webhook"),
    path(f"{_WEBHOOK}/test/", webhooks.send_test, name="test-webhook"),
    path(f"{_WEBHOOK}/deliveries/<int:delivery_id>/resend/", webhooks.resend, name="resend-delivery"),
]
