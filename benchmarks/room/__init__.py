"""A room of 2,000 phones in round 12, against servers that this starts on loopback."""
