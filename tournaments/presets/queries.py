"""What a new event can start from: a preset of Podium's or of the store's, or an earlier event."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from rulebook.config import Config
from rulebook.deck_formats import deck_format_of
from rulebook.games import game_name, is_unnamed, takes_any_game
from rulebook.messages import gettext_noop
from rulebook.names import fold, tidy
from rulebook.phases import scoring_phases
from rulebook.presets import PRESETS, Preset
from rulebook.presets.base import ANY_GAME
from tournaments.core.access import Right, stores_of
from tournaments.core.errors import MissingError
from tournaments.core.limits import invalid
from tournaments.core.text import translated
from tournaments.events.configuration import changing
from tournaments.events.configuration.likeness import checked_against, closest
from tournaments.models import Account, SavedPreset, Store, Tournament

_EVENTS_LOOKED_AT = 20
_MOST_USED_LATELY = 4


@dataclass(frozen=True)
class Start:
    """One thing to start from, in the reader's language."""

    key: str  # What a form sends.
    label: str
    summary: str
    config: Config
    note: str = ""  # What tells it from another with that label.

    @property
    def checked_against(self) -> str:
        return checked_against(self.config)


Groups = list[tuple[str, list[Start]]]


def find_preset(store: Store, preset_id: int) -> SavedPreset:
    if preset := store.presets.filter(pk=preset_id).first():
        return preset
    raise _no_such_preset()


def usable_preset(account: Account, preset_id: int) -> SavedPreset:
    """Return a preset of any store in which the account may create events."""
    if preset := SavedPreset.objects.filter(store__in=stores_of(account, Right.RUN), pk=preset_id).first():
        return preset
    raise _no_such_preset()


def _no_such_preset() -> MissingError:
    return MissingError("no_such_preset", gettext_noop("That preset does not exist, or has been deleted."))


def saved_presets(store: Store) -> list[SavedPreset]:
    return sorted(store.presets.all(), key=lambda preset: fold(preset.name))


def latest_events(store: Store) -> list[Tournament]:
    return list(store.tournaments.filter(simulated=False).order_by("-pk")[:_EVENTS_LOOKED_AT])


def with_game_name(config: Config, name: str) -> Config:
    """Return the settings with the name that the organizer gave their game, if they gave one."""
    if not (name := tidy(name)):
        return config
    if not takes_any_game(config):
        template = gettext_noop("These settings are for %(game)s. To name another game, start from “custom”.")
        raise invalid("game_name", template, game=game_name(config))
    return changing.changed(config, {"options.game_name": name})


def with_deck_format(config: Config, name: str) -> Config:
    """Return the settings with the deck format that the organizer chose, if they chose one."""
    return changing.changed(config, {"options.deck_format": name}) if name else config


def summary_of(config: Config) -> str:
    """Return the game and the shape of an event with these settings, in a line."""
    parts = [translated(game_name(config))]
    if config.option("deck_format") and (deck_format := deck_format_of(config)):
        parts.append(translated(deck_format.label))
    if config.phase_settings:
        parts += [translated(phase.format.label) for phase in scoring_phases(config)]
    elif config.n_rounds:
        rounds = ngettext("%(count)s round", "%(count)s rounds", config.n_rounds)
        parts.append(rounds % {"count": config.n_rounds})
    if config.top_cut:
        parts.append(gettext("Top %(size)s") % {"size": config.top_cut})
    return " · ".join(parts)


def saved_start(preset: SavedPreset) -> Start:
    return Start(f"saved-{preset.pk}", preset.name, summary_of(preset.config), preset.config)


def _built_in_start(preset: Preset) -> Start:
    return Start(preset.name, translated(preset.label), translated(preset.summary), preset.config)


def built_in_groups() -> Groups:
    """Return Podium's presets under their headings, with those for any other game last."""
    groups: dict[str, list[Start]] = {}
    for preset in sorted(PRESETS.values(), key=lambda preset: preset.group == ANY_GAME):
        groups.setdefault(preset.group, []).append(_built_in_start(preset))
    return [(translated(title), starts) for title, starts in groups.items()]


def preset_groups(store: Store) -> Groups:
    """Return every preset that the store can use, each once: those it used lately, its own, then Podium's."""
    own = (gettext("Your store's presets"), list(map(saved_start, saved_presets(store))))
    built_in = built_in_groups()
    lately = _used_lately(store, (start for _, starts in (*built_in, own) for start in starts))
    rest = [(title, [start for start in starts if start not in lately]) for title, starts in (own, *built_in)]
    return [(title, starts) for title, starts in ((gettext("Used lately"), lately), *rest) if starts]


def _used_lately(store: Store, starts: Iterable[Start]) -> list[Start]:
    """Return those that the store's latest events are most like, which covers copies and imports too."""
    by_key = {start.key: start for start in starts if not is_unnamed(start.config)}
    configs = {key: start.config for key, start in by_key.items()}
    keys = dict.fromkeys(closest(event.config, configs) for event in latest_events(store))
    return [by_key[key] for key in keys if key][:_MOST_USED_LATELY]
