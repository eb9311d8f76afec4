from tests.tournaments.access_rows import JUDGE, PLAYERS, SEATED, api, public, public_api, staff
from tournaments.models import Claim

CLAIM = {"pod_uid": "$pod", "achievement_uid": "$achievement", "occurrence": 2}
GIFT = {"achievement_uid": "$achievement", "player": "$rival", "round_number": 1, "times": 1}

PAGES = [
    *public("post", "claim", PLAYERS, CLAIM),
    *public("post", "answer-claim", PLAYERS),
    *public("post", "withdraw-claim", PLAYERS, claim_id="$own_claim"),
    *staff("get", "achievements", JUDGE),
    *staff("post", "give-achievement", JUDGE, GIFT),
    *staff("post", "confirm-claims reject-claims", JUDGE, {"claim": "$own_claim"}),
]
API = [
    *public_api("get", "claims", PLAYERS),
    *public_api("post", "claims", PLAYERS, {"seen": "$seen", "achievement": "$achievement", "occurrence": 2}),
    *public_api("put", "answer-claim", PLAYERS, {"agrees": True}),
    *public_api("delete", "claim", SEATED, claim_id="$own_claim"),
    *api("get", "event-achievements claims", JUDGE),
    *api("post", "claims", JUDGE, {"achievement": "$achievement", "players": ["$rival"]}),
    *api("post", "confirm-claims reject-claims", JUDGE, {"claims": ["$own_claim"]}),
]


def add_to(scene):
    """Both players at table 1 have a claim that is not confirmed yet."""
    achievement = scene.arguments["achievement_uid"]
    own, opponents = (
        Claim.objects.create(
            player=player, author=player, achievement_uid=achievement, round_number=1, table=1
        )
        for player in (scene.player, scene.opponent)
    )
    scene.arguments["claim_id"] = opponents.pk
    scene.values |= {"$achievement": achievement, "$own_claim": own.pk}
