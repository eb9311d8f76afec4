"""A season's achievements within one event: claiming, confirming and giving them."""
