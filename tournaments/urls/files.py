"""The routes of files, within an event, by audience."""

from django.urls import URLPattern

staff: list[URLPattern] = []
api: list[URLPattern] = []
