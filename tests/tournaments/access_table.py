"""Who may use each route. A row's data is good enough to reach the command, where many rights are checked."""

from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile

import interchange
from tests.tournaments import store_routes
from tests.tournaments.access_rows import (
    ACCOUNTS,
    ANYONE,
    FIRST_ORGANIZER,
    JUDGE,
    NOBODY,
    ORGANIZERS,
    OWN,
    OWNER,
    PLAYERS,
    RUN,
    SEATED,
    api,
    public,
    public_api,
    rows,
    staff,
)
from tests.tournaments.scene import NOWHERE


def log_file(scene):
    return SimpleUploadedFile("event.json", interchange.write_log(scene.room.event))


def record_file(scene):
    return SimpleUploadedFile("match.mtgr", scene.record.encode())


def reset_token(scene):
    scene.room.owner.refresh_from_db()
    return default_token_generator.make_token(scene.room.owner)


RECORD = {"text": "$record", "player1": "$player", "seating": "$seating", "key": "k"}
REASON = {"reason": "Because"}
CHOSEN = {"players": ["$opponent"]}
PENALTY = {"kind": "warning", "infraction": "Slow play", "note": "Twice"}
INVITATION = {"name": "Kim", "role": "judge"}
DECK = {"decklist": "60 Island", "commander": "Talrand"}

PAGES = [
    # Outside any event
    *rows("get", "healthz home sign-in code join", ANYONE),
    *rows("get", "manual manual-page", ANYONE, topic="events"),
    *rows("post", "sign-out", ANYONE),
    *rows("post", "set-language", ANYONE, {"language": "en"}),
    *rows("post", "join", ANYONE, {"name": "Zed"}),
    *rows("get", "sign-up", NOBODY),
    *rows("get", "accept-invitation", ANYONE, token="$invitation"),
    *rows("get", "join-staff", ANYONE, token="$staff_link"),
    *rows("get", "account", ACCOUNTS),
    *rows("post", "create-token revoke-token set-email", ACCOUNTS),
    *rows("post", "invite-organizer", FIRST_ORGANIZER),
    *rows("get", "new-event import-event", ORGANIZERS),
    *rows("post", "demo-event", ORGANIZERS, {"preset": "mtg", "partway": "1"}),
    *rows("post", "bring-back", OWN),
    *rows("post", "erase-event", OWNER, {"name": "Test"}),
    *rows("get", "job job-status job-file", OWNER),  # The scene's job is the owner's.
    *rows("post", "job-cancel", OWNER),
    *rows("get", "forgotten-password", ANYONE),
    *rows("get", "choose-password", ANYONE, token=reset_token),
    # Players and the public
    *public("get", "pairings player about log pulse standings odds why playoff fairness verify", ANYONE),
    *public("get", "groups schedule", ANYONE),
    *public("post", "take-seat leave-team", PLAYERS, {"seat": 1}),
    *public("get", "me deck my-team", ANYONE),  # Without a credential, these ask for a re-entry code.
    *public("get", "personal-link", ANYONE, token="$player_key"),
    *public("get", "my-standing", PLAYERS),
    *public("get", "records", ANYONE),
    *public("get", "download-record", SEATED),
    *public("post", "report-record", SEATED, RECORD),
    *public("post", "leave-phone", ANYONE),
    *public("post", "drop call-judge check-in withdraw own-division", PLAYERS),
    *public(
        "post",
        "report",
        PLAYERS,
        {"key": "k", "pod": "$pod", "seating": "$seating", "seen": "$seen", "result": "20"},
    ),
    # Staff
    *staff("get", "console pulse standings odds why playoff fairness verify table desk history", JUDGE),
    *staff("get", "players player check-in decklists join-code projector paper sheet", JUDGE),
    *staff("post", "clear-result game-loss dismiss-report check-in-players undo-check-in issue-link", JUDGE),
    *staff("post", "take-call release-call close-call take-back-time assign-judge no-show in-play", JUDGE),
    *staff("post", "result slip", JUDGE, {"table": 1, "result": "20"}),
    *staff("get", "records download-record", JUDGE),
    *staff("post", "report-record", JUDGE, RECORD),
    *staff("post", "set-status", JUDGE, {"status": "dropped"}),
    *staff("post", "add-time", JUDGE, {"minutes": 3}),
    *staff("post", "sighting", JUDGE, {"sighting": "left"}),
    *staff("post", "penalty", JUDGE, PENALTY),
    *staff("post", "take-back-penalties", JUDGE, {"penalty": "$penalty"}),
    *staff("get", "seating day-two confirm-undo files log download-table export", RUN),
    *staff("get", "repair repair-arrival repair-undrop repair-no-show repair-sit-out repair-pair-again", RUN),
    *staff("get", "repair-result repair-correction repair-duplicates", RUN),
    *staff("post", "settle-tie begin-phase", RUN),
    *staff("get", "structure", OWN),
    *staff("post", "structure", OWN),
    *staff("get", "divisions", OWN),
    *staff("post", "divisions suggested-lengths", OWN),
    *staff("post", "set-division", RUN, {"player": "$opponent", "division": ""}),
    *staff("get", "groups schedule", JUDGE),
    *staff("post", "seat-groups draw-groups-again clear-groups timer", RUN),
    *staff("post", "move-in-groups", RUN, {"to": "swap"}),
    *staff("post", "pair finish reopen publish discard unpublish take-back simulate clock move", RUN),
    *staff("post", "set-check-in make-cut undo-cut let-in restore remove-player reserve", RUN),
    *staff("post", "add-member replace-member remove-from-team form-teams", RUN, {"name": "Zed"}),
    *staff("post", "move-member", RUN, {"member": "$player", "team": "$rival"}),
    *staff("post", "set-joining change-join-code merge apply-repair undo cards", RUN),
    *staff("get", "player-list pairings-csv", RUN),
    *staff("post", "players", RUN, {"names": "Zed"}),
    *staff("post", "player", RUN, {"name": "Zed", "awarded_byes": 0, "adjustment": 0}),
    *staff("get", "settings round-settings team safekeeping hand-over snapshot-file", OWN),
    *staff("post", "settings round-settings team set-length renew-staff-link change-role remove-member", OWN),
    *staff("post", "replace take-snapshot restore-snapshot set-frozen delete anonymise", OWN),
    *staff("get", "webhooks webhook anonymise former-players", OWN),
    *staff("post", "pause-webhook renew-webhook-secret remove-webhook test-webhook resend-delivery", OWN),
    # Open play
    *public("post", "join-queue leave-queue answer-offer friends decline-pod", PLAYERS),
    *staff("post", "queue-players unqueue-players", JUDGE),
    *staff("post", "open-queue close-queue start-pod change-pod dissolve-pod", RUN),
    *(row for part in store_routes.PARTS for row in part.PAGES),
]

