"""Erasing a person, and what anonymising and erasing an event do to the store's people."""

import zlib

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from interchange.player_lists import Entry
from rulebook.messages import Message, RuleError
from tests.tournaments.league import League, person_uid
from tests.tournaments.regulars.people_steps import (
    api_url,
    computed,
    member,
    person_in,
    phone_of,
    public_url,
    url,
)
from tests.tournaments.room import Room, text_of
from tests.tournaments.scene import undone
from tests.tournaments.traces import places_holding
from tournaments.achievements.commands.ruling import give_achievement
from tournaments.core.errors import ForbiddenError
from tournaments.core.store_editing import locked_store
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import describe_event
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.judging.commands.penalties import give_penalty
from tournaments.models import Job, JobData, Player, Store, Tournament
from tournaments.privacy import jobs
from tournaments.privacy.commands import erasing, erasing_people
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.commands.erasing import erase_event
from tournaments.privacy.commands.erasing_people import erase_person
from tournaments.registration.commands.player_lists import add_list
from tournaments.registration.commands.players import add_players, edit_player, remove_player
from tournaments.regulars.commands.entries import make_someone_else
from tournaments.regulars.commands.merging import merge_people
from tournaments.regulars.commands.people import add_person, edit_person
from tournaments.regulars.commands.remembering import remember_people
from tournaments.regulars.commands.ticking import add_regulars
from tournaments.repair.commands.merging import merge_players
from tournaments.seasons.commands.playoff import start_playoff
from tournaments.stores.commands.repeating import repeat_event

A, NAME = person_uid("A"), "Zébulon Quixote"
THEIRS = ("Quixote", "bulon", "plugh", "Frobozz", "Xyzzy")


def name_them(league, name=NAME, letter="A"):
    for room in league.rooms:
        for entry in room.tournament.players.filter(name=letter):
            room.do(edit_player, entry.uid, name=name)
    edit_person(league.owner, league.store, person_uid(letter), name=name, email="plugh@example.com")
    league.count()


@pytest.fixture
def league(owner):
    league = League(owner)
    league.rooms = [league.night("AB 2-0, CD 2-1", "AC 2-0, BD 2-0"), league.night("BA 2-1, CD 1-1")]
    return league


def ticked(league, name=NAME):
    """An unfinished event, into which they are entered as themselves."""
    room = league.night("EF 2-0", finished=False)
    (entry,) = room.do(add_players, [name])
    Player.objects.filter(pk=entry.pk).update(person_uid=A)
    room.do(take_snapshot_now)
    return room, entry


def deleted(league):
    ticked(league)[0].do(delete_event)


def frozen(league):
    Tournament.objects.filter(pk=ticked(league)[0].pk).update(frozen=True)


def removed(league):
    room, entry = ticked(league, "Z. Xyzzy")
    room.do(remove_player, entry.uid)


def removed_as_a_newcomer(league):
    room = league.night("EF 2-0", finished=False)
    room.do(remove_player, room.do(add_players, [NAME])[0].uid)


def wrong_tick(league):
    room, entry = ticked(league)
    room.do(make_someone_else, entry.uid, "Innocent Bystander")


def merged(league):
    night = league.night("AB 2-0", known=False)
    night.do(edit_player, night.player("A").uid, name="Zeb Xyzzy")
    edit_person(league.owner, league.store, person_in(night, "Zeb Xyzzy").uid, phone="Frobozz")
    merge_people(league.owner, league.store, person_in(night, "Zeb Xyzzy").uid, A)


def named_in_another_event(league):
    room = league.night("EF 2-0", finished=False)
    room.do(give_penalty, room.player("E").uid, "warning", "Slow play", note=f"Seen by {NAME.upper()}")


def announced(league):
    Tournament.objects.filter(pk=league.night("EF 2-0").pk).update(announcement="Beat zebulon quixote!")
    Store.objects.filter(pk=league.store.pk).update(announcement=f"Our champion is {NAME}.")


def adjusted(league):
    league.season.adjustments.create(person=league.person("A"), points=1, reason="Frobozz")
    league.season.adjustments.create(person=league.person("B"), points=1, reason=f"Helped {NAME}")
    with locked_store(league.store) as edit:
        edit.record(Message("Noted %(reason)s.", {"reason": f"a gift from {NAME}"}))


def in_the_playoff(league):
    league.count()
    Room(league.owner, start_playoff(league.owner, league.season, 4)[0]).start_round()


