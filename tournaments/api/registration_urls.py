from django.urls import path

from tournaments.api import events, registration

of_event = [
    path("registration/", registration.Registration.as_view(), name="registration"),
    path("check-ins/", registration.CheckIns.as_view(), name="check-ins"),
    path("check-ins/<slug:uid>/", registration.OneCheckIn.as_view(), name="check-in"),
    path("players/<slug:uid>/place/", registration.Place.as_view(), name="place"),
    path("day-two/", registration.DayTwo.as_view(), name="day-two"),
    path("archived/", registration.Archived.as_view(), name="archived"),
    path("export/public-log/", events.PublicLog.as_view(), name="public-log"),
]
