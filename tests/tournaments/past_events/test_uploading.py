"""What becomes of each file in an upload of past events."""

import datetime
import json
from dataclasses import replace

import pytest

from rulebook.messages import RuleError
from tests.cases import CASES, needs_cases
from tests.events import event
from tests.tournaments.past_events.nights import FIRST, RUNS, SECOND, night, notes, outcomes, upload, written
from tests.tournaments.room import Room
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import describe_event, finish_event, reopen_event
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.dates import dates_in
from tournaments.models import Account, Player, Season, Store, Tournament
from tournaments.past_events.commands import uploading
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.commands.erasing import erase_event


def in_each_format():
    return {
        "a.json": night(*FIRST),
        "b.mtgr": written(night(*SECOND), "mtgr"),
        "c.cjson": written(night(*RUNS, preset="netrunner"), "cjson"),
        "d.nrtm.json": written(night(*RUNS[::-1], preset="netrunner"), "nrtm"),
    }


def the_event():
    return Room(Tournament.objects.get().owner, Tournament.objects.get())


def handed_over(account, played):
    """A hand-over file from a server that has since forgotten the event."""
    room = Room.of(account, played)
    data, people = hand_over_file(account, room.tournament), person_uids(room.pk)
    erase_event(account, room.pk, room.tournament.name)
    return data, people


def person_uids(event_id):
    return set(Player.objects.filter(tournament=event_id).values_list("person_uid", flat=True))


def test_a_file_of_each_format_becomes_a_finished_unlisted_event_in_the_season(owner):
    report = upload(owner, in_each_format(), preset="pokemon-cup")
    season = Season.objects.get()
    assert (report.season_id, season.name, season.rules["best"]) == (season.pk, "Spring", 4)
    assert outcomes(report) == ["added"] * 4
    assert set(Tournament.objects.values_list("finished", "listed", "season")) == {(True, False, season.pk)}
    first = Tournament.objects.get(name="a")
    assert list(first.changes.order_by("pk").values_list("action", flat=True)) == [
        "import",
        "finish",
        "set_season",
    ]
    reopen_event(owner, first)


def test_a_bad_file_is_named_with_its_cause_and_stops_no_other(owner):
    good = night(*FIRST)
    files = {
        "cut-off.json": written(good)[:200],
        "empty.json": b"",
        "players.csv": b"Name\nAda\nBo\n",
        "all.zip": b"PK\x03\x04",
        "photo.png": b"\x89PNG\r\n",
        "demo.json": night(*FIRST, simulated=True),
        "next-week.json": event("mtg", "ABCD"),
        "moved.json": b'{"podium_hand_over": 1}',
        "good.json": good,
    }
    report = upload(owner, files)
    assert [file.outcome for file in report.files] == ["refused"] * 8 + ["added"]
    assert outcomes(report)[1:-1] == [
        *(
            "empty_file",
            "not_an_event",
            "archive",
            "unknown_format",
            "simulated",
            "not_started",
            "damaged_file",
        )
    ]
    assert all(file.notes for file in report.files[:-1])
    assert Tournament.with_deleted.get().name == "good"


def test_no_season_is_made_for_nothing_but_bad_files(owner):
    assert upload(owner, {"a.json": b"{"}).season_id is None
    assert not Season.objects.exists()


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_the_same_files_again_add_no_event_and_no_season(owner, stranger, is_elsewhere):
    files = in_each_format()
    if is_elsewhere:
        upload(stranger, files)
    theirs = list(stranger.tournaments.values())
    first = upload(owner, files)
    again = upload(owner, {f"copy of {name}": data for name, data in files.items()}, " spring ")
    assert (outcomes(first), outcomes(again)) == (["added"] * 4, ["already_here"] * 4)
    assert [file.event_id for file in again.files] == [file.event_id for file in first.files]
    assert not any(file.notes for file in (*first.files, *again.files))
    assert "already" not in str([file.warnings for file in first.files])
    assert (again.season_id, again.kept_rules) == (first.season_id, False)
    assert list(stranger.tournaments.values()) == theirs


