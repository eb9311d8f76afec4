"""Uploading a store's past events."""

from django.urls import path

from tournaments.past_events import views

staff = [path("seasons/past-events/", views.upload, name="past")]  # Under a store's id.
