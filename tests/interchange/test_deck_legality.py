"""The checks that need a card catalog."""

import pytest

from interchange.decks.checking import check_decks
from interchange.decks.reading import read_decklist
from rulebook.deck_formats import DECK_FORMATS
from tests.interchange.made_up_cards import LEGAL, card, catalog_of, checked, codes, legend, problems

CATALOG = catalog_of(
    card("Island", "Basic Land — Island", "U"),
    card("Wastes", "Basic Land"),
    card("Lightning Bolt", colors="R", legalities={**LEGAL, "standard": "not_legal"}),
    card("Lightning Blast", colors="R"),
    card("Opt", colors="U"),
    card("Fire // Ice", colors="UR"),
    card("Old Ring", "Artifact", legalities={"legacy": "banned", "vintage": "restricted"}),
    card("Swarm", text="A deck can have any number of cards named Swarm."),
    card("Five Kings", text="Flying\nA deck can have up to five cards named Five Kings."),
    legend("Ana, the Blue", "U", "Flying\nPartner (You can have two commanders if both have partner.)"),
    legend("Bo, the Red", "R", "Partner"),
    legend("Loner", "U", legalities={**LEGAL, "duel": "restricted"}),
    legend("Cy & Di", "G", "Choose a Background (You can have a Background as a second commander.)"),
    card("Sailor", "Legendary Enchantment — Background", "U"),
    legend("Pia, Twin", text="Partner with Rex, Twin (When this creature enters, search.)"),
    legend("Rex, Twin", text="Partner with Pia, Twin"),
    legend("Old Friend", text="Friends forever (You can have two commanders if both have it.)"),
    legend("New Friend", text="Partner—Friends forever"),
    legend("Survivor", text="Partner—Survivors (You can have two commanders if both have this ability.)"),
    legend("Helper", text="Doctor's companion (You can have two commanders if the other is the Doctor.)"),
    card("The Doctor", "Legendary Creature — Time Lord Doctor"),
    legend("Novelty", text="Buddy (You can have two commanders if the other is nice.)"),
    legend("Piper", text="If Piper is your commander, choose a color before the game begins."),
    card("Walker", "Legendary Planeswalker — Walker"),
    card("Chosen Walker", "Legendary Planeswalker", text="Chosen Walker can be your commander."),
    card(
        "Bug", "Legendary Planeswalker", text="As long as Bug isn't on the battlefield, it's a 1/1 creature."
    ),
    card("Ship", "Legendary Artifact — Vehicle", power="4"),
    card("Uncommon Bear", "Creature — Bear", legalities={"commander": "legal"}),
)


def led_by(*commanders, cards=()):
    named, rest = ("".join(f"1 {name}\n" for name in names) for names in (commanders, cards))
    return f"Commander\n{named}\nDeck\n{rest}{100 - len(commanders) - len(cards)} Wastes"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Lightening Bolt", "Lightning Bolt"),
        ("Lightning Blot", "Lightning Bolt"),
        ("Fire Ice", "Fire // Ice"),
        ("Chosen", "Chosen Walker"),
        ("Lightning", None),
        ("Lightning Helix", None),
        ("Oat", None),
    ],
)
def test_an_unknown_name_gets_a_suggestion_only_if_one_is_close(typed, meant):
    hint = f" Did you mean {meant}?" if meant else ""
    assert problems(f"1 {typed}\n60 Island", "limited", CATALOG) == [
        f"“{typed}” is not in the card catalog.{hint}"
    ]


def test_faces_and_basic_lands_in_other_languages_are_known():
    assert problems("1 fire\n1 Ice\n1 Fire/Ice\n30 Islas\n30 Forest", "modern", CATALOG) == []


def test_copies_under_either_faces_name_are_summed():
    assert problems("3 Fire\n2 Ice\n55 Island", "modern", CATALOG) == [
        "The list has 5 copies of Fire // Ice. The limit is 4."
    ]


@pytest.mark.parametrize(
    ("rules", "lines", "expected"),
    [
        ("standard", "1 Lightning Bolt", ["Lightning Bolt is not legal in Standard."]),
        ("legacy", "Sideboard\n1 old ring", ["Old Ring is banned in Legacy."]),
        ("vintage", "1 Old Ring", []),
        (
            "vintage",
            "1 Old Ring\nSideboard\n1 Old Ring",
            ["Old Ring is restricted to one copy in Vintage. The list has 2."],
        ),
        ("constructed", "4 Old Ring", []),
        ("oldschool", "4 Lightning Bolt", []),
        ("limited", "9 Old Ring", []),
        ("modern", "30 Swarm\n5 Five Kings", []),
        ("modern", "6 Five Kings", ["The list has 6 copies of Five Kings. The limit is 5."]),
    ],
)
def test_cards_are_held_to_the_format_and_to_their_own_text(rules, lines, expected):
    assert problems(f"60 Island\n{lines}", rules, CATALOG) == expected


def test_other_games_do_not_use_the_catalog():
    assert problems("4 Pikachu\n56 Lightning Energy", "pokemon", CATALOG) == []


