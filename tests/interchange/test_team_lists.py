"""Teams as people type them, paste them from a spreadsheet, or save them in a file."""

import pytest

from interchange.player_lists import Choices, event_from_list, read_player_list
from interchange.spreadsheets import xlsx_bytes
from rulebook.messages import RuleError
from rulebook.presets import PRESETS

OWLS = ("Night Owls", ("Ann Lee", "Bo Park", "Cy Díaz"))
UNNAMED = ("Ann Lee / Bo Park / Cy Díaz", OWLS[1])
BATS = ("Bats", ("Di", "Ed", "Flo"))


def teams(source, size=3, **choices):
    found = read_player_list(source, Choices(**choices), team_size=size)
    return [(entry.name, entry.members) for entry in found.settled()]


def notes(source, size=3):
    return " ".join(map(str, read_player_list(source, team_size=size).notes))


@pytest.mark.parametrize(
    "line",
    [
        "Night Owls: Ann Lee, Bo Park, Cy Díaz",
        "Night Owls:Ann Lee,Bo Park,Cy Díaz",
        "  Night  Owls : Ann Lee , Bo Park , Cy Díaz ,",
        "Night Owls: Ann Lee, Bo Park, and Cy Díaz",
        "Night Owls: Ann Lee, Bo Park and Cy Díaz",
        "Night Owls: Ann Lee, Bo Park y Cy Díaz",
        "Night Owls: Ann Lee; Bo Park; Cy Díaz",
        "Night Owls - Ann Lee / Bo Park / Cy Díaz",
        "Ann Lee, Bo Park & Cy Díaz – Night Owls",
        "Night Owls (Ann Lee, Bo Park, Cy Díaz)",
        "Ann Lee + Bo Park + Cy Díaz (Night Owls)",
        "12. Night Owls: Ann Lee, Bo Park, Cy Díaz",
        "- **Night Owls**: Ann Lee, Bo Park, Cy Díaz",
        '"Night Owls": Ann Lee, Bo Park, Cy Díaz',
        "Night Owls: Ann Lee <ann@example.org>, Bo Park, Cy Díaz",
        "Night Owls\tAnn Lee\tBo Park\tCy Díaz",
        "1\tNight Owls\tAnn Lee\tBo Park\tCy Díaz\t",
        "Night Owls\tAnn Lee, Bo Park, Cy Díaz",
        "Night Owls,Ann Lee,Bo Park,Cy Díaz",
        '"Night Owls";"Ann Lee";"Bo Park";"Cy Díaz"',
    ],
)
def test_a_team_with_a_name(line):
    assert teams(line) == [OWLS]


@pytest.mark.parametrize("between", [" / ", "/", ", ", ",", " & ", " + ", "\t", "; ", " | ", " and ", " - "])
def test_a_team_with_none_is_named_after_its_members(between):
    assert teams(between.join(OWLS[1])) == [UNNAMED]


def test_each_line_can_be_typed_its_own_way():
    text = "Teams:\r\n1) Night Owls: Ann Lee, Bo Park, Cy Díaz\r\n\r\n2) Di / Ed / Flo\r\n3)\r\n"
    assert teams(text) == [OWLS, ("Di / Ed / Flo", BATS[1])]


@pytest.mark.parametrize(
    ("line", "team"),
    [
        ("Salt & Pepper: Ann & Bo", ("Salt & Pepper", ("Ann", "Bo"))),
        ("Episode IV: A New Hope: Ann, Bo", ("Episode IV: A New Hope", ("Ann", "Bo"))),
        ("Team 7: Ann, Bo", ("Team 7", ("Ann", "Bo"))),
        ("Lee, Ann / Park, Bo", ("Lee, Ann / Park, Bo", ("Lee, Ann", "Park, Bo"))),
        ("Sam Cole, Jr. & Bo", ("Sam Cole, Jr. / Bo", ("Sam Cole, Jr.", "Bo"))),
        ("José Ortega y Gasset, Bo", ("José Ortega y Gasset / Bo", ("José Ortega y Gasset", "Bo"))),
        ("Ann / Alex (K)", ("Ann / Alex (K)", ("Ann", "Alex (K)"))),
        ("Mary-Jo & Bo", ("Mary-Jo / Bo", ("Mary-Jo", "Bo"))),
        ("Owls: ?, Bo", ("Owls", ("", "Bo"))),
        ("Ann / TBD", ("Ann", ("Ann", ""))),
        ("Salt & Pepper: ?, ?", ("Salt & Pepper", ())),
    ],
)
def test_marks_within_names_and_free_seats(line, team):
    assert teams(line, 2) == [team]


