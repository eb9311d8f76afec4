# Standings, settings and drawings all write decimals with a point, which Spanish allows too.
DECIMAL_SEPARATOR = "."
