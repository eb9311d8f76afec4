"""What was played and how it did, in an event and in a season, and the names that staff give to decks."""