API = [
    # Outside any event
    *api("get", "openapi viewer catalog", ANYONE),
    *api("get", "nowhere", NOBODY),
    *api("post", "join", ANYONE, {"code": "$join_code", "name": "Zed", "label": "Jr", "attempt": "a" * 32}),
    *api("post", "reenter", ANYONE, {"code": "$reentry_code", "name": "A"}),
    *api("post", "join-staff", ANYONE, {"invitation": "$staff_link"}),
    *api("get", "account tokens events deleted", ACCOUNTS),
    *api("post", "tokens", ACCOUNTS),
    *api("delete", "token", OWNER),
    *api("post", "invitations", FIRST_ORGANIZER),
    *api("post", "events", ORGANIZERS, {"name": "Cup", "date": "2030-01-01", "preset": "mtg"}),
    *api("post", "demos", ORGANIZERS, {"preset": "mtg", "whole": False}),
    *api("post", "imports", ORGANIZERS, {"file": log_file}),
    *api("post", "bring-back", OWN),
    *api("post", "erase", OWNER, {"name": "Test"}),
    # Players and the public
    *public_api(
        "get", "about players player rounds round log standings odds why playoff fairness verify", ANYONE
    ),
    *public_api("get", "public-records phases divisions", ANYONE),
    *public_api("get", "public-record", SEATED),
    *public_api("post", "my-record-preview my-record-report", SEATED, {"file": record_file}),
    *public_api("get", "me", PLAYERS),
    *public_api("delete", "me call-judge", PLAYERS),
    *public_api("post", "drop check-in", PLAYERS),
    *public_api("put", "call-judge", PLAYERS),
    *public_api("put", "deck", PLAYERS, DECK),
    *public_api("put", "own-division", PLAYERS, {"division": ""}),
    *public_api("put", "own-team", PLAYERS, {"code": "ABC DEF"}),
    *public_api("patch", "own-team", PLAYERS, {"name": "Owls"}),
    *public_api("delete", "own-team", PLAYERS),
    *public_api("put", "own-seat", PLAYERS, {"seat": 1}),
    *public_api("post", "report", PLAYERS, {"key": "k", "seen": "$seen", "games": "$games"}),
    # Staff
    *api("get", "event about next-step standings odds why playoff fairness verify public-log history", JUDGE),
    *api("get", "players player career reservations registration penalties stray-reports", JUDGE),
    *api("get", "rounds round clock table desk extensions", JUDGE),
    *api("put", "result", JUDGE, {"games": "$games"} | REASON),
    *api("put", "game-loss", JUDGE, REASON),
    *api("delete", "result game-loss", JUDGE, REASON),
    *api("delete", "stray-report check-in call call-judge extension", JUDGE),
    *api("put", "call-judge", JUDGE),
    *api("put", "player-status", JUDGE, {"status": "dropped"} | REASON),
    *api("post", "personal-link", JUDGE),
    *api("post", "check-ins no-shows", JUDGE, CHOSEN),
    *api("post", "penalties", JUDGE, PENALTY),
    *api("post", "take-back-penalties", JUDGE, {"penalties": ["$penalty"]}),
    *api("post", "extensions", JUDGE, {"minutes": 3} | REASON),
    *api("put", "table-judge", JUDGE, {"judge": None}),
    *api("put", "sighting", JUDGE, {"sighting": "left"}),
    *api("put", "in-play", JUDGE, {"tables": [1]}),
    *api("get", "records record", JUDGE),
    *api("post", "preview-record report-record", JUDGE, {"file": record_file}),
    *api("get", "export-cjson export-nrtm export-mtgr pairings-csv", RUN),
    *api("post", "player-list player-list-preview", RUN, {"text": "Zed\nYan"}),
    *api("get", "undo log standings-file pairings-file formats", RUN),
    *api("get", "day-two", RUN, {"top": 4}),
    *api("post", "day-two", RUN, {"top": 4}),
    *api("get", "finished phases divisions", JUDGE),
    *api("post", "begin-phase", RUN),
    *api("put", "division-settings", OWN, {"divisions": [{"name": "Juniors"}]}),
    *api("post", "suggested-lengths", OWN),
    *api("post", "set-division", RUN, CHOSEN | {"division": ""}),
    *api("get", "tie", RUN),
    *api("post", "tie", RUN, {"players": None}),
    *api("put", "finished joining place", RUN),
    *api("delete", "finished joining archived player round day-two", RUN),
    *api("post", "rounds publish simulate cards join-code", RUN),
    *api("post", "unpublish take-back undo", RUN, REASON),
    *api("post", "players", RUN, {"names": ["Zed"]}),
    *api("patch", "player", RUN, {"name": "Zed", "tags": ["north"], "details": {}} | DECK),
    *api("patch", "registration", RUN, {"check_in": "phones"}),
    *api("post", "reservations", RUN, CHOSEN | {"kind": "bye"}),
    *public_api("get", "groups schedule", ANYONE),
    *api("get", "groups timer schedule", JUDGE),
    *api("post", "draw-groups timer", RUN),
    *api("delete", "draw-groups", RUN),
    *api("post", "group-moves", RUN, {"players": ["$player"], "to": "1"}),
    *api("post", "clock", RUN, {"running": True, "add_minutes": 1}),
    *api("post", "moves", RUN, CHOSEN | {"to": "bye"}),
    *api("post", "pair-around repair-no-show repair-sit-out", RUN, CHOSEN),
    *api("post", "repair-arrival", RUN, {"names": ["Zed"]}),
    *api("post", "repair-pair-again", RUN, {"tables": [1, 2]}),
    *api("post", "repair-correction", RUN, {"games": "$games"}),
    *api("post", "repairs", RUN, {"token": "stale"}),
    *api("get", "merge", RUN, {"duplicate": "$rival"}),
    *api("get", "team-member", JUDGE),
    *api("post", "teams team-members replace-member", RUN, {"name": "Zed"}),
    *api("post", "form-teams", RUN),
    *api("patch", "team-member", RUN, {"name": "Zed"}),
    *api("delete", "team-member", RUN),
    *api("put", "member-seat", RUN, {"team": "$rival"}),
    *api("post", "merge", RUN, {"duplicate": "$rival"}),
    *api("get", "settings staff snapshots hand-over snapshot-file", OWN),
    *api("patch", "event", OWN, {"name": "Cup", "decklist_deadline": "2030-01-01T10:00"}),
    *api("patch", "settings", OWN, {"n_rounds": 3}),
    *api("put", "log", OWN, {"file": log_file}),
    *api("post", "staff", OWN, INVITATION),
    *api("patch", "member", OWN, {"role": "scorekeeper"}),
    *api("post", "member-link snapshots restore-snapshot anonymise", OWN),
    *api("put", "frozen", OWN),
    *api("get", "webhooks webhook deliveries anonymise former-players", OWN),
    *api("post", "webhooks", OWN, {"url": NOWHERE}),
    *api("patch", "webhook", OWN, {"paused": True}),
    *api("post", "webhook-secret webhook-test resend-delivery", OWN),
    *api("delete", "webhook", OWN),
    *api("delete", "event member frozen", OWN),
    # Open play
    *public_api("get", "queue", ANYONE),
    *public_api("get", "own-place", PLAYERS),
    *public_api("put", "own-place own-offer own-friends", PLAYERS),
    *public_api("delete", "own-place own-offer own-friends own-pod", PLAYERS),
    *api("get", "queue", JUDGE),
    *api("post", "queued-players", JUDGE, CHOSEN),
    *api("delete", "queued-player", JUDGE),
    *api("put", "queue-open", RUN),
    *api("post", "pods", RUN, CHOSEN),
    *api("put", "pod", RUN, CHOSEN),
    *api("delete", "queue-open pod", RUN),
    *(row for part in store_routes.PARTS for row in part.API),
]
