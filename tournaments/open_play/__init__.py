"""Open play: the queue, and pods that start as players come free."""
