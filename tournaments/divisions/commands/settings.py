"""Naming an event's divisions, and saying how they are paired, for how long and to which cut."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulebook.config import Config, Division
from rulebook.divisions import DIVISION_PAIRING, with_divisions
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import ruleset_for
from tournaments.core.access import Right
from tournaments.core.credentials import digest
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import turnout_of
from tournaments.events.commands.settings import check_settings, store_settings
from tournaments.events.configuration import changing
from tournaments.models import Account, Tournament


@dataclass(frozen=True)
class Wanted:
    """A division as it is to be."""

    name: str
    was: str | None = None  # Its name so far, where it is renamed.
    n_rounds: int | None = None
    top_cut: int | None = None


def version_of(config: Config) -> str:
    """Return a key for all that the Divisions page changes, by which a stale form is known."""
    divisions = [(each.name, each.n_rounds, each.top_cut) for each in config.divisions]
    return digest(ascii((divisions, config.division_pairing, config.n_rounds, config.top_cut)))[:16]


def change_divisions(
    actor: Account,
    tournament: Tournament,
    divisions: Sequence[Wanted],
    *,
    pairing: str | None = None,
    n_rounds: int | None = None,
    top_cut: int | None = None,
    seen: str | None = None,
) -> None:
    """Make these the divisions, youngest first. The players of one that is left out then have none.

    `n_rounds` and `top_cut` are the event's own. `seen` is the `version_of` the settings that were shown.
    """
    with editing(actor, tournament, Right.OWN) as edit:
        before = edit.tournament.config
        ruleset_for(before)  # Refuses an imported game that Podium does not know.
        if seen not in (None, version_of(before)):
            raise ConflictError(
                "stale_form",
                gettext_noop("The divisions, rounds or cut were changed meanwhile. Open the page again."),
            )
        stored = {division.name: division for division in before.divisions}
        earlier = _earlier_names(divisions, stored)
        length = {"n_rounds": n_rounds, "top_cut": top_cut}
        config = with_divisions(
            changing.changed(
                before, {k: v for k, v in length.items() if v not in (None, getattr(before, k))}
            ),
            [
                replace(
                    stored.get(was, Division("")), name=new.name, n_rounds=new.n_rounds, top_cut=new.top_cut
                )
                for was, new in zip(earlier, divisions, strict=True)
            ],
            pairing,
        )
        _store(edit, config, dict(zip(earlier, (each.name for each in config.divisions), strict=True)))


def _earlier_names(divisions: Sequence[Wanted], stored: Mapping[str, Division]) -> list[str]:
    """Return the name that each has now, or a blank for a new one."""
    renamed = [each.was for each in divisions if each.was]
    if unknown := [was for was in renamed if was not in stored or renamed.count(was) > 1]:
        raise RuleError(
            "unknown_division",
            gettext_noop("“%(name)s” cannot be renamed: it is no division here, or is listed twice."),
            name=unknown[0][:80],
        )
    return [each.was or (each.name if each.name in stored.keys() - renamed else "") for each in divisions]


def use_suggested_lengths(actor: Account, tournament: Tournament) -> None:
    """Give each division the rounds and the cut that are usual for its players, before round 1."""
    with editing(actor, tournament, Right.OWN) as edit:
        turnout = turnout_of(edit.tournament)
        if turnout.started:
            raise ConflictError(
                "already_started",
                gettext_noop("Round 1 is published. Change the rounds and cuts under “Divisions”."),
            )
        if usual := turnout.suggested:
            _store(edit, usual.config, {each.name: each.name for each in usual.config.divisions})


def _store(edit: Edit, config: Config, new_names: Mapping[str, str]) -> None:
    before = edit.tournament.config
    if config == before:
        return
    played = list(edit.tournament.rounds.published().values_list("stage", flat=True))
    check_settings(before, config, played)
    renamed = {
        each.name: new for each in before.divisions if (new := new_names.get(each.name, "")) != each.name
    }
    store_settings(edit, before, config, _summary(config), played, renamed=renamed)


def _summary(config: Config) -> Message:
    if not config.divisions:
        return Message(gettext_noop("Removed the divisions."))
    cuts = {each.name: config.top_cut if each.top_cut is None else each.top_cut for each in config.divisions}
    lengths = [
        f"{each.name} ({each.n_rounds or config.n_rounds}/{cuts[each.name]})" for each in config.divisions
    ]
    return Message(
        gettext_noop("Set the divisions, with their rounds/cut: %(list)s. Paired: %(pairing)s."),
        {"list": listed(lengths), "pairing": Message(str(DIVISION_PAIRING.choices[config.division_pairing]))},
    )
