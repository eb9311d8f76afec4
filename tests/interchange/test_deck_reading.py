from itertools import product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interchange.decks.model import UnreadLine
from interchange.decks.reading import read_decklist
from rulebook.deck_formats import DECK_FORMATS

TYMNA, KRAUM, ZURGO = "Tymna the Weaver", "Kraum, Ludevic's Opus", "Zurgo and Ojutai"
LURRUS = "Lurrus of the Dream-Den"
NAMES = [f"Card {a.upper()}{b}{b}{b}" for a, b in product(ascii_lowercase, repeat=2)]


def read(text, rules="modern", commander=""):
    return read_decklist(text, DECK_FORMATS[rules] if rules else None, commander)


def cards(count, start=0, line="1 {}"):
    """Single cards, in order of name."""
    return "".join(f"{line.format(name)}\n" for name in NAMES[start : start + count])


def unsorted(count):
    return "".join(reversed(cards(count).splitlines(keepends=True)))


def listed(entries):
    return [(entry.copies, entry.name) for entry in entries]


def summary(deck):
    assert deck.unread == ()
    return deck.main_count, deck.sideboard_count, [entry.name for entry in deck.commanders]


@pytest.mark.parametrize(
    "line",
    [
        *("4 {}", "4x {}", "4X {}", "4 x {}", "x4 {}", "4× {}", "4x{}", "{} x4", "{} (x4)", "{} 4x"),
        *("4\t{}", "{}\t4", "4\t{}\tM11", "4\xa0{}", "\ufeff  4  {} \u200b", "４ {}", "- 4 {}", "* 4x {}"),
        *("4 - {}", "4,{}", "(4) {}", "4 {} (M11)", "4 {} (M11) 149", "4 {} () 149", "4 {} (2X2) 117★ *F*"),
        *("4 {} (PLST) M11-149 *E* #Burn #!Cheap spells", "4 {} #2-removal", "4 {} (SLD) 1638p *F* *A*"),
        "4x {} (m11) 149 *F* [Removal,Maybeboard{{noDeck}}] ^Have (one),#37d67a^",
        *("4 {} <borderless> [2X2] (F)", "4 [M11#149] {}", "4 [M11:149] {}", "4x {} (M11:149)", "4 {}|M11|1"),
        *("4 {} # the best", "4 [{}](https://example.com/card)", "4 [[{}]]"),
    ],
)
def test_a_card_is_read_however_its_count_and_printing_are_written(line):
    deck = read(line.format("Lightning Bolt"))
    assert listed(deck.main) == [(4, "Lightning Bolt")]
    assert not deck.unread


@pytest.mark.parametrize("printing", ["", " (UNH) 12 *F*"])
@pytest.mark.parametrize(
    "name",
    [
        *("1996 World Champion", "Borrowing 100,000 Arrows", "+2 Mace", "Xantid Swarm", "X", "_____ Goblin"),
        *("Fire // Ice", "Fire/Ice", "Wear / Tear", "Circle of Protection: Red", "Hazmat Suit (Used)"),
        *("Erase (Not the Urza's Legacy One)", 'Kongming, "Sleeping Dragon"', "Lim-Dûl's Vault", "稲妻"),
        *(
            "Commander's Sphere",
            "Land Tax",
            "A-Vivi Ornitier",
            "Spider-Man 2099",
            "Vault 101: Birthday Party",
        ),
        *("Minsc & Boo, Timeless Heroes", "Continue?", "SP//dr, Piloted by Peni"),
    ],
)
def test_a_name_is_kept_whole(name, printing):
    assert listed(read(f"2 {name}{printing}").main) == [(2, name)]


@pytest.mark.parametrize(
    "line",
    [
        "0 Opt",
        "-1 Opt",
        "4.5 Opt",
        "1000 Island",
        f"{'9' * 300} Opt",
        "4",
        "???",
        "see you at six",
        "4 O\0pt",
    ],
)
def test_a_line_that_is_not_understood_is_named(line):
    deck = read(f"4 Opt\n\n{line}\n4 Shock\nSideboard\n1 Duress")
    assert deck.unread == (UnreadLine(3, line.replace("\0", " ")),)
    assert (deck.main_count, deck.sideboard_count) == (8, 1)


