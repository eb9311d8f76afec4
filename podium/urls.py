from django.urls import include, path

from podium.health import healthz

handler400 = "tournaments.api.errors.bad_request"
handler500 = "tournaments.api.errors.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("tournaments.urls")),
]
