"""The pages outside any event. An event's own are in `staff` and `public`, and a store's by feature."""

from django.urls import include, path

from tournaments.accounts.views import accounts, passwords, sessions, team
from tournaments.cards import views as cards
from tournaments.events.views import events
from tournaments.history.views import safekeeping
from tournaments.jobs import views as jobs
from tournaments.privacy import views as erasing
from tournaments.push import views as push
from tournaments.registration.views import joining
from tournaments.urls import past, people, regulars, seasons, stores

store_staff = [*stores.staff, *regulars.staff, *people.staff, *seasons.staff, *past.staff]

urlpatterns = [
    path("", events.home, name="home"),
    path("sign-in/", sessions.SignIn.as_view(), name="sign-in"),
    path("sign-out/", sessions.SignOut.as_view(), name="sign-out"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("invitation/<slug:token>/", accounts.sign_up, name="accept-invitation"),
    path("password/", passwords.forgotten, name="forgotten-password"),
    path("password/<uidb64>/<token>/", passwords.ChoosePassword.as_view(), name="choose-password"),
    path("account/", accounts.account, name="account"),
    path("account/email/", accounts.set_email, name="set-email"),
    path("account/invite/", accounts.invite_organizer, name="invite-organizer"),
    path("account/tokens/", accounts.create_token, name="create-token"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("app/", push.home_screen, name="home-screen"),
    path("cards/", cards.catalog, name="card-catalog"),
    path("cards/download/", cards.download, name="download-cards"),
    path("cards/upload/", cards.upload, name="upload-cards"),
    path("cards/loading/<int:job_id>/cancel/", cards.cancel, name="cancel-cards"),
    path("cards/remove/", cards.remove, name="remove-cards"),
    path("code/", joining.by_typed_code, name="code"),
    path("j/<slug:code>/", joining.join, name="join"),
    path("events/new/", events.new_event, name="new-event"),
    path("events/import/", events.import_event, name="import-event"),
    path("events/demo/", events.demo_event, name="demo-event"),
    path("events/deleted/<int:deleted_id>/", safekeeping.bring_back, name="bring-back"),
    path("events/erase/<int:erased_id>/", erasing.erase, name="erase-event"),
    path("jobs/<int:job_id>/", jobs.progress, name="job"),
    path("jobs/<int:job_id>/status/", jobs.status, name="job-status"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="job-cancel"),
    path("jobs/<int:job_id>/file/", jobs.download, name="job-file"),
    path("staff/<slug:token>/", team.join, name="join-staff"),
    path("events/<int:event_id>/", include("tournaments.urls.staff")),
    path("stores/<int:store_id>/", include((store_staff, "store"))),
    *stores.outside,
    *regulars.outside,
    *people.outside,
    *seasons.outside,
    path("t/<slug:slug>/", include("tournaments.urls.public")),
]
