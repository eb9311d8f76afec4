import json

import pytest
from django.test import Client

from rulebook.messages import RuleError
from tests.tournaments.room import form_data, text_of
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.files.commands.importing import import_file
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.prizes.commands.tables import use_starter
from tournaments.prizes.queries.tables import table_of
from tournaments.registration.commands.players import add_players
from tournaments.stores.commands.repeating import repeat_event


def opened(desk, room):
    return form_data(desk.get(room.staff_url("prize-table")).context["form"])


def test_one_click_puts_a_table_on_the_public_page_and_it_follows_the_entries(door, desk):
    desk.post(door.staff_url("start-prize-table"), {"starter": "top_4"})
    shown = text_of(Client().get(door.public_url("pairings")))
    assert "1 40% $8 store credit 2 30% $6 store credit 3-4 15% $3 store credit" in shown
    door.do(add_players, ["E"])
    assert "With 5 entries, the pool is $25 store credit" in text_of(Client().get(door.public_url("about")))


def test_a_preview_saves_nothing_and_shows_what_is_left_of_the_pool(door, desk):
    typed = {"basis": "place", "unit": "items", "item": "packs", "per_entry": "1.5", "preview": ""}
    typed |= {"who_0": "1", "amount_0": "3", "note_0": "<b>mat</b>", "who_3": "2-3", "amount_3": "1"}
    answer = desk.post(door.staff_url("prize-table"), opened(desk, door) | typed)
    assert "1 3 \N{MULTIPLICATION SIGN} packs + <b>mat</b>" in text_of(answer)
    assert "leave 1 \N{MULTIPLICATION SIGN} packs of the pool" in text_of(answer)
    assert len(answer.context["form"].lines) == 7
    assert door.tournament.prize_table is None


def test_a_table_that_does_not_add_up_is_refused_and_what_was_typed_stays(night, desk):
    before = night.tournament.prize_table
    answer = desk.post(night.staff_url("prize-table"), opened(desk, night) | {"amount_0": "45"})
    assert answer.status_code == 400
    assert "add up to 105" in text_of(answer)
    assert 'value="45"' in answer.text
    assert night.tournament.prize_table == before


def test_saving_the_form_untouched_changes_nothing(night, desk):
    revision = night.tournament.revision
    assert desk.post(night.staff_url("prize-table"), opened(desk, night)).status_code == 302
    assert night.tournament.revision == revision


def test_an_old_tab_replaces_a_newer_table_only_after_a_warning(night, desk):
    old = opened(desk, night) | {"added": "10"}
    night.do(use_starter, "top_8")
    answer = desk.post(night.staff_url("prize-table"), old)
    assert "changed elsewhere" in text_of(answer)
    assert table_of(night.tournament).added == 0
    desk.post(night.staff_url("prize-table"), old | {"seen": answer.context["form"]["seen"].value()})
    assert table_of(night.tournament).added == 10


def test_next_week_has_the_same_table(night):
    assert night.do(repeat_event).prize_table == night.tournament.prize_table


def test_the_api_sets_previews_and_removes_a_table(door, api):
    table = {"basis": "record", "lines": [{"who": "1-1", "amount": 2}, {"who": "2-0", "amount": "7.5"}]}
    preview = api.post(door.api_url("settings/prizes/preview/"), table, format="json").json()
    assert [line["prize"]["amount"] for line in preview["offer"]["lines"]] == ["7.50", "2.00"]
    assert api.put(door.api_url("settings/prizes/"), table, format="json").status_code == 204
    public = f"/api/v1/public/{door.tournament.slug}/prize-table/"
    assert Client().get(public).json() == preview
    assert (
        api.put(door.api_url("settings/prizes/"), preview["offer"]["table"], format="json").status_code == 204
    )
    api.delete(door.api_url("settings/prizes/"))
    assert Client().get(public).json() == {"offer": None}


def test_anonymising_reaches_the_notes_and_spares_the_rest_of_the_table(door, api):
    table = {"basis": "place", "lines": [{"who": "1", "note": "Mat by Ada Lovelace"}]}
    api.put(door.api_url("settings/prizes/"), table, format="json")
    for player in door.do(add_players, ["Ada Lovelace", "Place"]):
        door.do(anonymise_player, player.uid)
    assert table_of(door.tournament).basis == "place"
    assert "Lovelace" not in table_of(door.tournament).lines[0].note


@pytest.mark.parametrize("amount", ["lots", "41.00"])
def test_a_hand_over_file_with_a_damaged_table_is_refused(night, amount):
    data = json.loads(night.do(hand_over_file))
    data["tournament"]["rows"][0][data["tournament"]["columns"].index("prize_table")]["lines"][0][
        "amount"
    ] = amount
    with pytest.raises(RuleError, match=r"damaged|add up"):
        import_file(night.owner, json.dumps(data).encode(), "Copy")
