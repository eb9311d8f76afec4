from tests.tournaments.access_rows import ANYONE, JUDGE, MANAGERS, MEMBERS, OWN, api, rows, staff, store
from tournaments.seasons import computing
from tournaments.seasons.commands.adjustments import adjust
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season

IN_TABLE = {"person_uid": "$season_person"}
ACHIEVEMENT = {"name": "Last one standing", "points": "2"}
ADJUSTMENT = {"person": "$season_person", "points": "-1.5", "reason": "Left early"}
EVENTS = {"events": ["$season_event"]}
RENAMING = {"game": "Mtg1v1Ruleset", "old": ["Talrand"], "new": "Drakes"}
CHOICE = {"season": "$season", "weight": "2"}

PAGES = [
    *store("get", "seasons season season-export", MEMBERS),
    *store("get", "season-row", MEMBERS, **IN_TABLE),
    *store("get", "new-season season-settings season-events choose-season-events", MANAGERS),
    *store("get", "season-achievements", MANAGERS),
    *store("get", "season-adjustments", MANAGERS, {"q": "Sam"}),
    *store("post", "new-season", MANAGERS, {"name": "Summer", "preset": "eliminations"}),
    *store("post", "season-settings", MANAGERS, {"name": "Autumn", "best": "4", "place_points": "3, 1"}),
    *store("post", "delete-season bring-back-season remove-season-event", MANAGERS),
    *store("post", "add-season-events show-season-standings", MANAGERS, EVENTS),
    *store("post", "weigh-season-event", MANAGERS, {"weight": "2"}),
    *store("post", "season-achievements change-achievement", MANAGERS, ACHIEVEMENT),
    *store("post", "season-adjustments", MANAGERS, ADJUSTMENT),
    *store("post", "take-back-adjustment", MANAGERS),
    *staff("get", "event-season", OWN),
    *staff("post", "event-season", OWN, CHOICE),
    *rows("get", "season season-projector season-pulse", ANYONE),
    *store("get", "season-metagame", MEMBERS),
    *store("get", "rename-season-decks", MANAGERS),
    *store("post", "rename-season-decks", MANAGERS, RENAMING),
    *rows("get", "season-metagame", ANYONE),
    *rows("get", "season-row", ANYONE, **IN_TABLE),
]
API = [
    *api("get", "seasons season season-events season-achievements season-adjustments", MEMBERS),
    *api("get", "season-table season-export", MEMBERS),
    *api("get", "season-row", MEMBERS, **IN_TABLE),
    *api("post", "seasons", MANAGERS, {"name": "Summer", "preset": "eliminations"}),
    *api("patch", "season", MANAGERS, {"name": "Autumn", "rules": {"best": 4, "place_points": [3, 1]}}),
    *api("delete", "season season-event season-adjustment", MANAGERS),
    *api("post", "bring-back-season", MANAGERS),
    *api("post", "season-events", MANAGERS, EVENTS),
    *api("patch", "season-event", MANAGERS, {"weight": "2"}),
    *api("post", "season-achievements", MANAGERS, ACHIEVEMENT),
    *api("patch", "season-achievement", MANAGERS, ACHIEVEMENT),
    *api("post", "season-adjustments", MANAGERS, ADJUSTMENT),
    *api("get", "event-season", JUDGE),
    *api("put", "event-season", OWN, CHOICE),
    *api("get", "public-season public-season-events public-season-table", ANYONE),
    *api("get", "season-metagame", MEMBERS),
    *api("post", "rename-season-decks", MANAGERS, RENAMING),
    *api("get", "public-season-metagame", ANYONE),
    *api("get", "public-season-row", ANYONE, **IN_TABLE),
]


def add_to(scene):
    room, store = scene.room, scene.room.tournament.store
    season = create_season(room.owner, store, "Spring league")
    room.do(set_season, season)
    person = store.people.create(name="Sam", search_name="sam")
    scene.arguments |= {
        "season_id": season.pk,
        "season_slug": season.slug,
        "season_event_id": room.pk,
        "achievement_uid": season.achievements.create(name="First blood", points=1).uid,
        "adjustment_id": adjust(room.owner, season, person.uid, 3, "Judged a night").pk,
    }
    scene.values |= {"$season": season.pk, "$season_event": room.pk, "$season_person": person.uid}
    computing.refresh(store.pk)
