"""Lists in XLSX files, hostile ones among them."""

import io
import random
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter

from interchange.player_lists import Choices, read_player_list
from rulebook.messages import RuleError

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if name == "Hidden":
                sheet.hide()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, book.add_format({"num_format": "000"}) if 7 in row else None)
    return file.getvalue()


PLAIN = workbook(Players=[["Name"], ["Ann"], ["Bo"]])


def altered(old, new, part=SHEET):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(PLAIN)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new, 1) if name == part else source.read(name))
    return file.getvalue()


def names(data, **choices):
    return [entry.name for entry in read_player_list(data, Choices(**choices)).settled()]


def test_a_sheet_is_read_past_its_title_and_blanks_with_numbers_as_shown():
    rows = [
        ["Spring Open"],
        [],
        [None, "Player", None, "Byes"],
        [None, 42.0, None, 1],
        [],
        [None, 7],
        [None, "Zoë"],
    ]
    entries = read_player_list(workbook(Empty=[], Players=rows, Hidden=[["x"]])).settled()
    assert [(e.row, e.name, e.awarded_byes) for e in entries] == [(4, "42", 1), (6, "007", 0), (7, "Zoë", 0)]


def test_several_sheets_are_a_question_with_the_likeliest_shown():
    data = workbook(Notes=[["Doors at six"]], Friday=[["Name"], ["Ann"]], Saturday=[["Name"], ["Bo"]])
    found = read_player_list(data)
    assert ([question.choice for question in found.questions], found.choices.sheet) == (["sheet"], "Friday")
    assert names(data, sheet="Saturday") == ["Bo"]
    with pytest.raises(RuleError, match="Choose one of Notes, Friday, Saturday"):
        names(data, sheet="Sunday")


@pytest.mark.parametrize("stated", [b"A1", b"A1:XFD1048576"])
def test_a_sheets_stated_size_is_not_believed(stated):
    assert names(altered(b"A1:A3", stated)) == ["Ann", "Bo"]


CAPPED = """
import pathlib, resource, sys
import openpyxl
from interchange.player_lists import read_player_list
from rulebook.messages import RuleError
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in sys.argv[1:]:
    try:
        read_player_list(pathlib.Path(path).read_bytes())
    except RuleError as error:
        print(pathlib.Path(path).name, error.code)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The cap needs Linux.")
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    end = b"</sheetData>"
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(4, 9000))
    bombs = {
        "unpacked": (altered(end, b" " * 70 * 2**20 + end), "too_large"),
        "cells": (altered(end, b"<row>" + b"<c/>" * 5_000_000 + b"</row>" + end), "too_large"),
        "nesting": (altered(end, b"<a>" * 5_000_000), "too_large"),
        "styles": (altered(b"</cellXfs>", b"<xf/>" * 500_000 + b"</cellXfs>", "xl/styles.xml"), "too_large"),
        "far-row": (altered(end, b'<row r="9999999999"/>' + end), "too_large"),
        "wide": (altered(end, wide + end), "too_large"),
        "corner": (altered(end, b'<row r="9"><c r="XFD9"><v>1</v></c></row>' + end), "too_many_columns"),
        "entities": (altered(b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'), "invalid_list"),
    }
    for name, (data, _) in bombs.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in bombs)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == [f"{name} {code}" for name, (_, code) in bombs.items()]


def test_a_damaged_workbook_is_refused_or_read_unchanged():
    chance = random.Random(7)
    for _ in range(100):
        data = bytearray(PLAIN)
        data[chance.randrange(4, len(data))] ^= chance.randrange(1, 256)
        with suppress(RuleError):
            assert names(bytes(data)) == ["Ann", "Bo"]
        with pytest.raises(RuleError, match="damaged"):
            names(PLAIN[: chance.randrange(4, len(PLAIN) - 1)])
