"""What a webhook must not give away."""

import re
import zlib

from tests.events import uid
from tests.tournaments.webhooks.heard import told
from tournaments.files.commands import hand_over
from tournaments.history.commands import snapshots
from tournaments.models import Delivery
from tournaments.webhooks import commands as webhooks
from tournaments.webhooks import outbox


def test_hidden_standings_go_only_where_the_owner_says_so(duels, hook, receiver, later):
    plain = hook(duels)
    hook(duels, "edh_matchmaker", api_key="k")
    duels.enter(1, "2-0")
    duels.set({"options.standings_shown_to": "staff"})
    duels.enter(2, "2-0")
    duels.start_round()
    later(60)
    assert told(receiver) == [("pairings", "published", [1, 2])]
    duels.do(webhooks.change_webhook, plain.pk, sends_hidden=True)
    duels.enter(1, "2-0")
    later(60)
    assert [kind for kind, *_ in told(receiver)] == ["results", "standings"]


def test_addresses_and_keys_stay_out_of_logs_history_and_files(duels, hook, receiver, later, caplog):
    caplog.set_level("DEBUG")
    webhook = hook(duels, "edh_matchmaker", api_key="sesame-key")
    duels.do(webhooks.change_webhook, webhook.pk, url=receiver.url + "2")
    receiver.answers = [lambda handler: handler.wfile.write(b"HTTP/1.1 500 x\r\nnot a header\r\n\r\n")]
    duels.enter(1, "2-0")
    later(4)
    assert len(receiver.received) == 1
    kept = [
        caplog.text,
        list(duels.tournament.changes.values()),
        list(Delivery.objects.values()),
        zlib.decompress(duels.do(snapshots.take_snapshot_now).data),
        duels.do(hand_over.hand_over_file),
    ]
    assert not re.search(f"sesame|whsec_|127.0.0.1:{receiver.server_port}", str(kept))


def test_a_forgotten_player_is_renamed_in_the_messages_that_are_kept(duels, hook):
    hook(duels)
    duels.enter(1, "2-0")
    outbox.forget(duels.tournament, {uid("A")}, "Nobody")
    (table,) = Delivery.objects.get(topic="results").payload["tables"]
    assert ([player["name"] for player in table["players"]], table["summary"]) == (
        ["Nobody", "B"],
        "Nobody won 2-0",
    )
