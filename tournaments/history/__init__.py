"""The history, undo and snapshots."""