def test_a_season_that_has_the_new_name_keeps_its_rules_and_says_so(owner):
    upload(owner, {"a.json": night(*FIRST)})
    assert upload(owner, {"b.json": night(*SECOND)}, preset="pokemon-cup").kept_rules
    assert Season.objects.get().rules["best"] == 0


def test_an_event_is_recognised_after_it_was_corrected_and_keeps_the_correction(owner):
    files = {"a.json": night(*FIRST)}
    upload(owner, files)
    room = the_event()
    room.do(reopen_event)
    room.enter(1, "0-2")
    room.do(finish_event)
    room.do(describe_event, name="Renamed", date=datetime.date(2025, 5, 5))
    room.do(anonymise_player, room.player("B").uid)
    before = room.event
    (file,) = upload(owner, files).files
    assert (file.outcome, file.date_source) == ("already_here", "store")
    assert "was kept" in notes(file)
    assert the_event().event == before


def test_one_event_in_three_formats_counts_once(owner):
    played = night(*RUNS, preset="netrunner", name="Friday", date="2025-01-03")
    files = {name: written(played, name) for name in ("log", "nrtm", "cjson")}
    assert outcomes(upload(owner, files)) == ["added", "already_here", "already_here"]


def test_the_same_pod_winning_alike_on_two_nights_counts_twice(owner):
    pod = {"preset": "commander", "name": "Friday"}
    files = {name: night("ABCD 1", **pod) for name in ("a.json", "b.json", "2025-01-03.json")}
    files |= {f"{day}.json": night(*FIRST, name="Modern", date=f"2025-01-{day}") for day in (10, 17)}
    assert outcomes(upload(owner, files)) == ["added"] * 5


def test_files_that_share_a_uid_and_little_else_each_count_once(owner):
    first = night(*FIRST)
    others = (SECOND, ("AC 2-0, BD 2-0",), ("AD 2-0, BC 0-2", "AB 2-0, CD 2-0"))
    files = {"0.json": first}
    files |= {f"2025-01-0{n}.json": night(*each, uid=first.uid) for n, each in enumerate(others, 1)}
    report = upload(owner, files)
    assert outcomes(report) == ["added"] * 4
    assert "has the UID of “0”" in notes(report.files[1])
    assert outcomes(upload(owner, files)) == ["already_here"] * 4


def test_a_deleted_event_can_be_uploaded_afresh_and_is_then_recognised(owner):
    files = {"a.json": night(*FIRST)}
    for _ in range(4):
        assert outcomes(upload(owner, files)) + outcomes(upload(owner, files)) == ["added", "already_here"]
        delete_event(owner, Tournament.objects.get())


def test_an_event_of_another_season_moves_and_the_report_says_so(owner):
    files = {"a.json": night(*FIRST)}
    upload(owner, files, "Wrong")
    assert "from the season “Wrong”" in notes(upload(owner, files).files[0])
    assert Tournament.objects.get().season.name == "Spring"


def test_unreported_tables_hold_an_event_back_until_the_mended_file_comes(owner):
    whole = night(*FIRST)
    (file,) = upload(owner, {"a.json": night(FIRST[0], "AC 2-0, BD", uid=whole.uid)}).files
    assert (file.outcome, file.code) == ("unfinished", "results_missing")
    assert "round 2: 2." in notes(file)
    assert Tournament.objects.filter(finished=False, season__name="Spring").exists()
    assert outcomes(upload(owner, {"a.json": whole})) == ["updated"]
    assert (the_event().event.finished, the_event().event.rounds[1].pending_pods) == (True, ())


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_saves_of_one_event_the_fuller_counts(owner, order):
    whole = night(*FIRST)
    saves = [("early.json", night(FIRST[0], "AC, BD", uid=whole.uid)), ("late.json", whole)]
    report = upload(owner, dict(saves[::order]))
    assert all(file.counts for file in report.files)
    assert (the_event().event.finished, the_event().points("A")) == (True, 6)


def test_a_missing_result_that_nobody_can_be_waiting_for_is_named_and_counts(owner):
    files = {"a.json": night("AB 2-0, CD", FIRST[1]), "b.json": night(FIRST[0], "AC 2-0, BD", finished=True)}
    report = upload(owner, files)
    assert outcomes(report) == ["added", "added"]
    assert [notes(file)[-10:] for file in report.files] == ["result: 1.", "result: 2."]


