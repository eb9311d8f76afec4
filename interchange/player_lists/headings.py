"""The words that people put above a list's columns."""

import re
from collections.abc import Sequence

from interchange.player_lists.model import NAME_ROLES, Role
from rulebook.names import fold, tidy
from rulebook.params import Param

_WORDS = {
    Role.NAME: """name, names, full name, player, players, player name, player names, players name,
        participant, participants, participant name, attendee, attendees, attendee name, entrant, competitor,
        display name, real name, your name, your full name, first and last name, name and surname, nombre,
        nombres, nombre completo, nombre y apellido, nombre y apellidos, nombres y apellidos, jugador,
        jugadora, jugador a, jugadores, nombre del jugador, nombre de jugador, participante, participantes,
        last first, last name first name, apellidos nombre, apellido nombre, apellidos y nombre,
        apellidos y nombres, apellido y nombre, nom, nome, joueur, spieler, teilnehmer""",
    Role.FIRST_NAME: """first, first name, first names, given name, given names, forename, fname, middle name,
        player first name, primer nombre, segundo nombre, nombre de pila, prenom, vorname""",
    Role.LAST_NAME: """last, last name, last names, surname, surnames, family name, lname, player last name,
        apellido, apellidos, primer apellido, segundo apellido, apellido 1, apellido 2, apellido paterno,
        apellido materno, nom de famille, nachname, cognome, sobrenome""",
    Role.LABEL: "label, etiqueta",
    Role.COMMANDER: "commander, commanders, commander name, comandante, comandantes",
    Role.DECKLIST: """decklist, decklists, decklist url, decklist link, deck url, deck link, deck, list,
        moxfield, moxfield link, lista, mazo, lista de mazo, lista del mazo""",
    Role.AWARDED_BYES: "byes, bye, awarded byes, earned byes, byes awarded, descansos, byes concedidos",
    Role.TAGS: "tags, tag, keep apart, keep apart tags, etiquetas",
    Role.IGNORED: """email, email address, mail, correo, correo electronico, phone, phone number, telefono,
        id, player id, no, number, numero, timestamp, marca temporal, date, fecha, paid, pagado, notes, notas,
        rank, points, puntos, team, equipo, club, country, pais, status, table, mesa""",
}
# These name the player only where nothing better does.
_HANDLES = {"nickname", "username", "user", "handle", "alias", "screenname", "apodo", "usuario"}
_NAME_WORD = re.compile(r"\b(name|nombre)\b")
_OTHER_THING = re.compile(r"\b(deck|team|event|tournament|store|file|club|mazo|equipo|evento|torneo)\b")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_LONGEST = 80

_ROLES = {"".join(word.split()): role for role, words in _WORDS.items() for word in words.split(",")}


def _words(heading: str) -> str:
    if len(heading) > _LONGEST:
        return ""
    return " ".join(re.findall(r"[^\W_]+", _ASIDE.sub("", fold(tidy(heading)))))


def _key(heading: str) -> str:
    return _words(heading).replace(" ", "")


def role_of(heading: str) -> Role | None:
    return _ROLES.get(_key(heading))


def detail_of(heading: str, details: Sequence[Param]) -> Param | None:
    """“Corp identity” by its whole name, or as “Corp” or “Corp ID”."""
    key = _key(heading)
    return next(
        (p for p in details if key == _key(p.name) or key.removesuffix("id") == p.name.split("_")[0]), None
    )


def may_be_name(heading: str) -> bool:
    """Such as “Nickname” or “What is your name?”."""
    words = _words(heading)
    return _key(heading) in _HANDLES or bool(_NAME_WORD.search(words) and not _OTHER_THING.search(words))


def header_strength(cells: Sequence[str]) -> int:
    """How many of the cells are headings; 0 unless they are enough to make the row a header."""
    filled = [cell for cell in cells if cell]
    roles = [role_of(cell) for cell in filled]
    if len(filled) == 1:
        return int(roles[0] is Role.NAME or _key(filled[0]) in _HANDLES or _key(filled[0]) == "firstname")
    known = sum(role is not None or may_be_name(cell) for cell, role in zip(filled, roles, strict=True))
    if any(role in NAME_ROLES for role in roles) or any(_key(cell) in _HANDLES for cell in filled):
        return known
    return known if known > 1 and 2 * known >= len(filled) else 0
