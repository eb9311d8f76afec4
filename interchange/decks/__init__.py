"""Decklists as people paste them, and what is wrong with one in a format."""
