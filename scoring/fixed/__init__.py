"""Scorings where each outcome is worth a fixed number of points."""
