"""Which cards are in the sideboard, and which are left out."""

import pytest

from tests.interchange.decklists import KRAUM, LURRUS, TYMNA, cards, read, summary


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
