from rest_framework.test import APIClient

from tests.events import letters, uid, uids
from tournaments.registration.commands import joining


def phone_api(night, name):
    key = night.do(joining.issue_link, uid(name))
    return APIClient(headers={"Authorization": f"Player {key}"})


def public_url(night, path):
    return f"/api/v1/public/{night.tournament.slug}/{path}"


def test_staff_run_a_night(api):
    created = api.post("/api/v1/tournaments/", {"name": "Casual", "preset": "commander-open"}, format="json")
    base = f"/api/v1/tournaments/{created.json()['id']}/"
    api.post(f"{base}players/", {"names": list("ABCDE")}, format="json")
    players = [player["uid"] for player in api.get(f"{base}players/").json()["results"]]
    assert api.get(f"{base}next-step/").json()["step"] == "open_queue"
    assert api.post(f"{base}rounds/").json()["code"] == "open_play"
    assert api.put(f"{base}queue/open/").json()["open"]

    queue = api.post(f"{base}queue/players/", {"players": players, "bracket": 2}, format="json").json()

    (pod,), (line,) = queue["pods"], queue["waiting"]
    assert (pod["bracket"], line["reason"]) == (2, "More players needed for a pod: 3.")
    assert api.get(f"{base}next-step/").json()["step"] == "close_queue"
    assert api.delete(f"{base}queue/open/").status_code == 204
    result = {"games": [{"winners": pod["players"][:1]}]}
    api.put(f"{base}rounds/{pod['round']}/tables/{pod['table']}/result/", result, format="json")
    assert api.put(f"{base}finished/").status_code == 200
    assert api.get(f"{base}finished/").json()["winner"] == pod["players"][0]


def test_staff_start_change_and_dissolve_a_pod(night, api):
    started = api.post(night.api_url("pods/"), {"players": uids("IJK")}, format="json").json()
    api.delete(night.api_url(f"pods/{night.table().pod.uid}/"), {"leaving": uids("AB")}, format="json")
    changed = api.put(night.api_url(f"pods/{started['uid']}/"), {"players": uids("AIJK")}, format="json")
    assert (changed.json()["table"], night.running[3]) == (3, "AIJK")
    assert api.delete(night.api_url(f"pods/{started['uid']}/")).status_code == 409
    api.delete(night.api_url(f"queue/players/{uid('C')}/"))
    assert night.waiting == "D"


def test_players_queue_with_a_friend_take_an_offer_and_report(night):
    first, second = phone_api(night, "I"), phone_api(night, "J")
    code = first.put(public_url(night, "me/queue/friends/")).json()["code"]
    joined = second.put(public_url(night, "me/queue/friends/"), {"code": code}, format="json").json()
    assert letters(joined["friends"]) == "I"
    for phone in (first, second, third := phone_api(night, "K")):
        phone.put(public_url(night, "me/queue/"))
    night.wait(10)
    assert first.get(public_url(night, "me/queue/")).json()["waiting"]["offers"] == ["short_pod"]
    assert first.put(public_url(night, "me/queue/offers/anything/")).status_code == 400

    for phone in (first, third):
        own = phone.put(public_url(night, "me/queue/offers/short_pod/")).json()

    assert (own["pod"]["table"], own["waiting"]) == (3, None)
    seen = third.get(public_url(night, "me/")).json()["seen"]
    report = {"key": "k", "seen": seen, "games": [{"winners": [uid("K")]}], "leave_queue": True}
    third.post(public_url(night, "me/reports/"), report, format="json")
    assert night.waiting == "IJ"


def test_the_public_see_the_queue_without_its_codes(night):
    night.queue("IJ", together=True)
    response = APIClient().get(public_url(night, "queue/"))
    assert [line["name"] for line in response.json()["waiting"]] == ["I", "J"]
    assert {key for line in response.json()["waiting"] for key in line}.isdisjoint({"code", "party"})


def test_an_event_with_rounds_answers_that_it_has_no_queue(pods, api):
    assert api.get(pods.api_url("queue/")).json()["code"] == "no_open_play"
