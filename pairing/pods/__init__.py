"""The search for the best pods."""
