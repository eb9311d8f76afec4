"""The ways to play a phase. A new one is a module here, an entry in `FORMATS` and a preset."""

from rulebook.formats.base import Format
from rulebook.formats.draft import Draft
from rulebook.formats.open_play import OpenPlay
from rulebook.formats.playoff import Playoff
from rulebook.formats.round_robin import RoundRobin
from rulebook.formats.swiss import Swiss
from rulebook.registry import Registry

FORMATS: Registry[Format] = Registry(Swiss(), Draft(), RoundRobin(), OpenPlay())
PLAYOFF = Playoff()  # Not among the choices: `Config.top_cut` puts it last.
