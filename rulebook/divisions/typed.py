"""Divisions' settings as a person types them on the command line."""

from dataclasses import replace

from rulebook.config import Config, Division
from rulebook.divisions.settings import (
    DIVISION_PAIRING,
    DIVISION_ROUNDS,
    division_cut_param,
    division_named,
    with_divisions,
)
from rulebook.messages import RuleError, gettext_noop

NAMES = "divisions"  # Youngest first, with commas between them.
OWN_PREFIX = f"{NAMES}."  # As in `divisions.Junior.top_cut`.


def is_about_divisions(path: str) -> bool:
    return path in (NAMES, DIVISION_PAIRING.name) or path.startswith(OWN_PREFIX)


def with_division_setting(config: Config, path: str, text: str) -> Config:
    if path == DIVISION_PAIRING.name:
        return with_divisions(config, config.divisions, DIVISION_PAIRING.parse(text))
    known = {division.name: division for division in config.divisions}
    if path == NAMES:
        names = [name.strip() for name in text.split(",")] if text.strip() else []
        return with_divisions(config, [known.get(name, Division(name)) for name in names])
    typed, _, setting = path.removeprefix(OWN_PREFIX).rpartition(".")
    params = {param.name: param for param in (division_cut_param(config), DIVISION_ROUNDS)}
    if setting not in params or not (name := division_named(config, typed)):
        raise RuleError(
            "unknown_setting",
            gettext_noop("This event has no setting “%(name)s”. It has: %(known)s."),
            name=path,
            known=", ".join([NAMES, *(f"{OWN_PREFIX}{name}.{own}" for name in known for own in params)]),
        )
    known[name] = replace(known[name], **{setting: params[setting].parse(text)})
    return with_divisions(config, list(known.values()))
