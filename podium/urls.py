from django.urls import include, path

from podium.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("tournaments.urls")),
]
