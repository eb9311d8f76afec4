"""Reports as phones send them: repeated, late, and many at once."""

from functools import partial

import pytest

from tests.events import event, play, uid, uids
from tests.tournaments.core.test_races import together
from tests.tournaments.phones import report_form, send
from tests.tournaments.room import signed_in, text_of
from tournaments.models import Report
from tournaments.registration.commands import joining
from tournaments.rounds.commands import seating, unpublishing


@pytest.fixture
def phone(duels):
    return duels.phone("A")


@pytest.fixture
def report(duels, phone):
    """Sends A's form as it was when the round began."""
    return partial(send, duels, phone, report_form(duels, phone))


def test_a_retry_gets_the_same_receipt_and_counts_once(duels, report):
    assert report(result="2-0", key="k").json() == {"received": "k", "stray": ""}
    revision = duels.tournament.revision
    assert report(result="2-0", key="k").json() == {"received": "k", "stray": ""}
    assert (Report.objects.count(), duels.tournament.revision) == (1, revision)


def test_a_refusal_comes_with_its_reason(report):
    answer = report(result="3-0")
    assert answer.status_code == 400
    assert "3-0 is not possible" in answer.json()["refusal"]


def test_a_revoked_phone_is_refused(duels, report):
    duels.do(joining.issue_link, uid("A"))
    assert "no longer connected" in report(result="2-0").json()["refusal"]


def test_a_saved_report_is_not_sent_in_the_name_of_the_phones_next_holder(duels, phone):
    answer = send(duels, duels.phone("B"), report_form(duels, phone), result="2-0")
    assert "another player" in answer.json()["refusal"]
    assert not Report.objects.exists()


def test_a_report_for_a_changed_table_goes_to_staff_in_the_words_that_were_meant(duels, desk, phone, report):
    duels.do(seating.move_players, 1, uids("BC"), seating.SWAP)
    assert "had changed" in report(result="1-2").json()["stray"]
    assert [(table.result, table.reports) for table in (duels.table(1), duels.table(2))] == [((), [])] * 2
    assert "Sent to staff: “B won 2-1”, for table 1 in round 1." in text_of(phone.get(duels.public_url("me")))
    console = text_of(desk.get(duels.staff_url("console")))
    assert "A says: B won 2-1 Their phone showed round 1, table 1: A, B." in console
    assert "Open table 1" in console


def test_a_report_outlasts_its_round_being_taken_back(duels, report):
    duels.do(unpublishing.take_back_round, 1)
    report(wins_1=1, wins_2=0, drawn=1)
    assert Report.objects.values_list("state", "said").get() == ("stray", "A won 1-0-1")


def test_a_report_against_a_finished_round_changes_nothing_but_still_drops_its_author(duels, report):
    duels.report("B", "0-2")
    duels.finish_round()
    duels.start_round()
    assert "stands" in report(result="2-0", drop="on").json()["stray"]
    assert duels.table(1, 1).result == uids("B")
    assert not duels.player("A").is_active


def test_a_late_report_that_agrees_with_staff_troubles_nobody(duels, report):
    duels.enter(1, "2-0")
    assert report(result="2-0").json()["stray"] == ""


def test_a_player_has_one_stray_report_for_a_table_and_a_judge_dismisses_it(duels, phone, report):
    duels.enter(1, "0-2")
    report(result="2-0", key="first")
    report(result="2-1", key="second")
    stray = Report.objects.get(state="stray")
    assert stray.said == "A won 2-1"
    judge = signed_in(duels.hire("judge"))
    console = judge.post(duels.staff_url("dismiss-report", stray.pk), follow=True)
    assert "not counted" not in text_of(console)
    assert "Sent to staff" not in text_of(phone.get(duels.public_url("me")))
    assert duels.table().result == uids("B")


def test_staff_cannot_dismiss_another_events_report(duels, pods, desk):
    duels.enter(1, "0-2")
    stray = duels.report("A", "2-0")
    desk.post(pods.staff_url("dismiss-report", stray.pk))
    assert Report.objects.get().state == "stray"


def test_only_a_table_that_the_player_was_shown_can_go_to_staff(duels, phone, report):
    of_another = report_form(duels, duels.phone("C"))
    assert send(duels, phone, of_another, author="", result="2-0").status_code == 400
    assert report(result="2-0", seating="other", seen="made:up").status_code == 400
    assert not Report.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_fifty_simultaneous_reports_every_answer_belongs_to_its_own_player(store):
    names = [chr(0x4E00 + number) for number in range(100)]
    room = store(play(event("mtg", names), *(a + b for a, b in zip(names[::2], names[1::2], strict=True))))
    phones = {name: room.phone(name) for name in names[::2]}
    address = room.public_url("report")
    calls = [
        partial(phone.post, address, report_form(room, phone) | {"result": "2-0"}, follow=True)
        for phone in phones.values()
    ]
    for name, answer in zip(phones, together(*calls), strict=True):
        assert f"Confirmed: {name} won 2-0" in text_of(answer)
        assert set(text_of(answer)) & phones.keys() == {name}
        assert "private" in answer["Cache-Control"]
