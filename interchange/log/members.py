"""A team's members, as the `podium` key holds them. To other programs the team is one player."""

from dataclasses import asdict

from interchange.document import Node
from interchange.log.values import read_name, read_new_uid
from rulebook.limits import MAX_TEAM_SIZE
from rulebook.messages import gettext_noop
from rulebook.names import tidy
from rulebook.params import Values
from rulebook.snapshot import TeamMember


def read_members(node: Node, used_uids: set[str]) -> tuple[TeamMember, ...]:
    """The members by seat. Their UIDs join `used_uids`, in lower case."""
    by_seat: dict[int, TeamMember] = {}
    for entry in node.entries(MAX_TEAM_SIZE):
        uid, seat, name = entry.take("uid"), entry.take("seat"), entry.take("name")
        member = TeamMember(
            uid=read_new_uid(uid, used_uids),
            seat=seat.integer(1, MAX_TEAM_SIZE),
            name=read_name(name).strip(),
            decklist=entry.optional("decklist").unless_null(Node.text) or "",
            archetype=entry.optional("archetype").unless_null(read_name) or "",
        )
        if not tidy(member.name):
            raise name.unexpected(gettext_noop("a name"))
        if by_seat.setdefault(member.seat, member) is not member:
            raise seat.refusal(gettext_noop("two members of one team have seat %(seat)s."), seat=member.seat)
    return tuple(by_seat[seat] for seat in sorted(by_seat))


def write_members(members: tuple[TeamMember, ...]) -> list[Values]:
    return [{key: value for key, value in asdict(member).items() if value} for member in members]
