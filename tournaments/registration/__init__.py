"""The roster: joining, check-in, the waitlist, decklists and player lists."""
