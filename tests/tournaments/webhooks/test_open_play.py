from tests.tournaments.open_play.night import Night
from tournaments.models import Webhook
from tournaments.open_play.commands import evening, pods


def test_each_pod_is_told_as_it_starts_and_as_it_goes(owner, monkeypatch, hook, receiver, later):
    night = Night.opened(owner, "ABCDEFGH", monkeypatch)
    hook(night, standings=False)
    night.queue("ABCD")
    night.queue("EFGH")
    later()
    for table in (2, 1):
        night.do(pods.dissolve_pod, night.table(table).pod.uid, list(night.table(table).players))
        later()
    bodies = receiver.bodies("pairings")
    assert [(body["status"], body["changed_tables"]) for body in bodies] == [
        ("published", []),
        ("changed", [2]),
        ("changed", [2]),
        ("withdrawn", [1]),
    ]
    assert all(body["round"]["open_play"] for body in bodies)


def test_a_channel_gets_the_standings_once_the_night_is_over(owner, monkeypatch, hook, receiver, later):
    night = Night.opened(owner, "ABCD", monkeypatch)
    hook(night, Webhook.Format.DISCORD, pairings=False, results=False)
    night.queue("ABCD")
    night.win("A")
    later(11)
    assert receiver.bodies() == []
    night.do(evening.close_queue)
    night.win("A")
    later(11)
    (body,) = receiver.bodies()
    assert "A · 14" in body["content"]
