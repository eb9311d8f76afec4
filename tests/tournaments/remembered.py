"""Compares the event cache with the database, by plain values: rows are equal whenever their ids are."""

from dataclasses import fields, is_dataclass

from django.db import models

from tournaments.core.loading import load_snapshot
from tournaments.core.snapshot_cache import current_snapshot
from tournaments.playing.room import read_room, room_and_standings


def _plain(value):
    match value:
        case models.Model():
            related = {"player": _plain(value.player)} if hasattr(value, "player") else {}
            names = (field.attname for field in value._meta.concrete_fields)
            return {name: vars(value).get(name) for name in names} | related
        case list() | tuple():
            return [_plain(each) for each in value]
        case _ if is_dataclass(value):
            return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value


def assert_memory_is_current(tournament):
    remembered, read = (
        (
            _plain(room.rounds),
            [_plain(room.situation_of(p)) for p in tournament.players.all()],
        )
        for room in (room_and_standings(tournament)[0], read_room(tournament))
    )
    assert remembered == read
    assert current_snapshot(tournament.pk) == load_snapshot(tournament.pk)
