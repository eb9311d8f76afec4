"""Whose entries and which words anonymising takes. `test_erasing` has every kind of trace."""

import pytest

from tests.events import event, uid
from tests.tournaments.room import Room, text_of
from tests.tournaments.traces import places_holding, stored_rows
from tournaments.accounts.commands import staffing
from tournaments.core.credentials import new_token
from tournaments.core.errors import ConflictError
from tournaments.events.commands import deleting, events
from tournaments.files.commands import hand_over
from tournaments.files.commands.importing import import_file
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.mentions import NameFinder
from tournaments.privacy.queries.traces import preview_anonymising
from tournaments.registration.commands import joining, players
from tournaments.repair.commands.merging import merge_players

NAME = "Zebulon Quixote"


@pytest.fixture
def room(store):
    return store(event("mtg", "AB"))


def add(room, name, **details):
    (player,) = room.do(players.add_players, [name])
    room.do(players.edit_player, player.uid, **details)
    return player.uid


def left(*words):
    return places_holding(*words, files=False)


def history(room):
    return [str(change) for change in room.tournament.changes.order_by("pk")]


def remove(room):
    gone = add(room, NAME.upper(), decklist="4 Xyzzy")
    room.do(players.remove_player, gone)
    return gone


def roll_back(room):
    earlier = room.do(snapshots.take_snapshot_now)
    gone = add(room, NAME, decklist="4 Xyzzy", label="Plugh")
    room.do(penalties.give_penalty, gone, "warning", "Slow play", "Frobozz")
    room.do(snapshots.restore_snapshot, earlier.pk)
    return gone


def take_back(room):
    gone = room.do(players.add_players, [NAME])[0].uid
    added = room.tournament.changes.latest("pk")
    room.do(snapshots.take_snapshot_now)
    room.do(undo, added.pk)
    return gone


def withdraw(room):
    room.set({"options.check_in": True})
    player = joining.join(room.tournament, new_token(), NAME, "Plugh")
    room.do(snapshots.take_snapshot_now)
    players.withdraw(player, room.tournament)
    return player.uid


@pytest.mark.parametrize("leave", [remove, roll_back, take_back, withdraw])
@pytest.mark.parametrize("returns", [True, False])
def test_a_former_entry_goes_too_and_no_restore_brings_it_back(room, desk, leave, returns):
    gone = leave(room)
    assert "snapshot" in left("Zebulon")
    assert room.staff_url("anonymise", gone) in desk.get(room.staff_url("former-players")).content.decode()
    page = desk.post(room.staff_url("anonymise", add(room, NAME) if returns else gone), follow=True)
    assert "They are now Anonymous" in text_of(page)
    for snapshot in list(room.tournament.snapshots.all()):
        room.do(snapshots.restore_snapshot, snapshot.pk)
    assert left("Zebulon", "Xyzzy", "Plugh", "Frobozz") == {}


def test_an_entry_that_may_be_someone_else_is_named_and_left_alone(room):
    marked, labelled = add(room, "Zebulón Quixote"), add(room, NAME, label="short")
    for other in (marked, labelled):
        room.do(players.remove_player, other)
    asking = add(room, NAME, label="tall")
    assert {entry.uid for entry in preview_anonymising(room.tournament, asking).similar_entries} == {
        marked,
        labelled,
    }
    room.do(anonymise_player, asking)
    assert {"Removed Zebulón Quixote.", f"Removed {NAME} (short)."} <= set(history(room))
    assert left("(tall)") == {}


def test_a_namesake_keeps_their_own_history_and_what_was_merged_into_them(room):
    other = add(room, NAME)
    room.do(merge_players, other, add(room, NAME, decklist="4 Xyzzy"))
    room.do(anonymise_player, add(room, NAME))
    assert f"Added {NAME}." in history(room)
    assert preview_anonymising(room.tournament, other).other_entries[0].name == NAME


def test_the_copy_that_a_move_replaced_is_cleaned_and_no_other_event_is(room, owner, store, desk):
    asking = add(room, NAME, decklist="4 Xyzzy")
    room.do(merge_players, asking, add(room, "Zeb Plugh"))
    room.do(hand_over.set_frozen, True)
    home = Room(owner, import_file(owner, room.do(hand_over.hand_over_file), "")[0])
    assert "In the copy that was replaced" in text_of(desk.get(home.staff_url("anonymise", asking)))
    unrelated = store(event("mtg", "AB"))
    add(unrelated, "Zeb Plugh")
    unrelated.do(hand_over.set_frozen, True)
    home.do(anonymise_player, asking)
    assert unrelated.player("Zeb Plugh")
    unrelated.tournament.delete()
    assert left("Zebulon", "Xyzzy", "Plugh") == {}
    deleting.bring_back_event(owner, room.pk)
    assert "Anonymous" in text_of(desk.get(room.staff_url("players")))


