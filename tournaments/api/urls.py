from django.urls import URLPattern, include, path, re_path

from interchange.formats import FORMATS, LOG
from tournaments.accounts.api import account, staff
from tournaments.achievements import api as achievements
from tournaments.announcements import api as announcements
from tournaments.api import base, reference
from tournaments.api.public_base import Reading
from tournaments.api.store_urls import past, people, regulars, seasons, stores
from tournaments.cards import api as cards
from tournaments.decks import api as decks
from tournaments.divisions import api as divisions
from tournaments.events.api import catalog, events, public
from tournaments.files.api import exports, imports
from tournaments.groups import api as groups
from tournaments.history.api import history, safekeeping
from tournaments.judging import api as floor
from tournaments.metagame.api import metagame
from tournaments.open_play import api as open_play
from tournaments.phases import api as phases
from tournaments.playing import api as playing
from tournaments.privacy import api as erasing
from tournaments.prizes.api import fees, prizes
from tournaments.push import api as push
from tournaments.registration.api import player_lists, players, registration
from tournaments.regulars.api import arrivals
from tournaments.repair import api as repair
from tournaments.results.api import records, results
from tournaments.rounds.api import pairings, rounds, seeds
from tournaments.schedules import api as schedules
from tournaments.standings.api import standings, ties
from tournaments.teams.api import teams
from tournaments.tiebreakers import api as tiebreakers
from tournaments.webhooks import api as webhooks

app_name = "api"

_TABLE = "rounds/<int:number>/tables/<int:table>"
_RECORDS = f"{_TABLE}/records"
_WEBHOOK = "webhooks/<int:webhook_id>"


def _shared(*, for_staff: bool) -> list[URLPattern]:
    """What staff and the public both read, each under their own address."""
    routes: list[tuple[str, type[Reading], str]] = [
        ("standings/", standings.Standings, "standings"),
        ("standings/odds/", standings.Odds, "odds"),
        ("standings/<slug:uid>/", standings.Why, "why"),
        ("phases/", phases.Phases, "phases"),
        ("divisions/", divisions.Divisions, "divisions"),
        ("groups/", groups.Groups, "groups"),
        ("schedule/", schedules.Schedules, "schedule"),
        ("playoff/", pairings.Playoff, "playoff"),
        ("queue/", open_play.Queue, "queue"),
        ("prize-table/", prizes.PrizesOnOffer, "prize-table"),
        ("metagame/", metagame.EventMetagame, "metagame"),
        ("metagame/top-finishers/<slug:ending>/", metagame.TopFinishers, "top-finishers"),
        ("fairness/", pairings.Fairness, "fairness"),
        ("rounds/<int:number>/verification/", pairings.Verification, "verify"),
    ]
    return [path(route, view.as_view(for_staff=for_staff), name=name) for route, view, name in routes]


