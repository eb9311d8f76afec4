"""Standings, odds, ties and the winner."""
