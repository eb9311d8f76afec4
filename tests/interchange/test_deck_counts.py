"""The checks that need no card data."""

import pytest

from interchange.decks.checking import check_deck
from interchange.decks.model import Decklist, Entry, UnreadLine
from interchange.decks.reading import read_decklist
from rulebook.deck_formats import DECK_FORMATS, deck_format_of
from rulebook.presets import PRESETS
from tests.interchange.made_up_cards import checked, codes, problems


def test_a_short_deck_a_long_sideboard_and_a_fifth_copy_are_each_named():
    text = "4 Lightning Bolt\n53 Mountain\nSideboard\n1 Lightning Bolt\n16 Island"
    assert problems(text, "modern") == [
        "The deck has 57 cards. It needs at least 60.",
        "The sideboard has 17 cards. The limit is 15.",
        "The list has 5 copies of Lightning Bolt. The limit is 4.",
    ]


def test_a_list_at_every_limit_has_no_problems():
    assert problems("4 Lightning Bolt\n56 Mountain\nSideboard\n15 Island", "modern") == []
    assert problems("250 Mountain", "modern") == []


def test_words_that_fill_a_deck_are_counted_and_named():
    assert problems("59 Mountain\nGood Luck", "modern") == [
        "Line 2 has no number, and was counted as one card: “Good Luck”"
    ]


def test_one_card_is_not_called_cards():
    assert problems("1 Island", "limited") == ["The deck has one card. It needs at least 40."]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Lightning Bolt (M10) 146", "lightning  BOLT (2XM) 129"),
        ("Lórien Revealed", "Lorien Revealed"),
        ("Æther Vial", "Aether Vial"),
        ("Urza's Saga", "Urza’s Saga"),
        ("Urza's Saga", "Urza´s Saga"),
        ("Urza's Saga", "Urzas Saga"),
        ("Ragavan, Nimble Pilferer", "Ragavan Nimble Pilferer"),
        ("Fire // Ice", "Fire / Ice"),
        ("Fire // Ice", "Fire/Ice"),
        ("Commit // Memory", "Commit /// Memory"),
        ("Brazen Borrower // Petty Theft", "Brazen Borrower"),
        ("The One Ring", "A-The One Ring"),
    ],
)
def test_copies_are_summed_across_spellings(one, other):
    assert codes(f"3 {one}\n2 {other}\n55 Island", "legacy") == ["too_many_copies"]
    assert codes(f"2 {one}\n2 {other}\n56 Island", "legacy") == []


@pytest.mark.parametrize(
    "name",
    [
        *("Plains", "Wastes", "Snow-Covered Island", "Snow covered Wastes", "Mountains", "Montañas"),
        *(
            "Île enneigée",
            "Verschneiter Wald",
            "Floresta da Neve",
            "Pantano nevado",
            "Остров",
            "冠雪の島",
            "숲",
        ),
        *("Relentless Rats", "Dragon’s Approach", "Cid, Timeless Artificer"),
    ],
)
def test_basic_lands_and_cards_that_say_so_have_no_limit(name):
    assert problems(f"60 {name}", "modern") == []


@pytest.mark.parametrize("name", ["Tropical Island", "Wasteland", "Snow Day", "Island Sanctuary"])
def test_a_name_like_a_basic_lands_has_the_usual_limit(name):
    assert codes(f"60 {name}", "legacy") == ["too_many_copies"]


@pytest.mark.parametrize(("name", "limit"), [("Seven Dwarves", 7), ("Nazgûl", 9)])
def test_a_card_with_its_own_limit_is_held_to_it(name, limit):
    assert problems(f"{limit} {name}\n60 Swamp", "legacy") == []
    assert problems(f"{limit + 1} {name}\n60 Swamp", "legacy") == [
        f"The list has {limit + 1} copies of {name}. The limit is {limit}."
    ]


