"""Reads that pages and the API share. Each takes a fixed number of queries."""
