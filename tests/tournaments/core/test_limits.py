"""A program that calls a command is held to the same limits as a page and the API."""

import pytest

from rulebook.messages import RuleError
from rulebook.presets import DEFAULT_PRESET
from tests.events import event, uid
from tests.tournaments.room import form_data
from tournaments.accounts.commands import staffing
from tournaments.core.credentials import new_token
from tournaments.core.limits import InvalidValueError
from tournaments.events.commands import demo, events
from tournaments.judging.commands import penalties, tables
from tournaments.models import Player, Tournament
from tournaments.registration.commands import check_in, day_two, decklists, joining, players
from tournaments.repair.commands import merging, repairs
from tournaments.repair.queries.repairs import propose_sitting_out
from tournaments.results.commands import game_records, reports, results
from tournaments.rounds.commands import clock, reservations, seating, unpublishing
from tournaments.webhooks.commands import add_webhook

A, B = uid("A"), uid("B")
URL = "https://example.com/"


def describing(field):
    return lambda room, value: room.do(events.describe_event, **{field: value})


def editing(field):
    return lambda room, value: room.do(players.edit_player, A, **{field: value})


def report(room, games=(), key="key", stance="agree"):
    table = room.table()
    seat = (room.player("A"), room.tournament, table.pod.uid, table.seating)
    return reports.submit_report(*seat, games, key, stance=stance)


def join(room, *names):
    room.do(joining.set_joining, True)
    return joining.join(room.tournament, new_token(), *names)


def submit_deck(room, *deck):
    decklists.submit_deck(room.player("A"), room.tournament, *deck)


def create(room, name):
    return events.create_event(room.owner, name, DEFAULT_PRESET.config)


def repair(room, reason):
    room.do(repairs.apply_repair, propose_sitting_out(room.tournament, [A])[0].plan, reason)


def refused_field(call, *args, **kwargs):
    with pytest.raises(InvalidValueError) as refusal:
        call(*args, **kwargs)
    return refusal.value.field


# The argument, its longest length, and a call that passes it.
TEXTS = [
    ("name", 200, create),
    *((field, 200, describing(field)) for field in ("name", "host", "location", "level")),
    ("announcement", 5000, describing("announcement")),
    ("name", 100, lambda room, text: room.do(staffing.invite, text, "judge")),
    ("name", 60, join),
    ("label", 40, lambda room, text: join(room, "Zed", text)),
    ("label", 40, editing("label")),
    ("commander", 200, editing("commander")),
    ("decklist", 20_000, editing("decklist")),
    ("adjustment_reason", 200, editing("adjustment_reason")),
    ("tags", 40, lambda room, text: room.do(players.edit_player, A, tags=[text])),
    ("decklist", 20_000, submit_deck),
    ("commander", 200, lambda room, text: submit_deck(room, None, text)),
    ("key", 64, lambda room, text: report(room, key=text)),
    ("infraction", 200, lambda room, text: room.do(penalties.give_penalty, A, "warning", text)),
    ("note", 2000, lambda room, text: room.do(penalties.give_penalty, A, "warning", "Slow play", text)),
    ("reason", 200, lambda room, text: room.do(tables.add_time, 1, 1, 5, text)),
    ("reason", 500, lambda room, text: room.do(players.set_status, A, Player.Status.DROPPED, text)),
    ("reason", 500, lambda room, text: room.enter(1, "2-0", reason=text)),
    ("reason", 500, lambda room, text: room.do(results.clear_result, 1, 1, reason=text)),
    ("reason", 500, lambda room, text: room.do(results.give_game_loss, 1, A, text)),
    ("reason", 500, lambda room, text: room.do(results.lift_game_loss, 1, A, text)),
    ("reason", 500, lambda room, text: room.do(unpublishing.take_back_round, 1, text)),
    ("reason", 500, repair),
    ("url", 2000, lambda room, text: room.do(add_webhook, url=URL + text[len(URL) :], paused=True)),
    ("api_key", 500, lambda room, text: room.do(add_webhook, url=URL, api_key=text, paused=True)),
]

