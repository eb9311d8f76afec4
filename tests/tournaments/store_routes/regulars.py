from tests.tournaments.access_rows import (
    ANYONE,
    JUDGE,
    MANAGERS,
    PLAYERS,
    RUN,
    api,
    public,
    public_api,
    rows,
    staff,
    store,
)
from tournaments.core.credentials import as_regular_token, new_token, regular_code
from tournaments.models import PersonCredential
from tournaments.regulars.commands import confirming
from tournaments.regulars.commands.remembering import remember_people

PAGES = [
    *rows("get", "own-code", ANYONE),
    *rows("post", "forget-regular", ANYONE),
    *rows("get", "regular-link", ANYONE, token="$regular_key"),
    *rows("post", "regular-link", ANYONE, token="$regular_key"),
    *public("get", "own-code", ANYONE),
    *public("post", "connect-regular", ANYONE),
    *public("post", "ask-to-be-remembered", PLAYERS),
    *staff("get", "tick-regulars", RUN),
    *staff("post", "tick-regulars", RUN, {"person": "$regular", "q": "A", "add": ""}),
    *staff("post", "confirm-phone dismiss-phone", MANAGERS),
    *store("post", "person-code", MANAGERS, person_uid="$regular"),
]
API = [
    *api("post", "regular", ANYONE, {"code": "$regular_code", "name": "A", "regular_key": "$regular_key"}),
    *api("post", "forget-regular", ANYONE, {"regular_key": "$regular_key"}),
    *public_api("post", "ask-to-be-remembered", PLAYERS),
    *api("get", "tick-regulars", RUN),
    *api("post", "tick-regulars", RUN, {"people": ["$regular"]}),
    *api("get", "unconfirmed-phones", JUDGE),
    *api("post", "unconfirmed-phone", MANAGERS),
    *api("delete", "unconfirmed-phone", MANAGERS),
    *api("post", "person-code", MANAGERS, person_uid="$regular"),
]


def add_to(scene):
    tournament, key = scene.room.tournament, as_regular_token(new_token())
    (person,) = remember_people(tournament.store_id, [scene.opponent]).values()
    PersonCredential.for_token(person, key).save()
    phone = confirming.ask_to_be_remembered(tournament, scene.player_key, as_regular_token(new_token()))
    scene.arguments |= {"own_store_id": tournament.store_id, "phone_id": phone.pk}
    scene.values |= {"$regular": person.uid, "$regular_key": key, "$regular_code": regular_code(key)}
