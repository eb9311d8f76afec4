"""Telling other programs about an event: a change fills the `outbox`, and a job does the `sending`."""
