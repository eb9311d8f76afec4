"""Lists as people type and save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interchange.player_lists import (
    Choices,
    Duplicate,
    Entry,
    Role,
    details_asked,
    event_from_list,
    find_duplicates,
    find_lookalikes,
    is_player_list,
    parse_choices,
    read_player_list,
)
from rulebook.limits import MAX_FILE_BYTES, MAX_PLAYERS
from rulebook.messages import RuleError
from rulebook.names import tidy
from rulebook.presets import PRESETS

NAMES = ["Ann Lee", "José Muñoz"]
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def names(source, **choices):
    return [entry.name for entry in read_player_list(source, Choices(**choices)).settled()]


def notes(source):
    return " ".join(map(str, read_player_list(source).notes))


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nJosé Muñoz",
        "\n\n  Ann   Lee \r\rJose\u0301\u00a0Muñoz\t\r",
        "1. Ann Lee\n2) José Muñoz\n3.",
        "1 Ann Lee\n2 - José Muñoz",
        "```csv\nAnn Lee\nJosé Muñoz\n```",
        "1.Ann Lee\n• José Muñoz",
        "1\tAnn Lee\n2\tJosé Muñoz",
        "Ann Lee,\nJosé Muñoz,",
        '"Ann Lee"\n"José Muñoz"',
        "Ann Lee,ann@example.com\nJosé Muñoz,jm@example.com",
        "NAME\nAnn Lee\nJosé Muñoz",
        "Players\nName\nAnn Lee\nJosé Muñoz",
        "Friday Night Commander\n\nPlayer name:\nAnn Lee\nJosé Muñoz\nTotal: 2",
        "sep=;\nName;Paid\nAnn Lee;1,5\nJosé Muñoz;2,5",
        "Spring Open;;\n;;\n; first_NAME ; Last  Name\n;Ann;Lee\n;;\n;José;Muñoz",
        "Apellidos|Nombre\nLee|Ann\nMuñoz|José",
        "Last, First\nLee, Ann\nMuñoz, José",
        "Name,First,Last\nAnn Lee,Ann,Lee\nJosé Muñoz,José,Muñoz",
        "Name,Surname\nAnn Lee,Lee\nJosé,Muñoz",
        "| Player | Team |\n|---|---|\n| Ann Lee | Owls |\n| José Muñoz | Bats |",
        "Timestamp,What is your name?,Deck name\n1/2/26,Ann Lee,Elves\n1/2/26,José Muñoz,Burn",
        'Name, Commander\n"Ann Lee" , "Atraxa, Praetors\' Voice"\nName, Commander\nJosé Muñoz, Krenko',
    ],
)
def test_the_same_list_is_read_however_it_is_laid_out(text):
    assert names(text) == names(text.encode()) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_need_no_choice(encoding):
    assert names("Nombre;Correo\r\nAnn Lee;\r\nJosé Muñoz;\r\n".encode(encoding)) == NAMES


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван Петров", "cp1251"),
        ("Paweł Nowak", "cp1250"),
        ("Jiří Novák", "cp1250"),
        ("Ivan Petrović", "cp1250"),
        ("Ana Kovač", "cp1250"),
        ("Pál Erdős", "cp1250"),
        ("Ayşe Kaya", "cp1254"),
        ("Νίκος", "cp1253"),
        ("José Ruiz", "mac_roman"),
        ("Ana Muñoz", "mac_roman"),
        ("Jürgen Ek", "mac_roman"),
        ("Ana García", "mac_roman"),
        ("Björn Ek", "mac_roman"),
        ("Jan Kamiński", "cp1250"),
        ("Jan Wiśniewski", "cp1250"),
        ("Jan Němec", "cp1250"),
        ("José Ruiz", "cp850"),
        ("山田 太郎", "cp932"),
        ("佐藤", "cp932"),
        ("김민준", "cp949"),
        ("王伟", "gb18030"),
    ],
)
def test_a_list_in_another_code_page_waits_until_that_is_chosen(name, encoding):
    data = f"Name\r\nAnn Lee\r\n{name}\r\n".encode(encoding)
    with pytest.raises(RuleError, match="encoding"):
        names(data)
    assert names(data, encoding=encoding) == ["Ann Lee", name]


def test_western_european_names_raise_no_question_of_encoding():
    listed = [
        "Søren Kjær",
        "João Simões",
        "Conceição",
        "Hélène d’Œuf",
        "JÜRGEN Größe",
        "Mª Núñez",
        "Åsa Määttä",
    ]
    data = "\r\n".join(["Name", *listed]).encode("cp1252")
    assert names(data) == listed
    assert "choose another encoding" in notes(data)


def test_utf_16_with_no_mark_is_read_once_it_is_chosen():
    data = "\n".join(NAMES).encode("utf-16-le")
    with pytest.raises(RuleError, match="Choose its encoding"):
        names(data)
    assert names(data, encoding="utf_16_le") == NAMES


@pytest.mark.parametrize(
    "lines",
    [
        ["Player 1", "Player 2", "Player 3"],
        ["50 Cent", "007", "42"],
        ["Sam Hill, Jr.", "Ann Lee, III"],
        ['"Big Al" Smith', 'Bo "Ace" Ek', "O'Neil"],
        ["Nick", "Ann", "Bo"],
        ["Ann", "Nick", "Bo"],
        ["Ann Lee", "Tom Night", "Bo List", "Cy"],
        ["Signe", "Nevin", "Nev", "Tena", "Guest", "Nev S.", "Erik ten Hag", "Ники", "Void"],
        ["Zap#1234567", "Player12345678", "@ann", "Ann 2026-11-02"],
        ["=1+1", "<b>Bo</b>", "李"],
    ],
)
def test_odd_names_are_plain_names(lines):
    assert read_player_list("\n".join(lines)).is_plain
    assert names("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "choice", "answer", "expected"),
    [
        ("Lee, Ann\nMuñoz, José", "commas", "last_first", NAMES),
        ("Name\nLee, Ann\nMuñoz, José", "commas", "keep", ["Lee, Ann", "Muñoz, José"]),
        ('Name,Paid\n"Hill, Sam, Jr.",1', "commas", "last_first", ["Sam Hill, Jr."]),
        ("Ann\nBo\nCy, the Great", "commas", "keep", ["Ann", "Bo", "Cy, the Great"]),
        ("Lee,Ann\nMuñoz,José", "columns", {"A": Role.LAST_NAME, "B": Role.FIRST_NAME}, NAMES),
        ("Elves\tAnn Lee\nBurn\tJosé Muñoz", "columns", {"B": Role.NAME}, NAMES),
        ("Player,Name\nann1,Ann Lee\njm,José Muñoz", "columns", {"B": Role.NAME}, NAMES),
        ("Name,Commander\nAnn Lee,Atraxa, Voice", "columns", {"A": Role.NAME}, ["Ann Lee"]),
        ("Name,Commander\n,Krenko", "columns", {"B": Role.NAME}, ["Krenko"]),
        ("Ann, Bo, Cy", "columns", dict.fromkeys("ABC", Role.NAME), ["Ann", "Bo", "Cy"]),
        ("Ann\nBo | Cy\nDi", "separator", "none", ["Ann", "Bo | Cy", "Di"]),
        ("Sign-ups for Friday\nAnn Lee\nJosé Muñoz", "first_row", 2, NAMES),
        ("Spring Open\n\nAnn\nBo\nCy", "first_row", 3, ["Ann", "Bo", "Cy"]),
        ("Ann\nPlayer\nBo", "first_row", 1, ["Ann", "Player", "Bo"]),
        ("Nev\nAnn\nBo", "first_row", 1, ["Nev", "Ann", "Bo"]),
        ("Izena;Adina\nAnn Lee;30\nJosé Muñoz;41", "first_row", 2, NAMES),
    ],
)
def test_an_ambiguous_list_is_a_question_until_it_is_answered(text, choice, answer, expected):
    assert [question.choice for question in read_player_list(text).questions] == [choice]
    with pytest.raises(RuleError, match=choice):
        names(text)
    assert names(text, **{choice: answer}) == expected


def test_other_columns_are_kept_or_said_to_be_ignored():
    text = (
        "Nombre;Primer apellido;Segundo apellido;E-mail;Comandante;Decklist;Byes;Tags;Label;Paid\n"
        'José;Muñoz;Gil;jm@example.com;Krenko, Mob Boss;"1 Sol Ring\r\n9 Mountain";2,0;Owls, BATS;tall;yes\n'
        ";;;lost@example.com\n"
    )
    assert read_player_list(text).settled() == [
        Entry(
            "José Muñoz Gil",
            2,
            "tall",
            "Krenko, Mob Boss",
            "1 Sol Ring\n9 Mountain",
            2,
            ("bats", "owls"),
            email="jm@example.com",
        )
    ]
    assert "not stored: J (Paid)" in notes(text)
    assert "no name: 4" in notes(text)
    assert "last names alone" in notes("First,Last\n,Lee")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "no names"),
        ("Name,Email\n", "no names"),
        ("Name,Byes\nAnn,lots", "Row 2: “lots” is not a number of byes"),
        ("Name\nAnn\n#REF!", "Row 3 has the spreadsheet error"),
        ("Ann\n" + "x" * 201, "Row 2: .* longer than 200"),
        ('Name,Paid\n"Ann,1\nBo,2', "Row 2 has a quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls.* Save it as XLSX or CSV"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"players": []}', "JSON"),
        (b"<html><table>", "HTML"),
        (bytes(range(256)), "cannot be read as text"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(source, message):
    with pytest.raises(RuleError, match=message):
        names(source)


def test_the_limits_are_those_of_an_event():
    most = "Name\n" + "".join(f"Player {number}\n" for number in range(MAX_PLAYERS))
    assert len(names(most)) == MAX_PLAYERS
    for source, message in [
        (most + "One more", "more than 10000 players"),
        (b"a" * (MAX_FILE_BYTES + 1), "64 MiB"),
        ("\n" * 3_000_000, "far larger"),
        ("a," * 300, "more than 200 columns"),
    ]:
        with pytest.raises(RuleError, match=message):
            names(source)


def test_duplicates_are_found_whatever_the_case_and_spacing_unless_labels_differ():
    entries = [Entry("Zoë", 1), Entry("ZOE\u0308", 2), Entry("ｊosé", 3), Entry("Al", 4, "B"), Entry("Al", 5)]
    assert find_duplicates(entries, [("José", ""), ("Al", "A")]) == {
        2: Duplicate("Zoë", 1),
        3: Duplicate("José", None),
        5: Duplicate("Al (A)", None),
    }


@pytest.mark.parametrize(
    ("one", "other"), [("Lê Dũng", "Lê Dung"), ("ハナ", "バナ"), ("ปู", "ปุ"), ("Åke", "Ake")]
)
def test_names_that_differ_by_a_mark_only_look_alike(one, other):
    entries = [Entry(one, 1), Entry(other, 2)]
    assert find_duplicates(entries) == find_duplicates(entries[1:], [(one, "")]) == {}
    assert find_lookalikes(entries) == {2: Duplicate(one, 1)}
    assert find_lookalikes(entries, [(one, ""), (other, "")]) == {}


def test_a_list_is_told_from_an_event_and_can_become_one():
    assert is_player_list(b"[Owls] Ann\nBo", "friday.txt")
    for data, name in [(b' {"uid', ""), (b'[Event "x"]', ""), (b"", ""), (b"broken", "log.JSON")]:
        assert not is_player_list(data, name)
    imported = event_from_list(b"Name,Byes\nAnn,1\nann,0", PRESETS["mtg"].config)
    assert [(p.name, p.awarded_byes) for p in imported.tournament.players] == [("Ann", 1), ("ann", 0)]
    assert list(map(str, imported.warnings)) == ["Ann is in rows 2 and 3. Both are kept."]


def test_a_game_brings_its_own_columns():
    text = "Name,Corp ID,Runner identity\nAnn,Sportsmetal,Hoshiko"
    (entry,) = read_player_list(text, details=details_asked(PRESETS["netrunner"].config)).settled()
    assert entry.details == {"corp_identity": "Sportsmetal", "runner_identity": "Hoshiko"}
    assert "not stored: B (Corp ID), C (Runner identity)" in notes(text)


def test_choices_can_be_typed():
    typed = ["first_row=3", "columns=A=name,C=tags", "commas=keep"]
    assert parse_choices(typed) == Choices(first_row=3, columns={"A": "name", "C": "tags"}, commas="keep")
    with pytest.raises(RuleError, match="Write first_row=NUMBER"):
        parse_choices(["first_row=top"])


words = st.text("abzÉñø李Ж'\",;| ", max_size=8).map(lambda text: tidy("Q" + text))


@seeded
@given(
    st.lists(st.tuples(words, words, st.integers(0, 3)), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["Spring Open"], []]]),
)
def test_a_written_list_reads_back(rows, separator, encoding, quoting, title):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(
        [*title, ["Name", "Commander", "Byes"], *rows]
    )
    choices = Choices(encoding="utf_8" if encoding == "utf-8" else None, commas="keep", repeats="separate")
    entries = read_player_list(text.getvalue().encode(encoding), choices).settled()
    assert [(entry.name, entry.commander, entry.awarded_byes) for entry in entries] == rows


PIECES = [
    "Name",
    "Last",
    "Byes",
    "Ann",
    "é",
    "1.",
    "7",
    "a@b.co",
    "sep=",
    "Total",
    "Status",
    "Refunded",
    "Attendee name",
    "Nickname",
    "Commander",
    "555 010 0199",
    *',;\t|"\n\n\r \0\ufeff\u200e',
]


@settings(seeded, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary(max_size=40))
def test_any_input_is_refused_or_reads_the_same_when_its_choices_are_confirmed(source):
    try:
        found = read_player_list(source)
    except RuleError:
        return
    assert all(entry.name and entry.name == tidy(entry.name) for entry in found.entries)
    assert found.entries or found.problems
    confirmed = read_player_list(source, found.choices)
    assert (confirmed.entries, confirmed.questions) == (found.entries, [])
