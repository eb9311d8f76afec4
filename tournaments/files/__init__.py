"""Imports, downloads and hand-over files."""
