import errno
import os

import pytest

from interchange import write_atomically


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "event.json"
    path.write_bytes(b"old")
    return path


def test_the_file_is_replaced_and_keeps_its_permissions(target):
    target.chmod(0o640)
    mode = target.stat().st_mode
    write_atomically(target, b"new")
    assert (target.read_bytes(), target.stat().st_mode) == (b"new", mode)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(target, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(target, b"new")
    assert (list(target.parent.iterdir()), target.read_bytes()) == ([target], b"old")


def test_a_link_is_written_through(target):
    link = target.with_name("link.json")
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