# The argument, a value that it cannot have, and a call that passes it.
VALUES = [
    ("name", " ", create),
    ("name", "", describing("name")),
    ("host", "a\0b", describing("host")),
    ("announcement", "\ud800", describing("announcement")),
    ("time_zone", "Mars/Olympus", describing("time_zone")),
    ("language", "tlh", describing("language")),
    ("preset", "chess", lambda room, value: demo.create_demo(room.owner, value)),
    ("role", "owner", lambda room, value: room.do(staffing.invite, "Jo", value)),
    (
        "role",
        "owner",
        lambda room, value: room.do(staffing.change_role, room.hire("judge").posts.get().pk, value),
    ),
    *(("awarded_byes", value, editing("awarded_byes")) for value in (-1, 51)),
    ("pinned_table", 100_000, editing("pinned_table")),
    *(("adjustment", value, editing("adjustment")) for value in (-1_000_001, 1_000_001)),
    ("tags", list("abcdefghijklmnopqrstu"), editing("tags")),
    ("status", "asleep", lambda room, value: room.do(players.set_status, A, value)),
    ("stage", "ajar", lambda room, value: room.do(check_in.set_check_in, value)),
    ("top", 0, lambda room, value: room.do(day_two.make_cut, day_two.Line(top=value))),
    ("kind", "throne", lambda room, value: room.do(reservations.reserve, [A], value)),
    ("add_minutes", 1441, lambda room, value: room.do(clock.set_clock, 1, add_minutes=value)),
    *(("minutes", value, lambda room, n: room.do(tables.add_time, 1, 1, n)) for value in (0, 100)),
    ("sighting", "ghost", lambda room, value: room.do(tables.note_sighting, 1, 1, value)),
    ("kind", "no_show", lambda room, value: room.do(penalties.give_penalty, A, value, "Late")),
    ("infraction", "", lambda room, value: room.do(penalties.give_penalty, A, "warning", value)),
    ("stance", "shrug", lambda room, value: report(room, stance=value)),
    ("key", "", lambda room, value: report(room, key=value)),
    ("", "2-0", lambda room, value: report(room, room.table().parse(value))),
    ("format", "fax", lambda room, value: room.do(add_webhook, url=URL, format=value, paused=True)),
    ("reason", "\0", lambda room, text: room.do(unpublishing.unpublish_round, 1, text)),
    ("reason", "\0", lambda room, text: room.do(merging.merge_players, A, B, text)),
    ("reason", "\0", lambda room, text: room.do(game_records.enter_record, 1, 1, "", reason=text)),
    (
        "key",
        "\0",
        lambda r, text: game_records.report_record(r.player("A"), r.tournament, 1, 1, "", key=text),
    ),
]


@pytest.mark.parametrize(("field", "limit", "call"), TEXTS, ids=[case[0] for case in TEXTS])
def test_a_command_takes_text_up_to_its_limit_and_no_more(duels, field, limit, call):
    assert refused_field(call, duels, "x" * (limit + 1)) == field
    call(duels, "x" * limit)


@pytest.mark.parametrize(("field", "value", "call"), VALUES, ids=[case[0] for case in VALUES])
def test_a_command_refuses_a_value_that_no_form_offers(duels, field, value, call):
    revision = duels.tournament.revision
    assert refused_field(call, duels, value) == field
    assert duels.tournament.revision == revision


def test_a_table_number_too_long_to_read_is_no_destination(duels):
    with pytest.raises(RuleError, match="Choose where the players go"):
        duels.do(seating.move_players, 1, [A], "1" * 5000)


def test_what_a_file_brought_over_the_limit_blocks_no_other_edit(duels):
    brought = {"decklist": "x" * 20_001, "tags": ["t" * 41]}
    duels.tournament.players.filter(name="A").update(**brought)
    duels.do(players.edit_player, A, **brought | {"tags": [*brought["tags"], "Club"]})
    assert duels.player("A").tags == ["club", "t" * 41]


def test_a_language_that_is_no_longer_offered_blocks_no_other_edit(duels):
    Tournament.objects.update(language="tlh")
    duels.do(events.describe_event, language="tlh", host="Store")
    assert duels.tournament.host == "Store"


def test_the_page_shows_a_refused_tag_by_its_field_and_keeps_what_was_typed(duels, desk):
    url = duels.staff_url("player", A)
    response = desk.post(url, form_data(desk.get(url).context["form"]) | {"tags": "t" * 41, "label": "Jr"})
    form = response.context["form"]
    assert form.errors == {"tags": ["A player can have 20 tags, of up to 40 characters each."]}
    assert (response.status_code, form["tags"].value(), form["label"].value()) == (400, "t" * 41, "Jr")


def test_the_page_can_save_a_player_with_as_many_tags_as_the_api_takes(store, desk, api):
    room = store(event("mtg", "AB"))
    api.patch(room.api_url(f"players/{A}/"), {"tags": [f"{n:040}" for n in range(20)]}, format="json")
    url = room.staff_url("player", A)
    desk.post(url, form_data(desk.get(url).context["form"]) | {"label": "Jr"})
    assert (room.player("A").label, len(room.player("A").tags)) == ("Jr", 20)


def test_the_api_reports_a_commands_refusal_as_it_does_a_serializers(duels, client):
    headers = {"Authorization": f"Player {duels.do(joining.issue_link, A)}"}
    me = f"/api/v1/public/{duels.tournament.slug}/me/"
    seen = client.get(me, headers=headers).json()["seen"]
    body = {"seen": seen, "key": "1", "stance": "agree", "games": [{"winners": [A]}]}
    response = client.post(f"{me}reports/", body, content_type="application/json", headers=headers)
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    assert response.json()["fields"] == {"non_field_errors": ["Send games or a stance, and not both."]}


def test_inputs_that_a_template_writes_have_the_limits_of_their_form(duels, desk):
    html = desk.get(duels.staff_url("table", 1, 1)).text
    assert 'name="minutes" max="99" min="1"' in html
    assert 'name="note" rows="2" maxlength="2000"' in html
