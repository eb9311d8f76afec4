"""From a folder of files to a season's table, through the pages alone."""

import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from podium.cli import main
from scoring.seasons import SeasonRow
from tests.tournaments.past_events.nights import FIRST, RUNS, SECOND, night, written
from tests.tournaments.room import Room, text_of
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.models import Season, Store

NAMES = {"A": "Ada Byron", "B": "Bo", "C": "Céline", "D": "Dov", "E": "Eli", "F": "Fay"}


def named(played, spell=str):
    return replace(played, players=tuple(replace(p, name=spell(NAMES[p.name])) for p in played.players))


def sent_as_shown(page):
    """What a browser sends for the groups of a page that nobody has touched."""
    return {
        "group": re.findall(r'name="group" value="([^"]+)"', page.text),
        "same": re.findall(r'name="same" value="([^"]+)" checked', page.text),
    }


@pytest.mark.django_db(transaction=True)  # Tasks wait for a commit.
@pytest.mark.parametrize("preset", ["match-points", "pokemon-challenge"])
def test_the_table_after_confirming_is_the_one_that_podium_season_prints(
    desk, owner, stranger, tmp_path, preset
):
    moved = named(night("AE 2-0, BF 1-1", "AB 0-2, EF 2-1", date="2025-02-07"))
    files = {
        "late.json": written(named(night(*FIRST, date="2025-01-31"), str.upper)),
        "games.mtgr": written(named(night(*SECOND, date="2025-01-03")), "mtgr"),
        "cobra.json": written(named(night(*RUNS, preset="netrunner", date="2025-01-10")), "nrtm"),
        "golden.cjson": written(
            named(night("AE 0-6, CF 6-0", "EC 3-3, AF 6-0", preset="netrunner")), "cjson"
        ),
        "moved.json": written(moved),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    printed = CliRunner().invoke(
        main, ["season", "--format=jsonl", f"--preset={preset}", *(str(tmp_path / name) for name in files)]
    )
    expected = [json.loads(line) for line in printed.stdout.splitlines()]
    files["moved.json"] = hand_over_file(stranger, Room.of(stranger, moved).tournament)

    shop = Store.objects.founded_by(owner)
    uploads = [SimpleUploadedFile(*each) for each in files.items()]
    report = desk.post(
        reverse("store:past", args=[shop.pk]), {"file": uploads, "name": "S", "preset": preset}
    )
    (next_step,) = re.findall(r'href="([^"]+)">Confirm who is who', report.text)
    table = desk.post(next_step, sent_as_shown(desk.get(next_step)), follow=True)

    season = Season.objects.get()
    assert table.redirect_chain == [(reverse("store:season", args=[shop.pk, season.pk]), 302)]
    rows = [(row.person.name.lower(), SeasonRow.from_json(row.data)) for row in season.rows.all()]
    assert len(expected) == len(NAMES)
    assert {(name, row.rank, row.total, row.events) for name, row in rows} == {
        (row["name"].lower(), row["rank"], row["points"], row["events"]) for row in expected
    }
    assert next_step in table.text
    assert all(name.lower() in text_of(table).lower() for name in NAMES.values())