def test_limited_has_no_limit_on_copies_or_the_sideboard():
    assert problems("8 Seven Dwarves\n32 Shock\nSideboard\n44 Opt", "limited") == []


@pytest.mark.parametrize(
    ("commanders", "rest", "expected"),
    [
        (1, 99, []),
        (2, 98, []),
        (1, 98, ["too_few_cards"]),
        (1, 100, ["too_many_cards"]),
        (3, 97, ["too_many_commanders"]),
    ],
)
def test_commander_is_a_hundred_cards_with_one_or_two_commanders(commanders, rest, expected):
    named = "".join(f"1 Legend {letter}\n" for letter in "ABC"[:commanders])
    assert codes(f"Commander\n{named}\nDeck\n{rest} Island", "commander") == expected


def test_a_commander_can_lift_the_decks_size():
    assert codes("Commander\n1 Whtz, the Bibliophile\n\nDeck\n150 Island", "commander") == []


@pytest.mark.parametrize("islands", [98, 99])
def test_a_list_with_no_commander_has_that_one_problem(islands):
    assert codes(f"{islands} Island\n1 Talrand, Sky Summoner", "commander") == ["no_commander"]


@pytest.mark.parametrize("text", ["99 Island\n1 Talrand, Sky Summoner", "99 Island"])
def test_a_commander_can_be_given_apart_from_the_list(text):
    result = checked(text, "commander", commander="Talrand, Sky Summoner")
    assert (result.problems, result.commanders) == ((), ("Talrand, Sky Summoner",))


def test_commanders_come_in_one_order():
    text = "Commander\n1 Tymna the Weaver\n1 Kraum, Ludevic's Opus\n\nDeck\n98 Island"
    assert checked(text, "commander").commanders == ("Kraum, Ludevic's Opus", "Tymna the Weaver")


@pytest.mark.parametrize("heading", ["Companion", "Sideboard"])
def test_a_companion_stands_outside_the_hundred_and_is_still_one_of_a_kind(heading):
    text = "Commander\n1 Legend\n\nDeck\n98 Island\n1 {}\n\n" + f"{heading}\n1 Keruga, the Macrosage"
    assert codes(text.format("Opt"), "commander") == []
    assert codes(text.format("Keruga, the Macrosage"), "commander") == ["too_many_copies"]


def test_a_companion_in_the_sideboard_counts_once():
    text = "Companion\n1 Lurrus\n\nDeck\n3 Lurrus\n57 Plains\n\nSideboard\n1 Lurrus\n14 Island"
    assert codes(text, "vintage") == []


def test_a_sideboard_where_there_is_none_is_one_problem():
    text = "Commander\n1 Legend\n\nDeck\n98 Island\n1 Opt\n\nSideboard\n3 Opt"
    assert problems(text, "commander") == ["The sideboard has 3 cards, but this format has no sideboard."]


@pytest.mark.parametrize(("beside", "expected"), [("Opt", ["no_sideboard"]), ("Yorion, Sky Nomad", [])])
def test_two_headed_giant_allows_only_a_companion_beside_the_deck(beside, expected):
    rules = deck_format_of(PRESETS["two-headed-giant"].config)
    result = check_deck(read_decklist(f"80 Island\nSideboard\n1 {beside}", rules), rules)
    assert [problem.code for problem in result.problems] == expected


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Basic {D} Energy SVE 7",
            "Basic Darkness Energy",
            "Darkness Energy 7",
            "Dark Energy",
            "[D] Energy",
        ),
        *("Basic {D} Energy Energy 15", "Darkness Energy - Basic", "Energía Oscura", "Énergie Feu de base"),
    ],
)
def test_basic_energy_has_no_limit(name):
    assert problems(f"60 {name}", "pokemon") == []


