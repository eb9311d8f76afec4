"""The .cjson files of Golden, a Netrunner tournament program."""

from interchange.cjson.reader import looks_like_cjson, read_cjson
from interchange.cjson.writer import cjson_losses, write_cjson

__all__ = ["cjson_losses", "looks_like_cjson", "read_cjson", "write_cjson"]
