"""Guards on signing in and typing codes. Rights within an event are in `core.access`."""
