"""What a new event can start from, and the presets that a store saves."""