@pytest.mark.parametrize(
    "name",
    [
        "Jet Energy PAL 190",
        "Speed {L} Energy",
        "Double Colorless Energy",
        "Dark Metal Energy",
        "Energy Switch",
    ],
)
def test_special_energy_has_the_usual_limit(name):
    assert codes(f"5 {name}\n55 Fire Energy", "pokemon") == ["too_many_copies"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Charmander MEW 4", "Charmander OBF 26", True),
        ("Boss's Orders (Ghetsis) PAL 172", "Boss’s Orders", True),
        ("Mewtwo-EX NXD 54", "Mewtwo ex PAR 58", False),
        ("Nidoran ♀ MEW 29", "Nidoran ♂ MEW 32", False),
    ],
)
def test_pokemon_are_counted_by_name(one, other, same):
    assert codes(f"3 {one}\n2 {other}\n55 Fire Energy", "pokemon") == ["too_many_copies"] * same


def test_a_pokemon_deck_has_exactly_sixty_cards():
    assert problems("61 Fire Energy", "pokemon") == ["The deck has 61 cards. It needs exactly 60."]


def test_netrunner_allows_the_smallest_identity_and_cards_of_six():
    rest = "".join(f"3x Card {letter}\n" for letter in "ABCDEFGH")
    assert codes(f"{rest}6x Matryoshka", "netrunner") == []
    assert codes(f"{rest}6x Sure Gamble", "netrunner") == ["too_many_copies"]
    assert codes(rest, "netrunner") == ["too_few_cards"]


def test_netrunner_holds_a_list_to_the_minimum_in_its_footer():
    cards = "".join(f"3x Card {letter}\n" for letter in "ABCDEFGHIJKLMN")
    assert problems(f"{cards}\n42 cards (min 40)", "netrunner") == []
    assert problems(f"{cards}\n45 cards (min 45)", "netrunner") == [
        "The deck has 42 cards. It needs at least 45."
    ]


def test_one_piece_counts_by_card_number_and_needs_a_leader():
    deck = "".join(f"4 Nami (OP02-{number:03})\n" for number in range(1, 12))
    assert codes(f"1xOP01-001\n{deck}6xOP01-075", "one-piece") == []
    assert codes(f"1xOP01-001\n{deck}6xOP01-016", "one-piece") == ["too_many_copies"]
    assert codes(f"{deck}6xOP01-075", "one-piece") == ["no_leader"]
    assert codes(f"1xOP01-001\n{deck}5xOP01-075", "one-piece") == ["too_few_cards"]


def test_one_piece_cards_without_numbers_are_not_summed():
    assert codes("Leader\n1 Roronoa Zoro\n\nDeck\n" + "2 Nami\n" * 25, "one-piece") == []


def test_lorcana_counts_by_name_and_version():
    puppies = "52 Dalmatian Puppy – Tail Wagger"
    assert codes(f"4 Elsa - Snow Queen\n4 Elsa - Spirit of Winter\n{puppies}", "lorcana") == []
    assert codes(f"8 Elsa - Snow Queen\n{puppies}", "lorcana") == ["too_many_copies"]


@pytest.mark.parametrize(
    ("text", "code"),
    [("", "empty_list"), (" \n\n", "empty_list"), ("https://example.org/decks/1", "link_only")],
)
@pytest.mark.parametrize("rules", ["modern", "commander"])
def test_a_list_without_cards_has_one_problem(text, code, rules):
    assert codes(text, rules, commander="Talrand, Sky Summoner") == [code]


def test_unread_lines_are_quoted_shortly_and_a_flood_is_capped():
    unread = tuple(UnreadLine(number, "100% " * 50) for number in range(2, 32))
    found = check_deck(Decklist((Entry(60, "Island", 1),), unread=unread), DECK_FORMATS["modern"]).problems
    assert len(found) == 11
    assert str(found[0].message) == f"Line 2 was not understood: “{'100% ' * 16}…”"
    assert str(found[-1].message) == "There are 20 more problems like these."


def test_with_no_format_nothing_is_a_problem():
    assert check_deck(read_decklist("9 Opt\n???", None), None).problems == ()
