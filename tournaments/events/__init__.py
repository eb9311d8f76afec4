"""Creating, configuring and finishing an event, and its console."""
