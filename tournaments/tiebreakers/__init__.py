"""Choosing an event's tiebreakers, with a preview of the effect."""
