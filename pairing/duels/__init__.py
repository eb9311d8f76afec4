"""Optimal pairs for games of two."""
