"""What a release has made public stays. `surface.txt` lists it."""

from pathlib import Path

import pytest
import surface

PROMISED = set((Path(__file__).parent / "surface.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def offered():
    return set(surface.everything())


def test_nothing_that_was_public_has_gone(offered):
    assert sorted(PROMISED - offered) == []


def test_nothing_becomes_public_by_accident(offered):
    """Make it private, or describe it in the manual and add it to surface.txt."""
    assert sorted(offered - PROMISED) == []
