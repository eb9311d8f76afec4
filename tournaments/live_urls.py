from django.urls import path

from tournaments.views import live

public = [path("pulse/", live.pulse, name="pulse")]
staff = [path("pulse/", live.pulse, name="pulse")]
