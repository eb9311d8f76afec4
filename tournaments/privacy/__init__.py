"""Anonymising a player and erasing an event."""
