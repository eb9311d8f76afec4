from tests.tournaments.access_rows import MANAGERS, OWN, RUN, api, staff, store

PAGES = [
    *staff("get", "seeds", RUN),
    *staff("post", "seeds clear-seeds", RUN),
    *staff("post", "seed-from-ratings", OWN),
    *staff("post", "seed-from-season", OWN, {"season": "$seeding_season"}),
    *staff("post", "seed-pattern", OWN, {"pattern": "together"}),
    *store("get", "start-playoff", MANAGERS),
    *store("post", "start-playoff", MANAGERS, {"cut": 4, "move_up": "on"}),
]
API = [
    *api("get", "seeds", RUN),
    *api("patch", "seeds", RUN, {"seeds": lambda scene: {scene.player.uid: 1}}),
    *api("delete", "seeds", RUN),
    *api("post", "seed-from-season", OWN, {"season": "$seeding_season"}),
    *api("post", "seed-from-ratings", OWN),
    *api("get", "season-playoff", MANAGERS),
    *api("post", "season-playoff", MANAGERS, {"cut": 4}),
]


def add_to(scene):
    scene.values["$seeding_season"] = scene.arguments["season_id"]