@pytest.mark.parametrize("asked", ["here", "away"])
def test_someone_anonymised_on_either_server_is_so_everywhere_after_the_move_back(
    room, owner, stranger, asked
):
    asking = add(room, NAME)
    room.do(hand_over.set_frozen, True)
    away = Room(stranger, import_file(stranger, room.do(hand_over.hand_over_file), "")[0])
    (room if asked == "here" else away).do(anonymise_player, asking)
    file = away.do(hand_over.hand_over_file).replace(
        away.tournament.uid.encode(), room.tournament.uid.encode()
    )
    away.tournament.delete()
    home = import_file(owner, file, "")[0]
    assert home.players.get(uid=asking).name.startswith("Anonymous")
    assert left("Zebulon") == {}


def test_a_copy_in_use_is_named_and_left_alone(room, owner):
    asking = add(room, NAME)
    copy = import_file(owner, room.do(hand_over.hand_over_file), "")[0]
    assert preview_anonymising(room.tournament, asking).running_copies == [copy]
    room.do(anonymise_player, asking)
    assert copy.players.get(uid=asking).name == NAME


@pytest.fixture
def will(room):
    """Will is in the announcement once as himself. A judge has his name."""
    will = add(room, "Will")
    room.do(staffing.invite, "Will", "judge")
    room.do(events.describe_event, announcement="Prizes will follow. Ask Will.")
    room.do(penalties.give_penalty, uid("A"), "warning", "Will not shuffle", "Says she will.")
    room.do(snapshots.take_snapshot_now)
    return will


@pytest.mark.parametrize("moved", [False, True])
def test_a_one_word_name_stays_in_free_text_unless_ticked(room, owner, will, moved):
    if moved:
        room = Room(owner, import_file(owner, room.do(hand_over.hand_over_file), "")[0])
    alias = room.do(anonymise_player, will).name
    assert room.tournament.announcement == "Prizes will follow. Ask Will."
    assert room.player("A").penalties.values_list("infraction", "note").get() == (
        "Will not shuffle",
        "Says she will.",
    )
    assert {f"Added {alias}.", "Invited Will as judge.", "Warned A: Will not shuffle."} <= set(history(room))


@pytest.mark.parametrize("by_api", [False, True])
def test_a_ticked_word_changes_in_every_copy_of_its_text_and_no_other_does(room, will, desk, api, by_api):
    address, before = room.api_url(f"players/{will}/anonymise/"), stored_rows()
    mentions = api.get(address).json()["mentions"]
    page = desk.get(room.staff_url("anonymise", will)).content.decode()
    assert stored_rows() == before
    assert [(each["key"] in page, each["certain"]) for each in mentions] == [(True, False)] * 5
    (key,) = (each["key"] for each in mentions if each["before"].endswith("Ask "))
    if by_api:
        api.post(address, {"mentions": [key]}, format="json")
    else:
        desk.post(room.staff_url("anonymise", will), {"mention": key})
    assert room.tournament.announcement == f"Prizes will follow. Ask Anonymous {will[:4]}."
    assert left("Ask Will") == {}
    room.do(undo, room.tournament.changes.filter(rows__icontains="Prizes").get().pk)


def test_a_tick_on_a_text_that_has_gone_anonymises_nobody(room, will):
    with pytest.raises(ConflictError, match="has changed"):
        room.do(anonymise_player, will, ["0" * 16])
    assert room.player("Will")


def test_the_preview_counts_what_changes(room):
    asking = add(room, NAME, decklist="4 Xyzzy")
    room.phone(NAME)
    room.do(snapshots.take_snapshot_now)
    assert preview_anonymising(room.tournament, asking).holders[0].places == {
        "Entries, with their decks and details": 1,
        "Entries in the history": 3,
        "Snapshots": 1,
        "Phones and links": 1,
    }


@pytest.mark.parametrize(
    ("name", "others", "text", "unasked", "ticked"),
    [
        ("Zoë", [], "zoe, ZOË's and Zoey", "zoe, ZOË's and Zoey", "X, X's and Zoey"),
        ("山田", [], "山田さんが遅刻", "山田さんが遅刻", "Xさんが遅刻"),
        ("Zoë Ek", [], "ZOE  EK, Zoe\u0308 Ek, Zoë", "X, X, Zoë", "X, X, X"),
        (
            "Ann Lee",
            ["Ann Lee Ek", "Ann"],
            "Ann Lee Ek, Ann, Ann Lee",
            "Ann Lee Ek, Ann, X",
            "Ann Lee Ek, Ann, X",
        ),
        ("Ann Lee", ["Ann Lee"], "Ann Lee", "Ann Lee", "X"),
        ("Văn Hùng", ["Văn Hưng"], "Văn Hùng, Văn Hưng, Van Hung", "X, Văn Hưng, Van Hung", "X, Văn Hưng, X"),
    ],
)
def test_a_name_is_found_as_people_write_it(name, others, text, unasked, ticked):
    finder = NameFinder("X", {name}, others)
    assert finder.in_typed(text, "note") == unasked
    finder.ticked = {mention.key for mention in finder.mentions}
    assert finder.in_typed(text, "note") == ticked
