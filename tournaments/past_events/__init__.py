"""Uploading many files of past events into a season."""
