"""Organizers' accounts, signing in, and an event's staff."""
