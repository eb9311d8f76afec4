"""What each line of a decklist is taken for."""

import pytest

from interchange.decks.model import UnreadLine
from tests.interchange.decklists import TYMNA, cards, listed, read, summary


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
