"""Settings as declared parameters: which an event has, where each is stored, and all that are on offer."""
