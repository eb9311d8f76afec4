"""The routes of player lists, within an event, by audience."""

from django.urls import URLPattern

staff: list[URLPattern] = []
api: list[URLPattern] = []
