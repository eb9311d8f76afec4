from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.access_rows import (
    ACCOUNTS,
    ANYONE,
    MANAGERS,
    MEMBERS,
    OWN,
    OWNER,
    api,
    public,
    rows,
    staff,
    store,
)
from tests.tournaments.stores.pictures import picture
from tournaments.presets.commands import save_preset
from tournaments.stores.commands import members, settings

LOGO = {"file": lambda scene: SimpleUploadedFile("logo.png", picture())}
PRESET = {"name": "League", "event": lambda scene: scene.room.pk}
NEWCOMER = {"name": "Kim", "role": "manager"}
DETAILS = {"name": "Dragon's Den", "time_zone": "UTC", "accent": "#aa2200", "announcement": "Open **late**"}

PAGES = [
    *rows("get", "own-store", ACCOUNTS),
    *rows("get", "public-store store-calendar counter store-logo store-accent", ANYONE),
    *rows("get", "join-store", ANYONE, token="$member_link"),
    *rows("post", "join-store", ANYONE, token="$member_link"),
    *public("get", "join", ANYONE),
    *store("get", "front counter counter-sheet", MEMBERS),
    *store("get", "history", MANAGERS),
    *store("post", "repeat set-weekly replace-counter-code", MANAGERS),
    *staff("get", "save-preset", OWN),
    *staff("post", "save-preset", OWN, {"name": "League"}),
    *store("get", "presets", MANAGERS),
    *store("post", "rename-preset replace-preset delete-preset", MANAGERS, PRESET),
    *store("get", "members settings", OWNER),
    *store("post", "members change-role", OWNER, NEWCOMER),
    *store("post", "renew-member-link remove-member remove-logo", OWNER),
    *store("post", "settings", OWNER, DETAILS),
    *store("post", "set-logo", OWNER, LOGO),
]
API = [
    *api("get", "stores", ACCOUNTS),
    *api("get", "public-store finished-events counter", ANYONE),
    *api("post", "join-store", ANYONE, {"invitation": "$member_link"}),
    *api("get", "store weekly", MEMBERS),
    *api("get", "store-history", MANAGERS),
    *api("post", "repeat counter-code", MANAGERS),
    *api("put", "weekly", MANAGERS),
    *api("delete", "weekly", MANAGERS),
    *api("get", "store-presets store-preset", MANAGERS),
    *api("post", "store-presets", MANAGERS, PRESET),
    *api("patch", "store-preset", MANAGERS, PRESET),
    *api("delete", "store-preset", MANAGERS),
    *api("patch", "store", OWNER, DETAILS),
    *api("put", "store-logo", OWNER, LOGO),
    *api("delete", "store-logo store-member", OWNER),
    *api("get", "store-members", OWNER),
    *api("post", "store-members", OWNER, NEWCOMER),
    *api("patch", "store-member", OWNER, {"role": "manager"}),
    *api("post", "store-member-link", OWNER),
]


def add_to(scene):
    owner, shop = scene.room.owner, scene.room.tournament.store
    settings.describe_store(owner, shop, name="Den", public=True, accent="#1a7f5a")
    shop.tournaments.update(listed=True)
    member, link = members.invite(owner, shop, "Sam", "judge")
    scene.values["$member_link"] = link.split("/")[-2]
    scene.arguments |= {
        "repeated_id": scene.room.pk,
        "preset_id": save_preset(owner, shop, scene.room.pk, "Friday night").pk,
        "store_member_id": member.pk,
        "counter_code": shop.counter_code,
        "logo_digest": settings.set_logo(owner, shop, picture()).logo_digest,
        "colour": "1a7f5a",
    }
