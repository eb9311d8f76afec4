"""The access table's rows for a store's routes, by feature. `add_to` gives the scene what they name."""

from tests.tournaments.store_routes import achievements, past, people, regulars, seasons, seeds, stores

PARTS = (stores, regulars, people, seasons, achievements, seeds, past)