def test_an_unknown_scoring_holds_an_event_back_until_the_mended_file_comes(owner):
    good = night(*FIRST, finished=True)
    odd = replace(good, config=replace(good.config, scoring_logic="ScoringHouse"))
    assert outcomes(upload(owner, {"a.json": odd})) == ["unknown_scoring"]
    assert not Tournament.objects.get().finished
    assert outcomes(upload(owner, {"a.json": good})) == ["updated"]
    assert Tournament.objects.get().finished


def test_an_event_that_staff_are_working_on_is_neither_overwritten_nor_finished(owner):
    whole = night(*FIRST)
    room = Room.of(owner, night(FIRST[0], "AC, BD", uid=whole.uid))
    room.enter(1, "2-0")
    room.enter(2, "0-2")
    assert outcomes(upload(owner, {"a.json": whole})) == ["not_finished"]
    assert (room.tournament.finished, room.tournament.season.name, room.points("D")) == (False, "Spring", 3)


def test_an_event_that_was_imported_alone_is_finished_and_put_in_the_season(owner, stranger):
    played = night(*FIRST, name="Friday")
    Room.of(stranger, played)
    room = Room.of(owner, played)  # A copy, with a UID by chance.
    assert outcomes(upload(owner, {"2025-01-03.json": played})) == ["already_here"]
    assert (room.tournament.finished, str(room.tournament.date)) == (True, "2025-01-03")


@pytest.mark.parametrize(
    ("name", "details", "date", "source"),
    [
        ("2024-02-02.json", {"date": "2025-01-03"}, "2025-01-03", "file"),
        ("FNM_2025_01_03.json", {"created_at": "2025-06-01T12:00:00Z"}, "2025-01-03", "file_name"),
        ("a.json", {"name": "League 21/3/2025"}, "2025-03-21", "event_name"),
        ("a.json", {"created_at": "2025-01-04T02:00:00Z"}, "2025-01-03", "creation"),
        ("a.json", {"created_at": "0001-01-01T00:00:00Z"}, "None", "none"),
        ("03-04-2025.json", {}, "None", "none"),
    ],
)
def test_the_report_says_where_the_date_came_from(owner, name, details, date, source):
    Store.objects.create(founder=owner, name="Shop", time_zone="America/Chicago")
    (file,) = upload(owner, {name: night(*FIRST, **details)}).files
    stored = Tournament.objects.get()
    assert (str(stored.date), str(file.date), file.date_source) == (date, date, source)
    assert stored.time_zone == "America/Chicago"
    assert ("more than one way" in notes(file)) == name.startswith("03")


@pytest.mark.parametrize(
    ("name", "dates"),
    [
        ("fnm-20250103.json", ["2025-01-03"]),
        ("log_20250103193000.json", ["2025-01-03"]),
        ("2025-01-03T19-30-00.json", ["2025-01-03"]),
        ("2025.1.3 (2).cjson", ["2025-01-03"]),
        ("12-25-2025", ["2025-12-25"]),
        ("05.05.2025", ["2025-05-05"]),
        ("03-04-2025", ["2025-03-04", "2025-04-03"]),
        ("2025-01-03 saved 2025-02-01", ["2025-01-03", "2025-02-01"]),
        ("2025-02-30", []),
        ("League 2025 week 3", []),
        ("export-1202501034", []),
    ],
)
def test_dates_in_a_name(name, dates):
    assert sorted(map(str, dates_in(name))) == dates


def test_a_hand_over_file_brings_its_people_and_is_recognised(owner, stranger):
    data, people = handed_over(stranger, night(*FIRST))
    (file,) = upload(owner, {"2025-01-03.json": data}).files
    assert (file.outcome, person_uids(file.event_id)) == ("added", people)
    assert (Tournament.objects.get().finished, str(Tournament.objects.get().date)) == (True, "2025-01-03")
    (again,) = upload(owner, {"a.json": data}).files
    assert (again.outcome, again.event_id, again.notes) == ("already_here", file.event_id, [])