@pytest.mark.parametrize("line", ["17 Lands", "Notes:", "Good Luck"])
def test_words_after_a_whole_deck_are_neither_a_card_nor_a_heading(line):
    deck = read(f"{cards(60)}{line}")
    assert (deck.main_count, deck.unread) == (60, (UnreadLine(61, line),))


@pytest.mark.parametrize("line", ["Good Luck", "2 cards are proxies", "3 of these are foil"])
def test_a_remark_does_not_add_to_a_short_deck_or_sideboard(line):
    deck = read(f"{cards(57)}{line}\nSideboard\n{cards(9, 60)}{line}")
    assert (deck.main_count, deck.sideboard_count, [each.line for each in deck.unread]) == (57, 9, [58, 69])


@pytest.mark.parametrize("title", ["8 Rack", "12-Post", "4 Color Omnath", "5c Humans"])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\nDeck\n"])
def test_a_title_may_start_with_a_number(title, gap):
    deck = read(f"{title}{gap}{cards(60)}\n{cards(15, 60)}")
    assert (summary(deck), deck.title) == ((60, 15, []), title)


@pytest.mark.parametrize("line", ["4 Cast Down", "4 Rack and Ruin", "4 Colossus Hammer"])
def test_a_first_card_is_not_taken_for_a_title(line):
    assert summary(read(f"{line}\n\n{cards(60)}Sideboard\n1 Opt")) == (64, 1, [])


def test_a_players_own_heading_does_not_end_the_sideboard():
    text = f"{cards(60)}Sideboard\n{cards(5, 60)}\nAgainst aggro:\n{cards(12, 70)}"
    assert summary(read(text)) == (60, 17, [])


@pytest.mark.parametrize("line", ["Opt: 4", "Opt (4)"])
def test_a_name_and_a_number_among_cards_is_not_taken_for_a_heading(line):
    deck = read(f"{cards(60)}\n{cards(5, 60)}{line}\n{cards(10, 70)}")
    assert (deck.main_count, deck.sideboard_count, deck.unread) == (60, 15, (UnreadLine(67, line),))


@pytest.mark.parametrize("heading", ["Tricks: 8", "Tricks: 2", "Tricks (8)", "\nTricks (7)"])
def test_a_players_own_heading_may_give_a_total(heading):
    assert summary(read(f"{cards(52)}{heading}\n4 Opt\n4 Shock")) == (60, 0, [])


@pytest.mark.parametrize("line", ["this is not a card", "%%% junk %%%"])
def test_a_sentence_on_top_is_not_a_title(line):
    assert read(f"{line}\nDeck\n{cards(60)}").unread == (UnreadLine(1, line),)


def test_the_next_groups_name_does_not_stand_in_for_a_missing_commander():
    assert summary(read("Commander\n\nRamp\n1x Sol Ring [Ramp]\n98x Plains [Ramp]", "commander")) == (
        99,
        0,
        [],
    )


def test_loose_words_are_neither_a_title_nor_a_commander():
    deck = read(f"see you at six\n{cards(99)}Commander\n1 {TYMNA}\nand good luck", "commander")
    assert ([each.line for each in deck.unread], listed(deck.commanders)) == ([1, 103], [(1, TYMNA)])


def test_a_spreadsheets_row_is_not_taken_for_a_name():
    assert read("3,Duress,Sideboard").unread == (UnreadLine(1, "3,Duress,Sideboard"),)


def test_a_name_with_no_count_is_one_card():
    assert summary(read(f"{cards(30)}Black Lotus\n{cards(29, 30)}")) == (60, 0, [])
    assert summary(read(f"{cards(40, line='{}').lower()}20 island")) == (60, 0, [])
    assert summary(read("Sol Ring\nArcane Signet\nCommand Tower")) == (3, 0, [])


