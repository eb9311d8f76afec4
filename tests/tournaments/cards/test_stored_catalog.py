import io
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from interchange.decks.cards import MemoryCatalog
from interchange.decks.scryfall import read_cards
from rulebook.messages import RuleError
from tests.cases import CASES, needs_cases
from tests.scryfall import bulk_file
from tests.servers import assert_one_line, laptop_environment, run_python
from tournaments.cards import commands, storing
from tournaments.cards.queries import catalog_in_use, catalog_version, current_catalog
from tournaments.models import CardCatalog, CatalogCard
from tournaments.tasks import purge_old_catalogs

pytestmark = pytest.mark.django_db


def load(content, name="cards.jsonl"):
    return commands.load_as_operator(io.BytesIO(content), name)


def purge_after(monkeypatch, wait):
    later = timezone.now() + wait
    monkeypatch.setattr(timezone, "now", lambda: later)
    purge_old_catalogs()


def test_there_is_no_catalog_until_one_is_loaded():
    assert (current_catalog(), catalog_version()) == (None, "")


@needs_cases
def test_real_cards_come_back_as_they_were_read():
    content = (CASES / "cards" / "scryfall-sample.jsonl").read_bytes()
    cards = list(read_cards(io.BytesIO(content)))
    load(content)
    stored, expected = current_catalog(), MemoryCatalog(cards)
    assert set(stored.keys()) == set(expected.keys())
    assert stored.find([*expected.keys(), "no such card"]) == expected.find(expected.keys())
    assert catalog_in_use().card_count == len(cards)


def test_a_big_events_names_are_looked_up_in_one_query(django_assert_num_queries):
    load(bulk_file("Shock"))
    catalog = current_catalog()
    with django_assert_num_queries(1):
        assert list(catalog.find({"shock", *map(str, range(5000))})) == ["shock"]


def test_cards_that_another_version_stored_still_open():
    load(bulk_file("Shock"))
    data = json.loads(CatalogCard.objects.get().data)
    del data["max_copies"]
    CatalogCard.objects.update(data=json.dumps(data | {"since_dropped": 1}))
    assert current_catalog().find(["shock"])["shock"].max_copies is None


def test_readers_see_the_old_catalog_until_the_new_one_is_whole(after_each_card):
    load(bulk_file("Shock"))
    version, seen = catalog_version(), []
    after_each_card(lambda: seen.append((catalog_version(), set(current_catalog().keys()))))
    load(bulk_file("Opt", "Duress"))
    assert seen == [(version, {"shock"})] * 2
    assert set(current_catalog().keys()) == {"opt", "duress"}
    assert catalog_version() not in ("", version)


def test_a_replaced_catalog_serves_its_readers_and_is_then_deleted(monkeypatch):
    load(bulk_file("Shock"))
    reader = current_catalog()
    load(bulk_file("Opt"))
    purge_old_catalogs()
    assert list(reader.find(["shock", "opt"])) == ["shock"]
    purge_after(monkeypatch, storing.READERS_GRACE)
    assert [row.key for row in CatalogCard.objects.all()] == ["opt"]


def test_a_file_that_breaks_off_leaves_the_old_catalog_and_no_rows(after_each_card):
    load(bulk_file("Shock"))
    with pytest.raises(RuleError):
        load(bulk_file("Opt", "Duress", "Ponder")[:-20])
    purge_old_catalogs()
    assert [row.key for row in CatalogCard.objects.all()] == list(current_catalog().keys()) == ["shock"]


def test_what_a_dead_process_left_is_deleted_and_never_used(monkeypatch):
    left = storing.fill(io.BytesIO(bulk_file("Opt")), "upload", None, lambda progress: None)
    load(bulk_file("Shock"))
    purge_old_catalogs()
    assert left.cards.exists()
    purge_after(monkeypatch, storing.LONGEST_FILLING + timedelta(seconds=1))
    with pytest.raises(RuleError, match="in time"):
        storing.put_in_use(left)
    assert list(current_catalog().keys()) == ["shock"]
    assert CardCatalog.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("oracle-cards-20260529090231.jsonl (1).gz", "2026-05-29 09:02:31+00:00"),
        ("oracle-cards-20269999999999.json", "None"),
        ("cards.json", "None"),
    ],
)
def test_a_files_age_is_read_from_the_name_that_scryfall_gave_it(name, made):
    assert str(load(bulk_file("Opt"), name).published_at) == made


def test_the_command_line_loads_a_file_or_says_why_not(tmp_path):
    (tmp_path / "cards.jsonl").write_bytes(bulk_file("Opt", "Shock"))
    command = (laptop_environment(tmp_path), "-m", "podium", "load-cards")
    assert run_python(*command, tmp_path / "cards.jsonl").stdout == "Cards in the catalog: 2\n"
    assert_one_line(run_python(*command, tmp_path / "absent.json"), "absent.json")