def claimed(league):
    room, entry = ticked(league)
    achievement = league.season.achievements.create(name="Won on one life", points=1)
    room.do(give_achievement, achievement.uid, [entry.uid])


def announced_in_repeats(league):
    room = league.night("EF 2-0")
    room.do(describe_event, prizes=f"Painted by {NAME}", announcement=f"Beat **{NAME}**!")
    repeat = Room(league.owner, room.do(repeat_event))
    repeat.do(take_snapshot_now)
    repeat.do(repeat_event)
    repeat.do(describe_event, announcement="")


def rolled_back(league):
    room = league.night("EF 2-0", finished=False)
    room.do(take_snapshot_now)
    before = room.tournament.snapshots.latest("pk")
    room.do(add_regulars, [A])
    room.do(restore_snapshot, before.pk)


def entered_twice(league):
    room, entry = ticked(league)
    (listed,) = room.do(add_list, [Entry("Zeb X. Xyzzy", email="frobozz@example.com")])
    room.do(merge_players, entry.uid, listed.uid)


def in_another_events_job(league):
    """As the preview of a list that was never added."""
    event = league.night("EF 2-0", finished=False).tournament
    job = event.jobs.create(account=league.owner, state=Job.State.DONE, ended_at=timezone.now())
    JobData.objects.create(job=job, packed=zlib.compress(f"{NAME},plugh@example.com".encode()))


TRACES = (
    in_the_playoff,
    claimed,
    announced_in_repeats,
    rolled_back,
    entered_twice,
    in_another_events_job,
    deleted,
    frozen,
    removed,
    removed_as_a_newcomer,
    wrong_tick,
    merged,
    named_in_another_event,
    announced,
    adjusted,
)


def without_reasons(totals):
    table, records, ratings = totals
    return [(person, row["rank"], row["total"], row["scores"]) for person, row in table], records, ratings


def check_erasing(league, desk, traces):
    for leave in traces:
        leave(league)
    person = league.person("A")
    phone = phone_of(person)
    table, _, ratings = without_reasons(computed(league))
    assert places_holding(*THEIRS, files=False)

    alias = erase_person(league.owner, league.store, A, NAME.lower())

    assert places_holding(*THEIRS, files=False) == {}  # Before any recount.
    new_table, records, new_ratings = without_reasons(computed(league))
    assert new_table == table
    assert new_ratings == [rating for rating in ratings if rating[0] != person.pk]
    assert person.pk not in [record["person_id"] for record in records]
    assert places_holding(*THEIRS, files=False) == {}
    assert (
        phone.get(public_url(league, "A")).status_code
        == desk.get(url(league, "person", A)).status_code
        == 404
    )
    first = league.rooms[0]
    for page in (
        url(league, "season", league.season.pk),
        first.staff_url("players"),
        first.public_url("log"),
    ):
        shown = desk.get(page).getvalue().decode()
        assert alias in shown
        assert "Quixote" not in shown


def test_whatever_traces_they_left_an_erased_person_is_nowhere_and_nobody_moves(league, desk):
    name_them(league)

    @settings(max_examples=4, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.sampled_from(TRACES), unique=True, max_size=4))
    def check(traces):
        with undone():
            check_erasing(league, desk, traces)

    check()


def test_every_kind_of_trace_goes_and_whoever_was_taken_for_them_stays(league, desk):
    name_them(league)
    check_erasing(league, desk, TRACES)
    assert Player.objects.filter(name="Innocent Bystander", display_name="Innocent Bystander").exists()


def test_it_takes_an_owner_and_the_name(league):
    with pytest.raises(ForbiddenError):
        erase_person(member(league, "manager"), league.store, A, "A")
    with pytest.raises(RuleError, match="type their name: A"):
        erase_person(league.owner, league.store, A, "B")
    assert not league.person("A").erased


def test_a_namesake_is_named_in_the_preview_and_left_alone(owner, league, desk, api):
    name_them(league)
    other = league.night("GH 2-0", known=False)
    other.do(edit_player, other.player("G").uid, name=NAME)
    Store.objects.filter(pk=league.store.pk).update(announcement=f"Well done, {NAME}!")
    tonight = league.night("EF 2-0", finished=False)
    tonight.do(add_players, [NAME])
    assert "These have the same name" in text_of(desk.get(url(league, "erase-person", A)))
    preview = api.get(api_url(league, f"people/{A}/erase/")).json()
    assert [(each["person_uid"], each["event"]) for each in preview["namesakes"]] == [
        (person_in(other, NAME).uid, None),
        (None, tonight.pk),
    ]
    assert (preview["events"], [each["certain"] for each in preview["mentions"]]) == (2, [False])
    history = list(other.tournament.changes.values())
    erase_person(owner, league.store, A, NAME)
    assert (person_in(other, NAME).name, list(other.tournament.changes.values())) == (NAME, history)
    assert NAME in Store.objects.get(pk=league.store.pk).announcement


