"""A message reads the same whoever caused it."""

import pytest
from django.utils import translation

from tests.events import uid
from tournaments.events.commands import events
from tournaments.history.commands import undo
from tournaments.judging.commands import penalties
from tournaments.models import Mark, Webhook
from tournaments.results.commands import results
from tournaments.rounds.commands import rounds
from tournaments.webhooks import discord, payloads


@pytest.mark.parametrize(
    ("of_event", "of_staff", "round_title", "heading"),
    [
        ("es", "en", "Ronda 1", "Ronda 1\\: clasificación"),
        ("en", "es", "Round 1", "Round 1\\: standings"),
        ("", "es", "Round 1", "Round 1\\: standings"),
    ],
)
def test_text_is_in_the_events_language(
    duels, hook, receiver, later, of_event, of_staff, round_title, heading
):
    duels.do(events.describe_event, language=of_event)
    hook(duels)
    hook(duels, "discord")
    with translation.override(of_staff):
        duels.finish_round()
        later(11)
        assert translation.get_language() == of_staff
    assert {body["round"]["title"] for body in receiver.bodies() if "round" in body} == {round_title}
    assert ("won" in receiver.bodies("results")[0]["tables"][0]["summary"]) == (of_event != "es")
    results_text, standings_text = (body["content"] for body in receiver.bodies() if "content" in body)
    assert ("**Mesa 1**" in results_text) == (of_event == "es")
    assert heading in standings_text


def test_a_forfeit_reads_as_a_plain_loss(duels, hook, receiver, later):
    duels.finish_round()
    for kind in Webhook.Format:
        hook(duels, kind, api_key="k")
    round_ = duels.pair()
    round_.pods.get(seats__player__name="D").delete()
    round_.marks.create(player=duels.player("D"), kind=Mark.Kind.GAME_LOSS)
    round_.marks.create(player=duels.player("B"), kind=Mark.Kind.BYE)
    duels.do(rounds.publish_round, 2)
    duels.do(results.give_game_loss, 2, uid("A"))
    later(11)
    texts = [body.get("content") or body.get("text") or "" for body in receiver.bodies()]
    texts += [table["summary"] for body in receiver.bodies("results") for table in body["tables"]]
    said = "\n".join(texts)
    assert "**Loss** D" in said
    assert "\nLosses:\n" in said
    assert "game loss" not in said.lower()
    assert "match loss" not in said.lower()


def told_results(receiver):
    tables = [table for body in receiver.bodies("results") for table in body["tables"]]
    return [(table["summary"], [player["outcome"] for player in table["players"]]) for table in tables]


def test_a_double_no_show_and_its_undoing_are_told(duels, hook, receiver, later):
    hook(duels, standings=False)
    duels.do(penalties.record_no_show, 1, [uid("A"), uid("B")])
    duels.do(undo.undo, duels.tournament.changes.last().pk)
    later()
    assert told_results(receiver) == [("Nobody won", ["loss", "loss"]), ("", ["pending", "pending"])]


def test_a_winner_who_then_forfeits_is_no_longer_told_as_the_winner(pods, hook, receiver, later):
    pods.enter(1, "1")
    hook(pods, standings=False)
    pods.do(results.give_game_loss, 1, uid("A"))
    later()
    summary, outcomes = told_results(receiver)[-1]
    assert (outcomes[0], "A won" in summary) == ("loss", False)


def test_anonymising_ann_leaves_anna():
    players = [{"uid": name, "name": name} for name in ("Ann", "Anna")]
    tables = [
        {"players": [dict(each) for each in players], "summary": f"{n} won 2-1"} for n in ("Ann", "Anna")
    ]
    payloads.rename({"tables": tables}, {"Ann"}, "Anonymous")
    assert [table["summary"] for table in tables] == ["Anonymous won 2-1", "Anna won 2-1"]


@pytest.mark.parametrize("has_winner", [True, False])
def test_a_channel_is_told_when_first_place_is_no_win(has_winner):
    payload = {"event": {"name": "Cup"}, "final": True, "has_winner": has_winner, "standings": []}
    assert ("no winner" in discord.texts("standings", payload)[0]) != has_winner