@pytest.mark.parametrize(
    "heading",
    [
        *("", "\n\n", "Sideboard", "SIDEBOARD:", "\nSideboard (15)\n", "Sideboard: 15", "// Sideboard"),
        *("//Sideboard (15)", "# Sideboard", "~~Sideboard~~", "[Sideboard]", "**Sideboard**", "15 SIDEBOARD"),
        *(
            "Side board - 15 cards",
            "--- SB ---",
            "Banquillo",
            "Wishboard:",
            "Réserve",
            "サイドボード",
            "!side",
            "Sideboard [15]",
        ),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_sideboard_follows_its_heading_or_a_blank_line(heading, end):
    text = f"{cards(60)}{heading}\n{cards(15, 60)}"
    assert summary(read(text.replace("\n", end))) == (60, 15, [])


@pytest.mark.parametrize(
    ("blocks", "rules", "expected"),
    [
        ((57, 17), "modern", (57, 17)),
        ((57, 3), "modern", (57, 3)),
        ((4, 2), "modern", (4, 2)),
        ((36, 24), "modern", (60, 0)),
        ((20, 16, 24), "modern", (60, 0)),
        ((24, 32, 4), "modern", (60, 0)),
        ((20, 16, 24, 15), "modern", (60, 15)),
        ((20, 16, 24, 8, 7), "modern", (60, 15)),
        ((20, 15, 24, 15), "modern", (59, 15)),
        ((30, 30, 20, 15), "modern", (80, 15)),
        ((60, 16), "modern", (60, 16)),
        ((1,) * 61, "modern", (61, 0)),
        ((23, 17, 44), "limited", (40, 44)),
        ((23, 17), "limited", (40, 0)),
        ((40, 5), "limited", (40, 5)),
        ((12, 36, 12), "pokemon", (60, 0)),
        ((30, 33, 37), "commander", (100, 0)),
        ((60, 15), None, (60, 15)),
    ],
)
def test_the_size_of_the_deck_says_what_blank_lines_mean(blocks, rules, expected):
    text = "\n".join(cards(size, sum(blocks[:index])) for index, size in enumerate(blocks))
    assert summary(read(text, rules)) == (*expected, [])


def test_lands_after_a_blank_line_complete_the_deck():
    assert summary(read(f"{cards(46)}\n14 Mountain")) == (60, 0, [])
    assert summary(read(f"{cards(50)}\n30 Plains")) == (80, 0, [])


def test_groups_by_type_stay_in_their_zone():
    text = (
        f"Burn by Sam\n\n20 CREATURES\n{cards(20)}\nCheap tricks (16)\n{cards(16, 20)}\n"
        "// Lands\n24 Mountain\n"
        f"60 Cards\n\nSideboard\nCreatures (5)\n{cards(5, 40)}\nInstants (10)\n{cards(10, 50)}"
    )
    deck = read(text)
    assert (summary(deck), deck.title) == ((60, 15, []), "Burn by Sam")


def test_cards_may_share_a_line_with_their_heading():
    text = f"Commanders: {KRAUM} + {TYMNA}\nCompanion: none\n98 Plains\nSideboard: 2 Duress\n1 Opt"
    assert summary(read(text, "commander")) == (98, 3, [KRAUM, TYMNA])


def test_a_sideboard_may_come_first_or_be_marked_line_by_line():
    assert summary(read(f"Sideboard\n{cards(15)}\n{cards(60, 15)}")) == (60, 15, [])
    assert summary(read(f"{cards(40)}\n{cards(20, 40)}{cards(3, 60, 'SB:  2 {}')}")) == (60, 6, [])


@pytest.mark.parametrize("again", ["", f"1 {LURRUS} (IKO) 226\n"])
def test_arenas_companion_counts_once_in_the_sideboard(again):
    text = (
        f"About\nName 8 Rack\n\nCompanion\n1 {LURRUS}\n\nDeck\n{cards(60)}\nSideboard\n{again}{cards(14, 60)}"
    )
    deck = read(text)
    assert (summary(deck), deck.title, deck.companion.name) == ((60, 15, []), "8 Rack", LURRUS)


@pytest.mark.parametrize(
    "heading", ["Maybeboard", "CONSIDERING:", "//Tokens", "STICKERS:", "Attractions (2)"]
)
def test_cards_that_are_not_in_the_deck_are_not_counted(heading):
    text = f"{cards(99)}\n{heading}\n{cards(10, 100)}\n1 {TYMNA}"
    assert summary(read(text, "commander")) == (99, 0, [TYMNA])


def test_archidekts_first_category_places_a_card():
    text = (
        f"Commander\n1x {TYMNA} (c16) 48 [Commander{{top}}]\n\n"
        "Card advantage\n1x Opt (xln) 65 [Card advantage,Maybeboard{noDeck}{noPrice}]\n\n"
        "Maybeboard\n1x Shock (m21) 159 [Maybeboard{noDeck}{noPrice},Burn]\n\n"
        "Protection\n1x Fog (m11) 173 [Protection]\n\n"
        "Sideboard\n1x Duress (m21) 96 [Sideboard{noDeck}]\n\n"
        "Sorcery\n1x Ponder (m12) 73 [Sorcery]\n\n"
        "Tokens\n1x Raise the Alarm (m20) 34 [Tokens]\n\n"
        "Upgrades\n1x Mox Opal (som) 179 [Upgrades{noDeck},Ramp]\n"
    )
    flat = "\n".join(line for line in text.splitlines() if line.startswith("1x"))
    for deck in (read(text, "commander"), read(flat, "commander")):
        assert summary(deck) == (4, 1, [TYMNA])
        assert [entry.name for entry in deck.main] == ["Opt", "Fog", "Ponder", "Raise the Alarm"]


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


@pytest.mark.parametrize("rules", ["pokemon", None])
@pytest.mark.parametrize(
    "text",
    [
        "Pokémon: 2\n4 Mew ex MEW 151 PH\n1 Porygon2 PR-SV 75\n\nTrainer: 1\n3 Pokégear 3.0 SVI 186\n\n"
        "Energy: 1\n8 Basic {D} Energy SVALT 135\n\nTotal Cards: 60",
        "Pokemon (5)\n4 Mew ex (MEW 151)\n1 Porygon2 CRZ-GG 6\nTrainer (3)\n3 Pokégear 3.0\n"
        "Energie: 8\n8 Basic {D} Energy Energy 31\nKarten insgesamt: 60",
        "****** Pokémon Trading Card Game Deck List ******\n\n##Pokémon - 5\n\n* 4 Mew ex MEW 151\n"
        "* 1 Porygon2 PR-BLW BW100\n\n##Trainer Cards - 3\n\n* 3 Pokégear 3.0 UNB 182a\n\n##Energy - 8\n\n"
        "* 8 Basic {D} Energy  7\n\nTotal Cards - 16\n\n"
        "****** Deck List Generated by the Pokémon TCG Online www.pokemon.com/TCGO ******",
    ],
)
def test_pokemon_cards_lose_their_printing_and_keep_their_kind(text, rules):
    deck = read(text, rules)
    assert summary(deck) == (16, 0, [])
    assert [(entry.name, entry.heading) for entry in deck.main] == [
        ("Mew ex", "Pokémon"),
        ("Porygon2", "Pokémon"),
        ("Pokégear 3.0", "Trainer"),
        ("Basic {D} Energy", "Energy"),
    ]


@pytest.mark.parametrize("rules", ["netrunner", None])
@pytest.mark.parametrize("title", ["", "Crim", "3 wins at Worlds (2024)", "Plan B: run", "Event"])
@pytest.mark.parametrize(
    "body",
    [
        "419: Amoral Scammer\n\nEvent (5)\n3x Sure Gamble\n2x Déjà Vu  ●●●●● ●\n\n"
        "Code Gate (1)\n1x 15 Minutes ☆",
        "419: Amoral Scammer (Reign and Reverie)\nEvent (5)\n3x Sure Gamble (System Gateway)\n"
        "2x Déjà Vu (Core Set) ••••\n1x 15 Minutes (Data and Destiny)",
        "[419: Amoral Scammer](https://example.com/1) _(Reign)_\n\n###Event (5)\n"
        "* 3x [Sure Gamble](https://example.com/2) _(Core)_\n* 2x Déjà Vu ●●\n* 1x 15 Minutes",
        "[url=https://example.com/1]419: Amoral Scammer[/url] (Reign)\n\n[b]Event (5)[/b]\n3x Sure Gamble\n"
        "2x [url=https://example.com/2]Déjà Vu[/url] [i](Core)[/i] [color=#FF4500]●●[/color]\n1x 15 Minutes",
    ],
)
def test_netrunnerdbs_title_identity_and_footers_are_not_cards(body, title, rules):
    footers = (
        "15 influence spent (max 15, available 0)\n20 agenda points (between 20 and 21)\n45 cards (min 45)\n"
        "Cards up to Elevation\n\nDeck built on https://netrunnerdb.com."
    )
    deck = read(f"{title}\n\n{body}\n\n{footers}", rules)
    assert listed(deck.main) == [(3, "Sure Gamble"), (2, "Déjà Vu"), (1, "15 Minutes")]
    assert (deck.title, deck.identity.name, deck.unread) == (title, "419: Amoral Scammer", ())


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_one_piece_list_starts_with_its_leader(between):
    deck = read(between.join(["1xOP01-001", "4xOP01-016", "1xP-084"]), "one-piece")
    assert (deck.identity.name, listed(deck.main)) == ("OP01-001", [(4, "OP01-016"), (1, "P-084")])


def test_other_games_keep_what_tells_their_cards_apart():
    deck = read(
        "Leader\n1 | Han Solo | Worth the Risk\n\nBase\n1 | Tarkintown\n\nMainDeck\n3 | Cantina Braggart\n"
        "4 Elsa - Snow Queen\n3x Sink Below (blue)\n4 Nami (OP01-016)\n1 Jinzo #7\n\nSideboard\n2 | Waylay",
        None,
    )
    assert (deck.identity.name, listed(deck.extras)) == ("Han Solo | Worth the Risk", [(1, "Tarkintown")])
    names = ["Cantina Braggart", "Elsa - Snow Queen", "Sink Below (blue)", "Nami (OP01-016)", "Jinzo #7"]
    assert ([entry.name for entry in deck.main], deck.sideboard_count) == (names, 2)


def test_mtgos_own_file_is_read():
    deck = read(
        '<?xml version="1.0" encoding="utf-8"?>\n<Deck><NetDeckID>0</NetDeckID>\n'
        '<Cards CatID="1" Quantity="4" Sideboard="false" Name="Minsc &amp; Boo" />\n'
        '<Cards CatID="2" Quantity="2" Sideboard="true" Name="Dispel" /></Deck>'
    )
    assert (listed(deck.main), listed(deck.sideboard)) == ([(4, "Minsc & Boo")], [(2, "Dispel")])


def test_a_broken_file_of_mtgos_is_not_read_as_cards():
    deck = read('<?xml version="1.0"?>\n<Deck>\n<Cards Quantity="4" Name="Opt" />')
    assert (deck.main, [each.line for each in deck.unread]) == ((), [1, 3])


@pytest.mark.parametrize(
    "text",
    ["https://moxfield.com/decks/a-b", "My deck: https://moxfield.com/decks/a-b ", "moxfield.com/decks/a-b"],
)
def test_a_link_is_kept_as_a_link(text):
    deck = read(text)
    assert (deck.links, summary(deck)) == (("https://moxfield.com/decks/a-b",), (0, 0, []))


_PIECES = [
    *(
        "1 Opt",
        "60 Island",
        "99 Plains",
        TYMNA,
        LURRUS,
        "Commander",
        "Companion",
        "Sideboard",
        "Tokens",
        "About",
    ),
    *("Leader", "SB:", "\n", "\n", "\n\n", " ", "\t", *"()[]*#/:x1²٣|<", "\\n", "http://a", "<Deck>", "A: b"),
]
_TEXTS = st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=30).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(_TEXTS, st.sampled_from(["modern", "commander", "pokemon", "netrunner", "one-piece", None]), _TEXTS)
def test_any_text_is_read_and_no_card_is_in_two_zones(text, rules, commander):
    deck = read(text, rules, commander)
    zones = [set(deck.main), set(deck.sideboard), set(deck.commanders)]
    assert len(set.union(*zones)) == sum(map(len, zones))
    assert all(entry.copies > 0 and entry.name for zone in zones for entry in zone)
