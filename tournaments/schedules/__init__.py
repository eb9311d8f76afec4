"""The schedule of a phase that keeps one, and its cross tables."""
