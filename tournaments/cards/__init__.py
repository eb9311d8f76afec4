"""The server's one catalog of Magic cards: storing it, and loading it from Scryfall or from a file."""
