"""`.mtgr` 0.3.0, the record of a game of Magic: as one table's report, and as a whole event."""

from interchange.mtgr.losses import mtgr_losses
from interchange.mtgr.reader import read_mtgr
from interchange.mtgr.syntax import looks_like_mtgr
from interchange.mtgr.writer import write_mtgr

__all__ = ["looks_like_mtgr", "mtgr_losses", "read_mtgr", "write_mtgr"]
