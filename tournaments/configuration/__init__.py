"""Settings as declared parameters: which an event has, where each is kept, and all that are on offer."""
