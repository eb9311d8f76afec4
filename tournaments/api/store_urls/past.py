from django.urls import path

from tournaments.past_events import api

urlpatterns = [path("stores/<int:store_id>/past-events/", api.PastEvents.as_view(), name="past-events")]
