"""The routes of records, within an event, by audience."""

from django.urls import URLPattern

staff: list[URLPattern] = []
public: list[URLPattern] = []
api: list[URLPattern] = []
