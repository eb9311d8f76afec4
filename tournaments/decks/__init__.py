"""Checking an event's decklists, for the players who hand them in and for staff."""
