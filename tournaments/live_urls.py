from django.urls import path

from tournaments.views import live

public = [path("pulse/", live.pulse, name="pulse")]
staff = [*public, path("reports/<int:report_id>/dismiss/", live.dismiss_report, name="dismiss-report")]
