"""Short messages from staff to every phone and the projector."""
