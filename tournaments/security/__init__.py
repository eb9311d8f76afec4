"""What guards signing in and typing codes. Rights within an event are in `access`."""