def test_cards_must_be_within_the_commanders_colours():
    assert problems(led_by("Ana, the Blue", "Bo, the Red", cards=["Fire"]), "commander", CATALOG) == []
    assert problems(led_by("Ana, the Blue", cards=["Fire", "Opt"]), "commander", CATALOG) == [
        "Fire // Ice (UR) is outside the deck's colour identity (U)."
    ]
    assert problems(led_by("Piper", cards=["Opt"]), "commander", CATALOG) == []


def test_an_unknown_commander_does_not_put_every_card_off_colour():
    assert codes(led_by("Ana, the Blue", "Bo, the Rad", cards=["Fire"]), "commander", CATALOG) == [
        "unknown_card"
    ]


@pytest.mark.parametrize(
    ("commanders", "expected"),
    [
        (["Chosen Walker"], []),
        (["Bug"], []),
        (["Ship"], []),
        (["Walker"], ["not_a_commander"]),
        (["Sailor"], ["not_a_commander"]),
        (["Uncommon Bear"], ["not_a_commander"]),
        (["Sailor", "Cy & Di"], []),
        (["Pia, Twin", "Rex, Twin"], []),
        (["Old Friend", "New Friend"], []),
        (["The Doctor", "Helper"], []),
        (["Novelty", "Loner"], []),
        (["Ana, the Blue", "Loner"], ["not_partners"]),
        (["Ana, the Blue", "Sailor"], ["not_partners"]),
        (["Ana, the Blue", "Pia, Twin"], ["not_partners"]),
        (["Ana, the Blue", "Survivor"], ["not_partners"]),
        (["New Friend", "Survivor"], ["not_partners"]),
        (["Helper", "Loner"], ["not_partners"]),
        (["Ana, the Blue", "Opt"], ["not_a_commander"]),
    ],
)
def test_commanders_must_be_able_to_command_and_to_pair(commanders, expected):
    assert codes(led_by(*commanders), "commander", CATALOG) == expected


def test_duel_commander_bans_some_cards_only_as_commanders():
    assert problems(led_by("Ana, the Blue", cards=["Loner"]), "duel", CATALOG) == []
    assert problems(led_by("Loner"), "duel", CATALOG) == ["Loner is banned as a commander in Duel Commander."]


def test_a_pauper_commander_need_not_be_legendary_or_common():
    assert codes(led_by("Uncommon Bear"), "paupercommander", CATALOG) == []
    assert codes(led_by("Loner", cards=["Uncommon Bear"]), "paupercommander", CATALOG) == ["not_legal"]


@pytest.mark.parametrize("text", ["", "98 Wastes", "98 Wastes\n1 BO THE RED\n1 ana the blue"])
@pytest.mark.parametrize("between", [" / ", " // ", " + ", " & ", " and "])
def test_commanders_get_one_spelling_and_one_order(text, between):
    result = checked(text, "commander", CATALOG, commander=f"bo the red{between}ANA, the blue")
    assert result.commanders == ("Ana, the Blue", "Bo, the Red")


@pytest.mark.parametrize(("typed", "name"), [("cy & di", "Cy & Di"), ("fire / ice", "Fire // Ice")])
def test_one_card_is_not_taken_for_two_commanders(typed, name):
    assert checked("", "commander", CATALOG, commander=typed).commanders == (name,)


def test_many_lists_ask_the_catalog_no_more_often_than_one():
    calls = []

    class Counting:
        def find(self, keys):
            calls.append("find")
            return CATALOG.find(keys)

        def keys(self):
            calls.append("keys")
            return CATALOG.keys()

    rules = DECK_FORMATS["modern"]
    check_decks([read_decklist("60 Island", rules)] * 20, rules, Counting())
    assert calls == ["find"]
    decks = [read_decklist(f"60 Island\n1 Lightning Bol{letter}", rules) for letter in "abcdefg"]
    assert all(
        "Did you mean" in str(each.problems[0].message) for each in check_decks(decks, rules, Counting())
    )
    assert calls == ["find", "find", "keys", "find"]


def test_a_catalog_settles_whether_words_with_no_count_are_a_card():
    assert codes("59 Island\nLightning Bolt", "modern", CATALOG) == []
    assert codes("59 Island\nGood Luck", "modern", CATALOG) == ["unknown_card"]


@pytest.mark.parametrize(
    ("first", "red", "field", "expected"),
    [
        ("Loner", 0, "", []),
        ("Loner", 1, "", ["color_identity"]),
        ("Loner", 4, "", ["wrong_first_card"]),
        ("Loner", 4, "Loner", ["color_identity"] * 4),
        ("Opt", 4, "", ["wrong_first_card"]),
    ],
)
def test_a_guessed_commander_that_does_not_fit_is_one_problem(first, red, field, expected):
    rest = [
        card(f"Card {letter}", colors="R" * (index < red))
        for index, letter in enumerate("ABCDEFGHIJKLMNOPQRST")
    ]
    catalog = catalog_of(legend("Loner", "U"), card("Opt", colors="U"), *rest)
    text = "".join(f"1 {name}\n" for name in (first, *(each["name"] for each in rest)))
    assert codes(f"{text}79 Wastes", "commander", catalog, field) == expected