of_event = [
    *_shared(for_staff=True),
    path("", events.Event.as_view(), name="event"),
    path("about/", public.About.as_view(for_staff=True), name="about"),
    path("next-step/", events.NextStep.as_view(), name="next-step"),
    path("settings/", events.Settings.as_view(), name="settings"),
    path("tiebreakers/", tiebreakers.Tiebreakers.as_view(), name="tiebreakers"),
    path("tiebreakers/preview/", tiebreakers.TiebreakPreview.as_view(), name="preview-tiebreakers"),
    path("phases/begin/", phases.BeginPhase.as_view(), name="begin-phase"),
    path("settings/divisions/", divisions.DivisionSettings.as_view(), name="division-settings"),
    path("settings/divisions/suggested/", divisions.SuggestedLengths.as_view(), name="suggested-lengths"),
    path("divisions/players/", divisions.PlayersDivision.as_view(), name="set-division"),
    path("metagame/names/", metagame.DeckNames.as_view(), name="deck-names"),
    path("metagame/rename/", metagame.RenameDecks.as_view(), name="rename-decks"),
    path("seeds/", seeds.Seeds.as_view(), name="seeds"),
    path("seeds/season/", seeds.SeedsFromSeason.as_view(), name="seed-from-season"),
    path("seeds/ratings/", seeds.SeedsFromRatings.as_view(), name="seed-from-ratings"),
    path("groups/draw/", groups.Draw.as_view(), name="draw-groups"),
    path("groups/moves/", groups.GroupMoves.as_view(), name="group-moves"),
    path("groups/timer/", groups.Timer.as_view(), name="timer"),
    path("tie/", ties.Tie.as_view(), name="tie"),
    path("finished/", events.Finished.as_view(), name="finished"),
    path("players/", players.Players.as_view(), name="players"),
    path("players/<slug:uid>/", players.OnePlayer.as_view(), name="player"),
    path("players/<slug:uid>/rounds/", public.Career.as_view(for_staff=True), name="career"),
    path("players/<slug:uid>/status/", players.PlayerStatus.as_view(), name="player-status"),
    path("players/<slug:uid>/link/", players.PersonalLink.as_view(), name="personal-link"),
    path("players/<slug:uid>/anonymise/", erasing.Anonymise.as_view(), name="anonymise"),
    path("teams/", teams.Teams.as_view(), name="teams"),
    path("teams/formed/", teams.FormedTeams.as_view(), name="form-teams"),
    path("players/<slug:uid>/members/", teams.Members.as_view(), name="team-members"),
    path("members/<slug:uid>/", teams.Member.as_view(), name="team-member"),
    path("members/<slug:uid>/seat/", teams.MemberSeat.as_view(), name="member-seat"),
    path("members/<slug:uid>/replacement/", teams.Replacement.as_view(), name="replace-member"),
    path("former-players/", erasing.FormerPlayers.as_view(), name="former-players"),
    path("cards/", players.Cards.as_view(), name="cards"),
    path("reservations/", players.Reservations.as_view(), name="reservations"),
    path("rounds/", rounds.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", rounds.OneRound.as_view(), name="round"),
    path("rounds/<int:number>/pair-around/", rounds.PairAround.as_view(), name="pair-around"),
    path("rounds/<int:number>/publish/", rounds.Publish.as_view(), name="publish"),
    path("rounds/<int:number>/unpublish/", rounds.Unpublish.as_view(), name="unpublish"),
    path("rounds/<int:number>/take-back/", rounds.TakeBack.as_view(), name="take-back"),
    path("rounds/<int:number>/simulate/", rounds.Simulate.as_view(), name="simulate"),
    path("rounds/<int:number>/clock/", rounds.Clock.as_view(), name="clock"),
    path("rounds/<int:number>/moves/", rounds.Moves.as_view(), name="moves"),
    path("rounds/<int:number>/game-losses/<slug:uid>/", results.GameLoss.as_view(), name="game-loss"),
    path(f"{_TABLE}/", results.OneTable.as_view(), name="table"),
    path(f"{_TABLE}/result/", results.Result.as_view(), name="result"),
    path("stray-reports/", results.StrayReports.as_view(), name="stray-reports"),
    path("stray-reports/<int:report_id>/", results.StrayReport.as_view(), name="stray-report"),
    path("history/", history.History.as_view(), name="history"),
    path("history/<int:change_id>/undo/", history.Undo.as_view(), name="undo"),
    path("snapshots/", safekeeping.Snapshots.as_view(), name="snapshots"),
    path("snapshots/<int:snapshot_id>/restore/", safekeeping.Restore.as_view(), name="restore-snapshot"),
    path("frozen/", safekeeping.Frozen.as_view(), name="frozen"),
    path("export/hand-over/", safekeeping.HandOver.as_view(), name="hand-over"),
    path("export/snapshots/<int:snapshot_id>/", safekeeping.HandOver.as_view(), name="snapshot-file"),
    path("export/log/", exports.Log.as_view(), name="log"),
    path("export/standings/<slug:ending>/", exports.StandingsFile.as_view(), name="standings-file"),
    path("export/pairings/<int:number>/", exports.PairingsFile.as_view(), name="pairings-file"),
    path("export/pairings/<int:number>/csv/", exports.PairingsCsv.as_view(), name="pairings-csv"),
    path("export/", exports.Formats.as_view(), name="formats"),
    *(
        path(f"export/{name}/", exports.Export.as_view(format_name=name), name=f"export-{name}")
        for name in FORMATS
        if name != LOG.name  # Its address, above, also takes a PUT.
    ),
    # Open play
    path("queue/open/", open_play.QueueOpen.as_view(), name="queue-open"),
    path("queue/players/", open_play.QueuedPlayers.as_view(), name="queued-players"),
    path("queue/players/<slug:uid>/", open_play.QueuedPlayer.as_view(), name="queued-player"),
    path("pods/", open_play.Pods.as_view(), name="pods"),
    path("pods/<slug:pod_uid>/", open_play.OnePod.as_view(), name="pod"),
    # Registration
    path("player-list/", player_lists.AddList.as_view(), name="player-list"),
    path("player-list/preview/", player_lists.ListPreview.as_view(), name="player-list-preview"),
    path("registration/", registration.Registration.as_view(), name="registration"),
    path("joining/", registration.Joining.as_view(), name="joining"),
    path("join-code/", registration.JoinCode.as_view(), name="join-code"),
    path("check-ins/", registration.CheckIns.as_view(), name="check-ins"),
    path("check-ins/<slug:uid>/", registration.OneCheckIn.as_view(), name="check-in"),
    path("decklists/", decks.Decklists.as_view(), name="decklists"),
    path("decklists/<slug:uid>/acceptance/", decks.Acceptance.as_view(), name="list-acceptance"),
    path(f"{_TABLE}/decklists/", decks.TableLists.as_view(), name="table-decklists"),
    path("players/<slug:uid>/place/", registration.Place.as_view(), name="place"),
    path("regulars/", arrivals.Ticking.as_view(), name="tick-regulars"),
    path("phones/", arrivals.UnconfirmedPhones.as_view(), name="unconfirmed-phones"),
    path("phones/<int:phone_id>/", arrivals.UnconfirmedPhone.as_view(), name="unconfirmed-phone"),
    path("day-two/", registration.DayTwo.as_view(), name="day-two"),
    path("archived/", events.Archived.as_view(), name="archived"),
    path("export/public-log/", exports.PublicLog.as_view(for_staff=True), name="public-log"),
    # Judges and other staff
    path("staff/", staff.Members.as_view(), name="staff"),
    path("staff/<int:member_id>/", staff.Member.as_view(), name="member"),
    path("staff/<int:member_id>/link/", staff.MemberLink.as_view(), name="member-link"),
    path("announcements/", announcements.Announcements.as_view(), name="announcements"),
    path(
        "announcements/<int:announcement_id>/", announcements.OneAnnouncement.as_view(), name="announcement"
    ),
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
    # Fees and prizes
    path("payments/", fees.Payments.as_view(), name="payments"),
    path("players/<slug:uid>/paid/", fees.Paid.as_view(), name="paid"),
    path("settings/prizes/", prizes.PrizeSettings.as_view(), name="prize-settings"),
    path("settings/prizes/preview/", prizes.PrizePreview.as_view(), name="preview-prizes"),
    path("prizes/", prizes.Handouts.as_view(), name="prizes"),
    path("prizes/csv/", prizes.HandoutsFile.as_view(), name="prizes-csv"),
    path("players/<slug:uid>/prize/", prizes.HandedOut.as_view(), name="handed-out"),
    # Achievements
    path("achievements/", achievements.Achievements.as_view(), name="event-achievements"),
    path("claims/", achievements.Claims.as_view(), name="claims"),
    path("claims/confirm/", achievements.ConfirmClaims.as_view(), name="confirm-claims"),
    path("claims/reject/", achievements.RejectClaims.as_view(), name="reject-claims"),
    # Guided repair
    path("repairs/", repair.Repairs.as_view(), name="repairs"),
    path("repairs/arrival/", repair.Arrival.as_view(), name="repair-arrival"),
    path("repairs/no-show/", repair.NoShow.as_view(), name="repair-no-show"),
    path("repairs/sit-out/", repair.SitOut.as_view(), name="repair-sit-out"),
    path("repairs/pair-again/", repair.PairAgain.as_view(), name="repair-pair-again"),
    path("repairs/result/<int:number>/<int:table>/", repair.Correction.as_view(), name="repair-correction"),
    path("players/<slug:uid>/merge/", repair.Merge.as_view(), name="merge"),
    path("rounds/<int:number>/in-play/", repair.InPlay.as_view(), name="in-play"),
    # Game records
    path(f"{_RECORDS}/", records.Records.as_view(for_staff=True), name="records"),
    path(f"{_RECORDS}/preview/", records.StaffPreview.as_view(), name="preview-record"),
    path(f"{_RECORDS}/report/", records.StaffReport.as_view(), name="report-record"),
    path(f"{_RECORDS}/<int:record_id>/", records.OneRecord.as_view(for_staff=True), name="record"),
    # Webhooks
    path("webhooks/", webhooks.Webhooks.as_view(), name="webhooks"),
    path(f"{_WEBHOOK}/", webhooks.OneWebhook.as_view(), name="webhook"),
    path(f"{_WEBHOOK}/secret/", webhooks.WebhookSecret.as_view(), name="webhook-secret"),
    path(f"{_WEBHOOK}/test/", webhooks.WebhookTest.as_view(), name="webhook-test"),
    path(f"{_WEBHOOK}/deliveries/", webhooks.Deliveries.as_view(), name="deliveries"),
    path(
        f"{_WEBHOOK}/deliveries/<int:delivery_id>/resend/", webhooks.Resend.as_view(), name="resend-delivery"
    ),
]

of_public = [
    *_shared(for_staff=False),
    path("", public.About.as_view(), name="about"),
    path("announcements/", announcements.PublicAnnouncements.as_view(), name="announcements"),
    path("players/", public.Players.as_view(), name="players"),
    path("players/<slug:uid>/", public.Career.as_view(), name="player"),
    path("rounds/", public.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", public.OneRound.as_view(), name="round"),
    path("log/", exports.PublicLog.as_view(), name="log"),
    path("me/", playing.Me.as_view(), name="me"),
    path("me/reports/", playing.OwnReport.as_view(), name="report"),
    path("me/queue/", open_play.OwnPlace.as_view(), name="own-place"),
    path("me/queue/offers/<slug:offer>/", open_play.OwnOffer.as_view(), name="own-offer"),
    path("me/queue/friends/", open_play.OwnFriends.as_view(), name="own-friends"),
    path("me/pods/<slug:pod_uid>/", open_play.OwnPod.as_view(), name="own-pod"),
    path("me/drop/", playing.Drop.as_view(), name="drop"),
    path("me/push/", push.OwnPush.as_view(), name="push"),
    path("me/call/", playing.JudgeWanted.as_view(), name="call-judge"),
    path("me/claims/", achievements.OwnClaims.as_view(), name="claims"),
    path("me/claims/<int:claim_id>/", achievements.OwnClaim.as_view(), name="claim"),
    path("me/claims/<int:claim_id>/answer/", achievements.ClaimVerdict.as_view(), name="answer-claim"),
    path("me/payment/", fees.OwnPayment.as_view(), name="own-payment"),
    path("me/prize/", prizes.OwnPrize.as_view(), name="own-prize"),
    path("me/check-in/", playing.CheckIn.as_view(), name="check-in"),
    path("me/regular/", arrivals.Remember.as_view(), name="ask-to-be-remembered"),
    path("me/division/", divisions.OwnDivision.as_view(), name="own-division"),
    path("me/deck/", playing.Deck.as_view(), name="deck"),
    path("me/deck/check/", decks.Trial.as_view(), name="try-deck"),
    path("me/team/", teams.OwnTeam.as_view(), name="own-team"),
    path("me/team/seat/", teams.OwnSeat.as_view(), name="own-seat"),
    path(f"{_RECORDS}/", records.Records.as_view(), name="public-records"),
    path(f"{_RECORDS}/preview/", records.PlayerPreview.as_view(), name="my-record-preview"),
    path(f"{_RECORDS}/report/", records.PlayerReport.as_view(), name="my-record-report"),
    path(f"{_RECORDS}/<int:record_id>/", records.OneRecord.as_view(), name="public-record"),
]

urlpatterns = [
    path("catalog/", catalog.Catalog.as_view(), name="catalog"),
    path("account/", account.Own.as_view(), name="account"),
    path("account/tokens/", account.Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", account.Token.as_view(), name="token"),
    path("account/invitations/", account.Invitations.as_view(), name="invitations"),
    path("cards/", cards.Cards.as_view(), name="card-catalog"),
    path("cards/download/", cards.CardsDownload.as_view(), name="download-cards"),
    path("cards/upload/", cards.CardsUpload.as_view(), name="upload-cards"),
    path("cards/loading/", cards.CardsLoading.as_view(), name="cancel-cards"),
    path("join/", playing.Join.as_view(), name="join"),
    path("reenter/", playing.Reentry.as_view(), name="reenter"),
    path("join-staff/", staff.Acceptance.as_view(), name="join-staff"),
    path("demos/", events.Demos.as_view(), name="demos"),
    path("imports/", imports.Imports.as_view(), name="imports"),
    path("tournaments/", events.Events.as_view(), name="events"),
    path("deleted/", safekeeping.Deleted.as_view(), name="deleted"),
    path("deleted/<int:deleted_id>/bring-back/", safekeeping.BringBack.as_view(), name="bring-back"),
    path("tournaments/<int:erased_id>/erase/", erasing.Erase.as_view(), name="erase"),
    path("tournaments/<int:event_id>/", include(of_event)),
    path("", include(stores.urlpatterns)),
    path("", include(regulars.urlpatterns)),
    path("", include(people.urlpatterns)),
    path("", include(seasons.urlpatterns)),
    path("", include(past.urlpatterns)),
    path("public/<slug:slug>/", include((of_public, "public"))),
    path("openapi.json", reference.openapi, name="openapi"),
    path("", reference.viewer, name="viewer"),
    re_path("(?P<address>.*)", base.Nowhere.as_view(), name="nowhere"),
]
