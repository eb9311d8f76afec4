"""The tournament log: one JSON file that holds a whole event."""
