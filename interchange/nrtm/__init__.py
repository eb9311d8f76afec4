"""NRTM JSON: the Netrunner results that NRTM, Cobra and Aesop's Tables write and AlwaysBeRunning reads."""

from interchange.nrtm.reader import looks_like_nrtm, read_nrtm
from interchange.nrtm.writer import nrtm_losses, write_nrtm

__all__ = ["looks_like_nrtm", "nrtm_losses", "read_nrtm", "write_nrtm"]