@pytest.mark.parametrize(
    "text",
    [
        "Team,Player A,Player B,Player C\nNight Owls,Ann Lee,Bo Park,Cy Díaz\nBats,Di,Ed,Flo",
        "Sign-ups\n\nTimestamp;Seat 1;Seat 2;Seat 3;Team name\n"
        "9:00;Ann Lee;Bo Park;Cy Díaz;Night Owls\n;Di;Ed;Flo;Bats",
        "Player C,Player B,Player A,Team\nCy Díaz,Bo Park,Ann Lee,Night Owls\nFlo,Ed,Di,Bats",
        'Equipo,Jugadores\nNight Owls,"Ann Lee, Bo Park, Cy Díaz"\nBats,Di / Ed / Flo',
        "Name\tTeam\nAnn Lee\tNight Owls\nDi\tBats\nBo Park\tnight owls\n"
        "Ed\tBats\nCy Díaz\tNight Owls\nFlo\tBats",
        "First name,Last name,Team\nAnn,Lee,Night Owls\nBo,Park,Night Owls\nCy,Díaz,Night Owls\n"
        "Di,,Bats\nEd,,Bats\nFlo,,Bats",
        "| Team | A | B | C |\n|---|---|---|---|\n"
        "| Night Owls | Ann Lee | Bo Park | Cy Díaz |\n| Bats | Di | Ed | Flo |",
    ],
)
def test_a_table_is_read_by_its_header(text):
    assert teams(text) == teams(text.encode("utf-16")) == [OWLS, BATS]


def test_the_comma_can_be_said_to_separate_a_name_from_the_members():
    assert teams("Night Owls, Ann Lee, Bo Park, Cy Díaz\nBats, Di, Ed, Flo", separator="comma") == [
        OWLS,
        BATS,
    ]


def test_a_workbook():
    rows = [["Team", "Player 1", "Player 2", "Player 3"], [OWLS[0], *OWLS[1]], ["Bats", "Di", "", "Flo"]]
    assert teams(xlsx_bytes("Teams", rows, [None] * 4)) == [OWLS, ("Bats", ("Di", "", "Flo"))]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Owls: Ann, Bo", "Row 1, “Owls: Ann, Bo”, names 2 of a team's 3 members. Add the rest, or a \\?"),
        ("A / B / C\nAnn & Bo", "Row 2, “Ann & Bo”, names 2 of"),
        ("Owls, Ann, Bo, Cy", "has 4 names, and a team has 3 members. If the first is the team's name"),
        ("Owls\tAnn\tBo\tCy\nBats\tDi\tEd", "In row 2, “Bats, Di, Ed”, the first name may be the team's"),
        ("Ann, Bo, ann", "has one name twice"),
        ("Ann, Bo\nA, B, C\nCy, Di\nEd, Flo", "Row 1.* Other rows to correct: 3, 4."),
        (f"Owls: Ann, Bo, {'x' * 201}", "more than 200 characters"),
        ("Owls, Ann, Bo, Cy\nBats, Di, Ed, Flo", "Every line has one name more.* the choice separator="),
        ("# Exported: today\nAnn, Bo, Cy", "in row 1 may be a title"),
        ("Friday trios\nAnn, Bo, Cy", "“Friday trios” in row 1 may be a title"),
    ],
)
def test_a_wrong_or_ambiguous_line_is_named(text, problem):
    with pytest.raises(RuleError, match=problem):
        teams(text)


def test_what_was_assumed_is_told():
    assert "only a name: “Bats”" in notes("Ann, Bo, Cy\nBats")
    assert "teams' names, such as “Owls”" in notes("Owls\tAnn\tBo\tCy")
    assert "Left out: “Paid”" in notes("Team,Players,Paid\nOwls,Ann / Bo / Cy,yes")
    assert notes("Owls: Ann, Bo, Cy") == ""


def test_a_list_of_bare_names_is_one_of_teams_that_have_only_a_name():
    assert teams("Owls\nBats") == [("Owls", ()), ("Bats", ())]
    assert teams("Owls\nAnn, Bo, Cy", first_row=1) == [("Owls", ()), ("Ann / Bo / Cy", ("Ann", "Bo", "Cy"))]


def test_a_list_becomes_an_event_with_members():
    event = event_from_list(b"Owls: ?, Bo", PRESETS["two-headed-giant"].config).tournament
    assert [(member.seat, member.name) for member in event.players[0].members] == [(2, "Bo")]
