"""The Swiss pairings that an organizer may choose. A new one is a module here and an entry in `PAIRINGS`."""

from pairing.logics.base import Pairing
from pairing.logics.catan import PairingCatanPrelim, PairingCatanSerpentine
from pairing.logics.default import PairingDefault
from pairing.logics.duel import Pairing1v1
from pairing.logics.seeded import PairingSeedsApart, PairingSeedsTogether
from pairing.logics.snake import PairingSnake
from pairing.logics.uniform import PairingRandom
from pairing.options import pairing_options
from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.registry import Registry
from rulebook.rulesets import ruleset_for

PAIRINGS: Registry[Pairing] = Registry(
    PairingDefault(),
    PairingSnake(),
    PairingRandom(),
    Pairing1v1(),
    PairingCatanPrelim(),
    PairingCatanSerpentine(),
)
# With those that only starting seeds call for.
LOGICS: Registry[Pairing] = Registry(*PAIRINGS.values(), PairingSeedsApart(), PairingSeedsTogether())


def swiss_pairing(config: Config, number: int) -> Pairing:
    """The logic that a round's settings name or, if that is unknown or unsuited, the game's own."""
    usual = ruleset_for(config).swiss_logic(config, number)
    if usual == PairingSnake.name and pairing_options(config)["meet_new_people"]:
        usual = PairingDefault.name  # With points ignored, there are no leaders to keep apart.
    for name in (config.round_settings(number).logic, usual):
        if name is not None and name in PAIRINGS and PAIRINGS[name].is_offered(config):
            return PAIRINGS[name]
    # Other programs' logs have pod sizes that their game does not allow.
    for pairing in PAIRINGS.values():
        if pairing.is_offered(config):
            return pairing
    raise RuleError(
        "no_pairing",
        gettext_noop("No pairing can seat pods of %(sizes)s. Change the pod sizes in the settings."),
        sizes=", ".join(map(str, config.pod_sizes)),
    )
