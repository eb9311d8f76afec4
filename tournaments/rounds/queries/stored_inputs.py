"""What a round was paired from."""

import pairing
from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.models import Round


def inputs_of(round_: Round) -> pairing.Inputs:
    if round_.inputs is None:
        raise MissingError(
            "no_inputs", gettext_noop("This round came from a file, which holds no pairing inputs.")
        )
    return pairing.Inputs.from_json(round_.inputs)
