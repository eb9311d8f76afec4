"""Where a language differs from what Django gives it."""