def test_a_hand_over_file_that_cannot_count_leaves_nothing(owner, stranger):
    data, _ = handed_over(stranger, night(*FIRST, simulated=True))
    assert outcomes(upload(owner, {"a.json": data})) == ["simulated"]
    assert not Tournament.with_deleted.exists()


@pytest.mark.parametrize("column", ["uid", "name", "created_at", "play_revision", "date"])
@pytest.mark.parametrize("value", [None, [], "0001-01-01T00:00:00+09:00"])
def test_a_damaged_hand_over_file_stops_no_other(owner, column, value):
    data = json.loads(handed_over(owner, night(*FIRST))[0])
    upload(owner, {"a.json": json.dumps(data).encode()})
    data["tournament"]["rows"][0][data["tournament"]["columns"].index(column)] = value
    assert (
        outcomes(upload(owner, {"a.json": json.dumps(data).encode(), "b.json": night(*SECOND)}))[1] == "added"
    )


def test_a_hand_over_file_replaces_this_stores_frozen_copy(owner):
    played = night(FIRST[0], "AC 2-0, BD")
    room = Room.of(owner, played)
    room.do(set_frozen, True)
    assert "hand-over file" in notes(upload(owner, {"a.json": played}).files[0])
    room.do(set_frozen, False)
    room.enter(2, "2-0")
    data = room.do(hand_over_file)
    room.do(set_frozen, True)
    assert outcomes(upload(owner, {"a.json": data})) == ["updated"]
    assert Tournament.objects.exclude(pk=room.pk).get(finished=True, frozen=False).uid == played.uid


def test_a_hand_over_file_leaves_a_frozen_copy_in_the_uploaders_other_store_alone(owner, stranger):
    room = Room.of(stranger, night(*FIRST))
    data = room.do(hand_over_file)
    room.do(set_frozen, True)
    before = list(stranger.tournaments.values())
    shop = Store.objects.founded_by(owner)
    shop.members.create(account=stranger, name="Sam", role="manager")
    reports = [upload(stranger, {"a.json": data}, store=shop).files[0] for _ in range(2)]
    assert [(file.outcome, file.warnings) for file in reports] == [("added", []), ("already_here", [])]
    assert (list(stranger.tournaments.values()), shop.tournaments.get().owner) == (before, owner)


def test_a_judge_uploads_nothing_and_nobody_uploads_into_another_stores_season(owner, stranger):
    shop, judge = Store.objects.founded_by(owner), Account.objects.create(username="judge")
    shop.members.create(account=judge, name="Jo", role="judge")
    with pytest.raises(ForbiddenError):
        upload(judge, {"a.json": night(*FIRST)}, store=shop)
    with pytest.raises(MissingError):
        upload(stranger, {"a.json": night(*FIRST)}, shop.seasons.create(name="Spring"))
    assert not Tournament.objects.exists()


def test_an_upload_past_a_limit_is_refused_whole(owner, monkeypatch):
    data = written(night(*FIRST))
    with pytest.raises(RuleError, match="100 files at most"):
        upload(owner, {f"{n}.json": data for n in range(101)})
    monkeypatch.setattr(uploading, "MAX_FILE_BYTES", len(data) * 2 - 1)
    with pytest.raises(RuleError, match="Send less"):
        upload(owner, {"a.json": data, "b.json": data})
    assert not Tournament.objects.exists()


@needs_cases
def test_other_programs_files_go_in_once(owner):
    names = (
        "cjson/default-7p-byes.cjson",
        "netrunner/cobra-009p-byes.json",
        "netrunner/cobra-015p-top4.json",
        "real/melee-0008p-4r.json",
        "real/topdeck-edh-0024p-4r.json",
        "netrunner/cobra-012p-unreported-round.json",
    )
    files = {name.partition("/")[2]: (CASES / name).read_bytes() for name in names}
    assert outcomes(upload(owner, files)) == ["added"] * 5 + ["results_missing"]
    assert outcomes(upload(owner, files)) == ["already_here"] * 5 + ["results_missing"]
    assert Tournament.objects.count() == 6
