"""How the stages of a playoff are seated. The game chooses one by its `playoff_logic`."""

from pairing.playoffs.base import Playoff
from pairing.playoffs.knockout import PairingBracket
from pairing.playoffs.top_cut import PairingTopCut
from rulebook.registry import Registry

PLAYOFFS: Registry[Playoff] = Registry(PairingTopCut(), PairingBracket())
