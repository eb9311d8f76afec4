"""The people who play in a store's events, week after week."""
