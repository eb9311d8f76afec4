"""Which cards are a list's commanders."""

import pytest

from tests.interchange.decklists import KRAUM, LURRUS, TYMNA, ZURGO, cards, read, summary, unsorted


@pytest.mark.parametrize("rules", ["commander", None])
@pytest.mark.parametrize("commanders", [[TYMNA], [KRAUM, TYMNA], [TYMNA, KRAUM]])
@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("Commander\n{0}\nDeck\n{1}", "1 {}"),
        ("Comandante\n{0}\n{1}", "{}"),
        ("// COMMANDER\n{0}{1}", "1 {}"),
        ("~~Commanders~~\n{0}\n~~Mainboard~~\n{1}", "1 {}"),
        ("MainDeck\n{1}\nCommander\n{0}", "1 {}"),
        ("{1}\n{0}", "1 {}"),
        ("{0}\n{1}", "1 {}"),
        ("{1}\nSIDEBOARD:\n{0}", "1 {}"),
        ("{0}{1}", "1 {} (C16) 48 *F*"),
        ("{1}{0}", "SB: 1 {}"),
        ("{1}{0}", "1x {} *CMDR*"),
        ("{1}{0}", "1 {} # !Commander"),
        ("{0}{1}", "Commander: {}"),
    ],
)
def test_commanders_are_found_where_each_program_puts_them(layout, line, commanders, rules):
    rest = 100 - len(commanders)
    text = layout.format("".join(f"{line.format(name)}\n" for name in commanders), cards(rest))
    assert summary(read(text, rules)) == (rest, 0, commanders)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{cards(99)}\nSIDEBOARD:\n{cards(5, 100)}\n1 {TYMNA}", (99, 5, [TYMNA])),
        (f"1 {TYMNA}\n{cards(99)}\nSIDEBOARD:\n1 Opt", (99, 1, [TYMNA])),
        (f"{cards(97)}\n1 {TYMNA}", (97, 0, [TYMNA])),
        (f"{cards(101)}\n1 {TYMNA}", (101, 0, [TYMNA])),
        (f"{KRAUM}\n{unsorted(99)}", (99, 0, [KRAUM])),
        (f"Commander\n1 {TYMNA}\n\n{cards(99)}1 {TYMNA}", (99, 0, [TYMNA])),
        (f"Commander\n1 {TYMNA}\n\nRamp\n{cards(90)}\nTokens\n{cards(9, 90)}", (99, 0, [TYMNA])),
        (f"~~Commanders~~\\n1 {TYMNA}\\n\\n~~Mainboard~~\\n99 Plains\\n", (99, 0, [TYMNA])),
        (f"1 Aang, Airbender (TLA) 4\n{cards(99)}", (99, 0, ["Aang, Airbender"])),
        (cards(100), (100, 0, [])),
        (f"1 {TYMNA}\n{unsorted(99)}", (100, 0, [])),
        (f"{cards(100)}\nSideboard\n1 Opt", (100, 1, [])),
        (f"1 Sol Ring\n{cards(99)}", (100, 0, [])),
        (f"{cards(99)}\n1 Mountain", (100, 0, [])),
        (f"1 {TYMNA}\n1 Adarkar Wastes\n1 Ad Nauseam\n{cards(97)}", (99, 0, [TYMNA])),
        (f"1 {TYMNA} (C16) 48\n{cards(98)}\nSIDEBOARD:\n1 Opt (XLN) 65", (98, 1, [TYMNA])),
    ],
    ids=range(16),
)
def test_a_commander_is_taken_only_where_something_points_to_it(text, expected):
    assert summary(read(text, "commander")) == expected


@pytest.mark.parametrize(
    "ending",
    [
        f"\n1 {TYMNA}\n1 {LURRUS}",
        f"\n1 {LURRUS}\n1 {TYMNA}",
        f"Sideboard\n1 {LURRUS}\n1 {TYMNA}",
        f"Commander\n1 {TYMNA}\nCompanion\n1 {LURRUS}\nSideboard\n1 {LURRUS}",
    ],
)
def test_a_companion_is_outside_a_commander_deck(ending):
    deck = read(cards(99) + ending, "commander")
    assert (summary(deck), deck.companion.name) == ((99, 0, [TYMNA]), LURRUS)


@pytest.mark.parametrize(
    ("typed", "in_list", "expected"),
    [
        ("tymna the weaver", [TYMNA], [TYMNA]),
        ("Tymna", [TYMNA], [TYMNA]),
        ("Tymna the Waever", [TYMNA], [TYMNA]),
        (TYMNA, [], [TYMNA]),
        (ZURGO, [ZURGO], [ZURGO]),
        (ZURGO, [], [ZURGO]),
        ("Esika // The Prismatic Bridge", ["Esika"], ["Esika"]),
        ("Esika", ["Esika / The Prismatic Bridge"], ["Esika / The Prismatic Bridge"]),
        *(
            (f"Tymna{mark}Kraum", [KRAUM, TYMNA], [TYMNA, KRAUM])
            for mark in ("/", " // ", " & ", ", ", " and ")
        ),
        (f"{KRAUM} + {TYMNA}", [TYMNA], [TYMNA, KRAUM]),
        (f"{KRAUM} // {TYMNA}", [], [KRAUM, TYMNA]),
        (f"{ZURGO} / {TYMNA}", [], [ZURGO, TYMNA]),
    ],
)
def test_the_commander_field_may_name_cards_in_the_list_or_not(typed, in_list, expected):
    rest = 100 - len(expected)
    text = unsorted(rest) + "".join(f"1 {name}\n" for name in in_list)
    assert summary(read(text, "commander", typed)) == (rest, 0, expected)


def test_the_commander_field_outranks_a_first_card_that_is_out_of_order():
    assert summary(read(f"1 Opt\n{cards(98)}", "commander", TYMNA)) == (99, 0, [TYMNA])


def test_the_lists_own_label_outranks_the_commander_field():
    text = f"Commander\n1 {TYMNA}\n\n{cards(99)}"
    assert summary(read(text, "commander", ZURGO)) == (99, 0, [TYMNA])
