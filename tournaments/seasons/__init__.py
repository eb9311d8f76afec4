"""Seasons, and what is computed from a store's finished events."""
