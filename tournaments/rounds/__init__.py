"""Pairing, publishing and reseating rounds, and their clocks."""
