"""What must hold for every command that changes a team: undo, caches and open pages."""

from django.test import Client

from tests.tournaments.history.test_undoing import rows
from tests.tournaments.live.test_open_pages import WatchedPage
from tests.tournaments.remembered import assert_memory_is_current
from tests.tournaments.scene import undone
from tournaments.core.credentials import new_token
from tournaments.registration.commands.joining import join
from tournaments.teams.commands import members, own_team
from tournaments.teams.commands.decks import submit_member_deck
from tournaments.teams.commands.own_team import TeamChoice


def moves(room):
    def uid(name):
        return room.member(name).uid

    def as_member(command, name, *arguments):
        return command(room.member(name), room.tournament, *arguments)

    yield lambda: room.add("Bats", "Ed")
    yield lambda: join(room.tournament, new_token(), "Flo", team=TeamChoice(room.player("Bats").uid))
    yield lambda: as_member(own_team.take_seat, "Cy Diaz", 2)
    yield lambda: as_member(own_team.name_team, "Cy Diaz", "Cats")
    yield lambda: as_member(own_team.change_team, "Di Roth")
    yield lambda: as_member(submit_member_deck, "Ann Lee", "60 Island")
    yield lambda: room.do(members.move_member, uid("Bo Park"))
    yield lambda: as_member(own_team.withdraw_member, "Bo Park")
    yield lambda: room.do(members.add_member, room.player("Owls").uid, "Gus")
    yield lambda: room.do(members.move_member, uid("Di Roth"), room.player("Cats").uid)
    yield lambda: room.do(members.remove_member, uid("Flo"))
    yield lambda: room.do(members.move_member, uid("Gus"), room.player("Bats").uid, 1)
    yield room.start_round
    yield lambda: room.do(members.edit_member, uid("Ed"), name="Eddy")
    yield lambda: room.do(members.replace_member, uid("Eddy"), "Hal")


def test_each_command_is_undone_exactly_and_reaches_the_pages_that_it_changes(pairs):
    pairs.set({"options.player_cap": 4})
    pages = [WatchedPage(pairs.phone(name), pairs.public_url("me")) for name in ("Ann Lee", "Cy Diaz")]
    pages.append(WatchedPage(Client(), pairs.public_url("pairings")))
    for number, move in enumerate(moves(pairs)):
        before = rows(pairs)
        move()
        assert rows(pairs) != before, number
        assert_memory_is_current(pairs.tournament)
        for page in pages:
            assert page.poll() or not page.has_changed(), number
            page.has_changed()
        if move != pairs.start_round:
            with undone():
                pairs.undo_last()
                assert rows(pairs) == before, number
