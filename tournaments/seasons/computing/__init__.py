"""From a store's finished events to its stored placements, tables, records and ratings."""

from tournaments.seasons.computing.recounting import refresh

__all__ = ["refresh"]
