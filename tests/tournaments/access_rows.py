"""The roles, and the ways to write a row of the access table."""

from typing import NamedTuple

# The event's own staff, the members of its store, and everyone else.
MEMBERS = frozenset({"store judge", "manager", "owner"})
MANAGERS = frozenset({"manager", "owner"})
ROLES = (
    "anonymous",
    "player",
    "rival",
    "judge",
    "scorekeeper",
    "store judge",
    "manager",
    "owner",
    "stranger",
)

ANYONE = frozenset(ROLES)
PLAYERS = frozenset({"player", "rival"})  # Each for themselves.
SEATED = frozenset({"player"})  # At the table that the route names.
ACCOUNTS = MEMBERS | {"judge", "scorekeeper", "stranger"}
ORGANIZERS = MANAGERS | {"stranger"}  # Staff have the accounts that a staff link makes.
FIRST_ORGANIZER = frozenset({"stranger"})  # Which opens nobody else's event.
JUDGE = MEMBERS | {"judge", "scorekeeper"}
RUN = MANAGERS | {"scorekeeper"}
OWN = frozenset({"manager", "owner"})  # In the event.
OWNER = frozenset({"owner"})
NOBODY = frozenset()
REGULARS = frozenset({"regular"})  # By a regular's key, which none of the roles holds.


class Row(NamedTuple):
    method: str
    route: str
    allowed: frozenset
    data: dict
    arguments: dict

    def __str__(self):
        return f"{self.method.upper()} {self.route}"


def rows(method, names, allowed, data=None, *, within="", **arguments):
    return [Row(method, within + name, allowed, data or {}, arguments) for name in names.split()]


def staff(*row, **arguments):
    return rows(*row, within="staff:", **arguments)


def store(*row, **arguments):
    return rows(*row, within="store:", **arguments)


def public(*row, **arguments):
    return rows(*row, within="public:", **arguments)


def api(*row, **arguments):
    return rows(*row, within="api:", **arguments)


def public_api(*row, **arguments):
    return rows(*row, within="api:public:", **arguments)
