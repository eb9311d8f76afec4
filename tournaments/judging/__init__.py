"""Judge calls, time extensions, penalties and no-shows."""
