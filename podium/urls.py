from django.urls import include, path
from django.views.i18n import set_language

from podium.health import healthz
from podium.manual import manual

handler400 = "tournaments.api.errors.bad_request"
handler500 = "tournaments.api.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("language/", set_language, name="set-language"),
    path("manual/", manual, name="manual"),
    path("manual/<slug:topic>.md", manual, name="manual-page"),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("tournaments.urls")),
]
