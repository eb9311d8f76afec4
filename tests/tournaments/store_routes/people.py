from dataclasses import replace
from uuid import uuid4

from tests.events import event, play
from tests.tournaments.access_rows import (
    ANYONE,
    MANAGERS,
    MEMBERS,
    NOBODY,
    OWNER,
    REGULARS,
    RUN,
    api,
    public,
    rows,
    staff,
    store,
)
from tests.tournaments.room import Room
from tournaments.models import Store
from tournaments.seasons import computing

_MTG = {"game": "Mtg1v1Ruleset"}
_PAIR = ["$regular", "$namesake"]

PAGES = [
    *store("get", "people ratings person", MEMBERS),
    *store("post", "people", MANAGERS, {"name": "Newcomer"}),
    *store("post", "person", MANAGERS, {"name": "Renamed"}),
    *store("get", "matches person-merges", MANAGERS),
    *store("post", "matches", MANAGERS, {"group": "$namesakes", "same": _PAIR}),
    *store("post", "merge-person", MANAGERS, {"duplicate": "$namesake"}),
    *store("post", "split-person", MANAGERS, person_uid="$merged"),
    *store("get", "erase-person", OWNER),
    *store("post", "erase-person", OWNER, {"name": "Ren"}),
    *staff("post", "confirm-entry", MANAGERS, {"person": "$regular"}),
    *staff("post", "someone-else", RUN, {"name": "Other"}),
    *rows("get", "person ratings", ANYONE),
    *rows("post", "own-privacy", NOBODY),  # It is for the person's own phone.
    *public("get", "own-page", ANYONE),
]
API = [
    *api("get", "people person person-summary person-events person-opponents", MEMBERS),
    *api("get", "ratings", MEMBERS, _MTG),
    *api("post", "people", MANAGERS, {"name": "Newcomer"}),
    *api("patch", "person", MANAGERS, {"email": "ren@example.com"}),
    *api("get", "matches merged-people", MANAGERS),
    *api("post", "merged-people", MANAGERS, {"duplicate": "$namesake"}),
    *api("post", "split-person", MANAGERS, person_uid="$merged"),
    *api("post", "matches", MANAGERS, {"groups": [{"same": _PAIR}]}),
    *api("post", "different-people", MANAGERS, {"people": _PAIR}),
    *api("get", "erase-person", OWNER),
    *api("post", "erase-person", OWNER, {"name": "Ren"}),
    *api("get", "entry-person", MEMBERS),
    *api("put", "entry-person", MANAGERS, {"person": "$regular"}),
    *api("delete", "entry-person", RUN),
    *api("get", "public-person-summary public-person-events public-person-opponents", ANYONE),
    *api("get", "own-person", REGULARS),
    *api("patch", "own-person", REGULARS, {"private": True}),
    *api("get", "public-ratings", ANYONE, _MTG),
]


def add_to(scene):
    """Ren has won a listed event, has a namesake, and has someone merged into them."""
    own = scene.room.tournament.store
    Store.objects.filter(pk=own.pk).update(public=True, shows_ratings=True)
    ren, namesake = (own.people.create(name="Ren", search_name="ren") for _ in range(2))
    merged = own.people.create(name="Renn", search_name="renn", merged_into=ren, merged_through=ren)
    past = Room.of(
        scene.room.owner, replace(play(event("mtg", "RS", n_rounds=1, top_cut=0), "RS 2-0"), uid=str(uuid4()))
    )
    past.tournament.players.filter(name="R").update(person_uid=ren.uid)
    own.tournaments.filter(pk=past.pk).update(listed=True, finished=True)
    computing.refresh(own.pk)
    scene.arguments["person_uid"] = ren.uid
    scene.values |= {
        "$regular": ren.uid,
        "$namesake": namesake.uid,
        "$namesakes": f"{ren.uid} {namesake.uid}",
        "$merged": merged.uid,
    }
