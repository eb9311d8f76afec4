"""Guided repair of a round, and merging duplicate entries."""