def test_a_part_of_the_name_goes_only_where_it_is_ticked(league, api):
    name_them(league)
    Store.objects.filter(pk=league.store.pk).update(
        announcement="Ask Quixote. " + "." * 90 + " We read Quixote."
    )
    erase = api_url(league, f"people/{A}/erase/")
    first, _ = api.get(erase).json()["mentions"]
    assert api.post(erase, {"name": NAME, "mentions": ["gone"]}).json()["code"] == "mentions_changed"
    alias = api.post(erase, {"name": NAME, "mentions": [first["key"]]}).json()["name"]
    words = Store.objects.get(pk=league.store.pk).announcement
    assert (words.startswith(f"Ask {alias}."), words.endswith("We read Quixote.")) == (True, True)


def test_an_erasure_that_broke_off_is_finished_by_the_next(owner, league, monkeypatch):
    name_them(league)
    with monkeypatch.context() as patch:
        patch.setattr(erasing_people, "_erase_from_store", lambda *arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            erase_person(owner, league.store, A, NAME)
    erase_person(owner, league.store, A, NAME)
    assert places_holding(*THEIRS, files=False) == {}


def test_as_a_job_it_runs_once_and_rewrites_the_database_once(transactional_db, league, desk, monkeypatch):
    name_them(league)
    rewrites, rewrite = [], erasing._rewrite_database_file
    monkeypatch.setattr(erasing, "_rewrite_database_file", lambda: rewrites.append(rewrite()))
    monkeypatch.setattr(jobs, "_MOST_EVENTS_AT_ONCE", 1)
    page, browser = url(league, "erase-person", A), {"headers": {"Accept": "text/html"}, "follow": True}
    assert "2 events lose their name" in text_of(desk.get(page, **browser))
    assert "They are now Anonymous" in text_of(desk.post(page, {"name": NAME}, **browser))
    assert list(Job.objects.values_list("state", "attempts")) == [("done", 1)] * 2
    assert len(rewrites) == (connection.vendor == "sqlite")
    assert places_holding(*THEIRS) == {}


def test_anonymising_one_of_several_entries_leaves_no_link_to_the_person(owner, league):
    first = league.rooms[0]
    first.do(make_someone_else, first.player("D").uid)
    first.do(take_snapshot_now)
    entry = first.do(anonymise_player, first.player("A").uid)
    assert league.person("A").placements.count() == 1  # Before any recount.
    league.rooms[1].tournament.delete()
    assert list(places_holding(A, files=False)) == ["person"]
    league.count()
    assert league.store.people.get(uid=entry.person_uid).erased
    assert league.table[0] == f"1 {entry.name} 6"


def test_anonymising_a_persons_only_entry_erases_them_and_moves_no_table(owner, league):
    league.rooms.append(league.night("GB 2-0"))
    name_them(league, letter="G")
    phone_of(league.person("G"))
    before = without_reasons(computed(league))[0]
    league.rooms[2].do(anonymise_player, league.rooms[2].player(NAME).uid)
    assert places_holding(*THEIRS, files=False) == {}
    assert not league.person("G").credentials.exists()
    assert without_reasons(computed(league))[0] == before


def test_erasing_an_event_takes_the_people_who_were_known_only_from_it(owner, league):
    night = league.night("AG 2-0, HI 2-0, JK 2-0", finished=False)
    (gone,) = night.do(add_players, ["Left early"])
    people = remember_people(league.store.pk, list(night.tournament.players.all()))
    night.do(remove_player, gone.uid)
    merge_people(owner, league.store, person_uid("B"), person_uid("H"))
    merge_people(owner, league.store, person_uid("I"), add_person(owner, league.store, "By hand").uid)
    league.season.adjustments.create(person=people[person_uid("J")], points=1, reason="Judged")
    erase_event(owner, night.pk, night.tournament.name)
    assert sorted(league.store.people.values_list("name", flat=True)) == sorted([*"ABCDHIJ", "By hand"])
