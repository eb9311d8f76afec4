"""A store: its members, its public page, and events that repeat."""
