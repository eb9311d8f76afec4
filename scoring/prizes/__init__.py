"""Prize tables, and who wins what by them. All amounts are exact."""
