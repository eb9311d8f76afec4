"""Messages about the whole event, which a job writes once a burst of changes has gathered."""

import json
from dataclasses import replace

import interchange
from scoring import flat_rows
from tournaments.core.loading import consistent_read, load_snapshot
from tournaments.files import downloads
from tournaments.models import Delivery, Tournament, Webhook
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.standings.queries.computed import exact_standings
from tournaments.standings.queries.ranking import ranked
from tournaments.webhooks.payloads import Payload, about_round


def summary(webhook: Webhook, tournament: Tournament, topic: str) -> Payload | None:
    """Return the payload of a summary, or None while there is nothing to say."""
    if topic == Delivery.Topic.UPDATE:
        return _update(tournament)
    # A channel is read by people, who want standings once a round and not after each result.
    return _standings(tournament, whole_rounds=webhook.format == Webhook.Format.DISCORD)


def _standings(tournament: Tournament, *, whole_rounds: bool) -> Payload | None:
    with consistent_read():
        round_ = tournament.rounds.published().last()
        complete = round_ is not None and not outstanding_pods(round_).exists()
        if (
            round_
            and whole_rounds
            and not round_.format.has_rounds
            and (tournament.queue_open or not complete)
        ):
            return None  # Open play is whole once it is over.
        if round_ and whole_rounds and not complete:
            round_, complete = tournament.rounds.published().filter(number=round_.number - 1).first(), True
        if round_ is None:
            return None
        loaded = load_snapshot(tournament.pk)
    standings = exact_standings(loaded, tournament, round_.number)
    shown = ranked(tournament, standings, standings.rows)
    rows = flat_rows(loaded.event, replace(standings, rows=tuple(entry.row for entry in shown)))
    divisions = [{"name": name, "has_winner": own.has_winner} for name, own in standings.divisions.items()]
    return about_round(tournament, round_) | {
        "round_complete": complete,
        "final": tournament.finished,
        "has_winner": standings.has_winner,
        **({"divisions": divisions} if divisions else {}),
        "standings": [
            row | {"name": entry.player.display_name, "points_text": entry.points, "record": entry.record}
            for row, entry in zip(rows, shown, strict=True)
        ],
    }


def _update(tournament: Tournament) -> Payload:
    with consistent_read():
        loaded = load_snapshot(tournament.pk)
        now = Tournament.with_deleted.get(pk=tournament.pk)
        log = downloads.public_log_bytes(now)
    text = ""
    if number := len(loaded.event.rounds):
        standings = exact_standings(loaded, tournament, number)
        text = interchange.pairings_text(loaded.event, standings, number, losses_heading="Losses:")
    return {"text": text, "tournament": json.loads(log)}
